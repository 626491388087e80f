// What the server and the client must agree on: the level, the tick rate and the messages.

import { type CharacterInput, type CharacterState, createPhysics } from "plumb-physics";

export const tickRate = 60;

/** Client to server: every input that the server has not acknowledged, so that loss costs nothing. */
export interface Inputs {
  /** The number of `inputs[0]`. They count from 0. */
  first: number;
  inputs: CharacterInput[];
}

/** Server to client: the character, after the server has applied this many of its inputs. */
export interface Update {
  applied: number;
  state: CharacterState;
}

/** A walled yard with a step and a ledge. Both sides build it alike, so the ids match. */
export function createLevel() {
  const world = createPhysics({ tickRate });
  world.addStaticBox([12, 0.5, 12], [0, -0.5, 0]);
  for (const side of [-12, 12]) {
    world.addStaticBox([0.5, 4, 12], [side, 4, 0]);
    world.addStaticBox([12, 4, 0.5], [0, 4, side]);
  }
  world.addStaticBox([2, 0.15, 3], [4, 0.15, 0]);
  world.addStaticBox([2, 0.45, 3], [-4, 0.45, 2]);
  return { world, hero: world.addCharacter({ position: [0, 1, 0] }) };
}
