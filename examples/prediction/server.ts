// The server owns the truth. It takes only inputs from the client, never a position.

import type { CharacterInput } from "plumb-physics";
import { createLevel, type Inputs, type Update } from "./shared.ts";

/** The most inputs that may wait, which bounds a client's share of memory. */
const longestQueue = 120;
/** The most ticks that a client may make up after a gap in its packets. */
const mostTicksOwed = 30;

export class Server {
  readonly level = createLevel();
  #queue: CharacterInput[] = [];
  #applied = 0;
  #ticksOwed = 0;

  /** Keeps the inputs that are new. Repeated, late and malformed messages add none. */
  receive(message: Inputs): void {
    if (!Number.isInteger(message?.first) || !Array.isArray(message.inputs)) return;
    const known = this.#applied + this.#queue.length - message.first;
    if (known < 0) return;
    this.#queue.push(...message.inputs.slice(known, known + longestQueue - this.#queue.length));
  }

  /**
   * The character moves once for each input, and never on a guess, so that the client can repeat
   * it exactly. It gets one move for each tick of the server's clock, so sending faster gains nothing.
   */
  tick(): Update {
    const { world, hero } = this.level;
    this.#ticksOwed = Math.min(this.#ticksOwed + 1, mostTicksOwed);
    for (const input of this.#queue.splice(0, this.#ticksOwed)) {
      world.stepCharacter(hero, { ...input });
      this.#applied++;
      this.#ticksOwed--;
    }
    return { applied: this.#applied, state: world.characterState(hero) };
  }
}
