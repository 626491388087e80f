// A player's input for one tick, as three bytes. Any three bytes are a legal input.

import type { CharacterInput } from "plumb-physics";

export const inputBytes = 3;

const [jump, dash] = [1, 2];
/** A coarse stick changes less often, and so is mispredicted less often. */
const stickSteps = 15;

export function encodeInput(input: CharacterInput): Uint8Array {
  const axis = (value: number) => Math.round(Math.max(-1, Math.min(1, value)) * stickSteps);
  const buttons = (input.jump ? jump : 0) | (input.dash ? dash : 0);
  return Uint8Array.of(axis(input.moveX), axis(input.moveZ), buttons);
}

export function decodeInput([x, z, buttons]: Uint8Array): CharacterInput {
  const axis = (byte: number) => ((byte << 24) >> 24) / stickSteps;
  return {
    moveX: axis(x),
    moveZ: axis(z),
    jump: (buttons & jump) !== 0,
    dash: (buttons & dash) !== 0,
  };
}
