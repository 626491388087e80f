// The client moves its character at once, and corrects it when the server disagrees.

import type { CharacterInput } from "plumb-physics";
import { createLevel, type Inputs, type Update } from "./shared.ts";

export class Client {
  readonly level = createLevel();
  /** The inputs that the server has yet to apply, oldest first. */
  #pending: CharacterInput[] = [];
  #acknowledged = 0;

  /** Predicts one tick, and returns the message to send. */
  tick(input: CharacterInput): Inputs {
    this.level.world.stepCharacter(this.level.hero, input);
    this.#pending.push(input);
    return { first: this.#acknowledged, inputs: [...this.#pending] };
  }

  /**
   * Goes back to the server's state, and replays the inputs that came after it. Returns how many
   * metres that moved the character, which a game would hide by easing what it draws.
   */
  receive({ applied, state }: Update): number {
    if (applied < this.#acknowledged) return 0; // A newer update overtook it.
    this.#pending.splice(0, applied - this.#acknowledged);
    this.#acknowledged = applied;

    const { world, hero } = this.level;
    const predicted = world.position(hero);
    world.setCharacterState(hero, state);
    for (const input of this.#pending) world.stepCharacter(hero, input);
    return Math.hypot(...world.position(hero).map((now, axis) => now - predicted[axis]));
  }
}
