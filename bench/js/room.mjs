// A multiplayer room whose every frame is the worst that a rollback session allows.

import { wander } from "../crowd.mjs";
import { random, workloads } from "../workloads.mjs";

/** @import { Workload } from "../workloads.mjs" */
/** @import { Engine } from "./driver.mjs" */

/** How many ticks a frame runs: seven again, and one new. */
export const depth = 8;

/**
 * `arena` with eight characters, which start in an aisle and run among its blocks and stacks.
 * @returns {Workload}
 */
export function arenaWithPlayers() {
  const { rays: _, ...arena } = workloads.arena();
  const next = random(6);
  const characters = Array.from({ length: 8 }, (_, i) => ({ position: [4 * i - 16, 0.95, 4] }));
  const sticks = characters.flatMap(({ position }, index) => [
    ...wander(index, position, 32, next, arena.ticks),
  ]);
  return { ...arena, characters, sticks };
}

export class Room {
  tick = 0;
  driver;
  #rollback;
  #script;

  /**
   * @param {Engine} engine
   * @param {Workload} workload
   */
  constructor(engine, workload) {
    const { ticks, kicks = [], sticks = [], characters = [] } = workload;
    this.driver = engine.build(workload, {});
    if (!this.driver.rollback) throw new Error("the engine cannot roll back");
    this.#rollback = this.driver.rollback;
    // Each tick names every stick, because a replay may start anywhere.
    const held = characters.map(() => [0, 0]);
    this.#script = Array.from({ length: ticks }, (_, tick) => {
      for (const stick of sticks) if (stick.tick === tick) held[stick.character] = stick.move;
      return { moves: [...held], kicks: kicks.filter((kick) => kick.tick === tick) };
    });
  }

  /** One new tick, and no more. */
  step() {
    const { moves, kicks } = this.#script[this.tick++];
    for (const { body, velocity } of kicks) this.driver.setVelocity(body, velocity);
    for (const [index, [x, z]] of moves.entries()) this.driver.crowd?.steer(index, x, z);
    this.driver.step();
  }

  /** Runs up to a tick, with the saves that a frame needs. @param {number} tick */
  runTo(tick) {
    while (this.tick < tick) {
      this.step();
      if (tick - this.tick < depth) this.#rollback.save(this.tick % depth);
    }
  }

  /**
   * Restores, runs `depth` ticks, and so ends one tick further on.
   * @param {number} saves After how many of those ticks, from the first, it saves.
   */
  frame(saves = depth) {
    this.tick -= depth - 1;
    this.#rollback.restore(this.tick % depth);
    for (let done = 0; done < depth; ++done) {
      this.step();
      if (done < saves) this.#rollback.save(this.tick % depth);
    }
  }
}
