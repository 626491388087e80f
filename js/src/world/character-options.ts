import type { CharacterDesc, ResolvedCharacterDesc } from "../characters.js";
import { C, CHARACTER_DEFAULTS, PlumbCharacterDesc as Desc } from "../engine/abi.js";
import { option, toBoolean, toFields, toFinite, toId, toTuple } from "../engine/arguments.js";
import { begin, c, check, error, isLoaded } from "../engine/instance.js";
import { COUNT, DOUBLE, flag, ID, LAYER, MASK, SETTING, Struct, VEC3 } from "../engine/struct.js";
import type { Optional } from "../values.js";

const SWITCHES = {
  stepOverDynamic: flag(C.CHARACTER_STEP_OVER_DYNAMIC),
  pushBodies: flag(0, C.CHARACTER_NEVER_PUSHES),
  lockZ: flag(C.CHARACTER_LOCK_Z),
  reportContacts: flag(C.CHARACTER_REPORT_CONTACTS),
  motor: flag(0, C.CHARACTER_WITHOUT_MOTOR),
  dashInvulnerable: flag(0, C.CHARACTER_DASH_VULNERABLE),
};

/** @internal */
export const characterDesc = new Struct<ResolvedCharacterDesc>({
  size: Desc.sizeof,
  init: (...call) => c.plumb_character_desc_init(...call),
  fields: {
    position: [Desc.position, VEC3],
    radius: [Desc.radius, SETTING],
    halfHeight: [Desc.halfHeight, SETTING],
    offset: [Desc.offset, SETTING],
    layer: [Desc.layer, LAYER],
    mask: [Desc.mask, MASK],
    maxSlopeClimb: [Desc.maxSlopeClimb, SETTING],
    minSlopeSlide: [Desc.minSlopeSlide, SETTING],
    stepHeight: [Desc.stepHeight, SETTING],
    stepWidth: [Desc.stepWidth, SETTING],
    stepOverDynamic: [Desc.flags, SWITCHES.stepOverDynamic],
    snapToGround: [Desc.snapToGround, SETTING],
    pushBodies: [Desc.flags, SWITCHES.pushBodies],
    mass: [Desc.mass, SETTING],
    pushForce: [Desc.pushForce, SETTING],
    lockZ: [Desc.flags, SWITCHES.lockZ],
    reportContacts: [Desc.flags, SWITCHES.reportContacts],
    motor: [Desc.flags, SWITCHES.motor],
    maxSpeed: [Desc.maxSpeed, SETTING],
    groundAccel: [Desc.groundAccel, SETTING],
    groundDecel: [Desc.groundDecel, SETTING],
    airAccel: [Desc.airAccel, SETTING],
    airDecel: [Desc.airDecel, SETTING],
    jumpVelocity: [Desc.jumpVelocity, SETTING],
    jumpCut: [Desc.jumpCut, SETTING],
    gravityScale: [Desc.gravityScale, SETTING],
    terminalVelocity: [Desc.terminalVelocity, SETTING],
    coyoteTicks: [Desc.coyoteTicks, COUNT],
    jumpBufferTicks: [Desc.jumpBufferTicks, COUNT],
    dashTicks: [Desc.dashTicks, COUNT],
    dashSpeed: [Desc.dashSpeed, SETTING],
    dashCooldownTicks: [Desc.dashCooldownTicks, COUNT],
    dashBufferTicks: [Desc.dashBufferTicks, COUNT],
    dashInvulnerable: [Desc.flags, SWITCHES.dashInvulnerable],
    userData: [Desc.userData, DOUBLE],
    id: [Desc.id, ID],
  },
});

/**
 * A copy of the options with every default filled in. Before `initSim` it checks only their types,
 * and after it their ranges too.
 */
export function resolveCharacter(options: Optional<CharacterDesc> = {}): ResolvedCharacterDesc {
  toFields(options, "options");
  const { flags, ...numbers } = CHARACTER_DEFAULTS;
  const position = toTuple(option(options, "position", [0, 0, 0]), "position", 3, "numbers");
  const resolved: Record<string, unknown> = {
    position: [0, 1, 2].map((axis) => toFinite(position[axis], `position[${axis}]`)),
  };
  for (const [name, otherwise] of Object.entries(numbers)) {
    resolved[name] = toFinite(option(options, name, otherwise), name);
  }
  for (const [name, codec] of Object.entries(SWITCHES)) {
    resolved[name] = toBoolean(option(options, name, codec.of(flags)), name);
  }
  const id = option(options, "id");
  if (id !== undefined) resolved.id = toId(id);
  if (isLoaded()) {
    begin();
    check(c.plumb_character_check(characterDesc.write(resolved, "options"), error));
  }
  return resolved as unknown as ResolvedCharacterDesc;
}
