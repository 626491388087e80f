// Joins a server and a client by a bad network, with a player who runs and jumps at random.

import type { CharacterInput } from "plumb-physics";
import { Client } from "./client.ts";
import { type Conditions, Link, seededRandom } from "./link.ts";
import { Server } from "./server.ts";
import type { Inputs, Update } from "./shared.ts";

export class Play {
  readonly server = new Server();
  readonly client = new Client();
  readonly corrections: { tick: number; metres: number }[] = [];
  #up: Link<Inputs>;
  #down: Link<Update>;
  #random: () => number;
  #input: CharacterInput = { moveX: 0, moveZ: 0 };
  #tick = 0;

  constructor(conditions: Conditions, seed: number) {
    this.#up = new Link(conditions, seed + 1);
    this.#down = new Link(conditions, seed + 2);
    this.#random = seededRandom(seed);
  }

  /** With `input`, the player holds that instead. */
  run(ticks: number, input?: CharacterInput): void {
    for (const end = this.#tick + ticks; this.#tick < end; this.#tick++) {
      this.#up.send(this.client.tick(input ?? this.#wander()));

      for (const message of this.#up.tick()) this.server.receive(message);
      this.#down.send(this.server.tick());

      for (const update of this.#down.tick()) {
        const metres = this.client.receive(update);
        if (metres > 0) this.corrections.push({ tick: this.#tick, metres });
      }
    }
  }

  /** Something that the client cannot foresee, such as another player's rocket. */
  knock(): void {
    const { world, hero } = this.server.level;
    world.applyKnockback(hero, [0, 0, 0], 8, { lift: 5 });
  }

  #wander(): CharacterInput {
    const random = this.#random;
    if (random() < 0.05) {
      this.#input = { moveX: 2 * random() - 1, moveZ: 2 * random() - 1, jump: random() < 0.4 };
    }
    return this.#input;
  }
}
