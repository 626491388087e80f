import type { CharacterState } from "../characters.js";
import { C, PlumbCharacterState as State } from "../engine/abi.js";
import { toFinite } from "../engine/arguments.js";
import { c, f32 } from "../engine/instance.js";
import { floatAt } from "../engine/results.js";
import { COUNT, type Codec, type Field, flag, ID, Struct } from "../engine/struct.js";

/** JSON writes −0 as 0, so no state shows one. The engine would name a vector, not its part. */
const NUMBER: Codec = {
  put(address, value, name) {
    f32[address >>> 2] = toFinite(value, name);
  },
  get: (address) => floatAt(address) + 0,
};

const REQUIRED = {
  x: [State.position, NUMBER],
  y: [State.position + 4, NUMBER],
  z: [State.position + 8, NUMBER],
  vx: [State.velocity, NUMBER],
  vy: [State.velocity + 4, NUMBER],
  vz: [State.velocity + 8, NUMBER],
  grounded: [State.flags, flag(C.CHARACTER_IS_GROUNDED)],
  coyote: [State.coyote, COUNT],
  jumpBuffer: [State.jumpBuffer, COUNT],
  jumping: [State.flags, flag(C.CHARACTER_IS_JUMPING)],
  dashTicks: [State.dashTicks, COUNT],
  dashCooldown: [State.dashCooldown, COUNT],
  dashBuffer: [State.dashBuffer, COUNT],
  dashX: [State.dashX, NUMBER],
  dashZ: [State.dashZ, NUMBER],
  facingX: [State.facingX, NUMBER],
  facingZ: [State.facingZ, NUMBER],
  invulnerable: [State.flags, flag(C.CHARACTER_IS_INVULNERABLE)],
  buttons: [State.buttons, COUNT],
  groundNormalX: [State.groundNormal, NUMBER],
  groundNormalY: [State.groundNormal + 4, NUMBER],
  groundNormalZ: [State.groundNormal + 8, NUMBER],
} satisfies Record<string, Field>;

export const characterState = new Struct<CharacterState>({
  size: State.sizeof,
  init: (...call) => c.plumb_character_state_init(...call),
  fields: {
    ...REQUIRED,
    groundBody: [State.groundBody, ID],
    groundPositionX: [State.groundPosition, NUMBER],
    groundPositionY: [State.groundPosition + 4, NUMBER],
    groundPositionZ: [State.groundPosition + 8, NUMBER],
    groundRotationX: [State.groundRotation, NUMBER],
    groundRotationY: [State.groundRotation + 4, NUMBER],
    groundRotationZ: [State.groundRotation + 8, NUMBER],
    groundRotationW: [State.groundRotation + 12, NUMBER],
    platformVelocityX: [State.platformVelocity, NUMBER],
    platformVelocityY: [State.platformVelocity + 4, NUMBER],
    platformVelocityZ: [State.platformVelocity + 8, NUMBER],
    dropping: [State.flags, flag(C.CHARACTER_IS_DROPPING)],
  },
  required: Object.keys(REQUIRED) as (keyof typeof REQUIRED)[],
});
