import { body } from "./body.ts";
import { type Declaration, fieldOf, type SnapshotRecord, upTo, within } from "./field.ts";
import { AMOUNTS, LENGTHS, limit, MASSES, POSITIONS, SIZES, SPEEDS } from "./limits.ts";

const TICKS = upTo(limit.max_character_ticks);

// A vector that was scaled to a length may end a few last bits above it.
const UNIT = within(1.001);
const CAPPED = within({ value: limit.max_speed.value * 1.001, cpp: "limits::max_speed * 1.001f" });

/** Its body keeps these. */
const OF_BODY = { store: null };

// biome-ignore format: a table
export const character: Declaration = {
  name: "CharacterDesc",
  doc: "An upright capsule that walks.",
  store: "CharacterDesc",
  c: { flags: "CHARACTER", init: "desc" },
  fields: [
    { name: "position", type: "position", range: POSITIONS, ...OF_BODY, doc: "Of the capsule's centre." },
    { name: "radius", type: "float", default: 0.4, range: SIZES, ...OF_BODY },
    { name: "half_height", type: "float", default: 0.5, range: SIZES, ...OF_BODY,
      doc: "It is 2 × (this + `radius`) tall." },
    { name: "offset", type: "float", default: 0.02, range: LENGTHS, snapshot: 23,
      doc: "The skin: the gap that it keeps to everything." },
    { name: "layer", type: "layer", default: "Player", ...OF_BODY },
    { name: "mask", type: "mask", default: ["Level", "Prop", "Enemy", "Player", "Trigger"], ...OF_BODY,
      doc: "The layers that it meets. Add Pickup or Projectile to meet those." },

    { name: "max_slope_climb", type: "float", unit: "Degrees", default: 45, range: upTo(90), snapshot: 24,
      section: "The mover", doc: "What is steeper is not ground." },
    { name: "min_slope_slide", type: "float", unit: "Degrees", default: 50, range: upTo(90), snapshot: 25,
      doc: "It slides down what is steeper than both this and `max_slope_climb`." },
    { name: "step_height", type: "float", default: 0.35, range: LENGTHS, snapshot: 26,
      doc: "The highest step that it walks up. 0 is off." },
    { name: "step_width", type: "float", default: 0.2, range: LENGTHS, snapshot: 27,
      doc: "The room that it needs on top of a step." },
    { name: "step_over_dynamic", type: "bool", snapshot: 28,
      doc: "Whether it steps onto dynamic bodies, or pushes them." },
    { name: "snap_to_ground", type: "float", default: 0.3, range: LENGTHS, snapshot: 29,
      doc: "The deepest drop that it follows on foot. 0 is off." },
    { name: "push_bodies", type: "bool", default: true, opposite: "NEVER_PUSHES", snapshot: 30,
      doc: "Whether it pushes dynamic bodies." },
    { name: "mass", type: "float", unit: "kg", default: 80, range: MASSES, snapshot: 31,
      doc: "What it pushes and weighs with, and what an impulse meets." },
    { name: "push_force", type: "float", unit: "N", default: 1000, range: AMOUNTS, snapshot: 32,
      doc: "The most that it pushes any one body with." },
    { name: "lock_z", type: "bool", snapshot: 33, doc: "For 2D: nothing but a teleport changes its z." },
    { name: "report_contacts", type: "bool", snapshot: 34,
      doc: "Contact events with all bodies, not only dynamic ones." },

    { name: "motor", type: "bool", default: true, opposite: "WITHOUT_MOTOR", snapshot: 35, section: "The motor",
      doc: "Whether input and gravity move it. If not, a step only lets platforms carry it and walls push it." },
    { name: "max_speed", type: "float", unit: "m/s", default: 6, range: SPEEDS, snapshot: 36 },
    { name: "ground_accel", type: "float", unit: "m/s²", default: 60, range: AMOUNTS, snapshot: 37,
      doc: "While the stick is held." },
    { name: "ground_decel", type: "float", unit: "m/s²", default: 80, range: AMOUNTS, snapshot: 38,
      doc: "While the stick is let go." },
    { name: "air_accel", type: "float", unit: "m/s²", default: 18, range: AMOUNTS, snapshot: 39 },
    { name: "air_decel", type: "float", unit: "m/s²", default: 4, range: AMOUNTS, snapshot: 40 },
    { name: "jump_velocity", type: "float", unit: "m/s", default: 7, range: SPEEDS, snapshot: 41 },
    { name: "jump_cut", type: "float", default: 0.45, range: upTo(1), snapshot: 42,
      doc: "What a release leaves of the upward speed. 1 is off." },
    { name: "gravity_scale", type: "float", default: 1, range: within(limit.max_coefficient), snapshot: 43,
      doc: "Of the y of the world's gravity. It may be negative." },
    { name: "terminal_velocity", type: "float", unit: "m/s", default: 40, range: SPEEDS, snapshot: 44 },
    { name: "coyote_ticks", type: "int", default: 5, range: TICKS, snapshot: 45,
      doc: "How long after leaving the ground it can still jump." },
    { name: "jump_buffer_ticks", type: "int", default: 5, range: TICKS, snapshot: 46,
      doc: "How long a press waits for the ground." },
    { name: "dash_ticks", type: "int", range: TICKS, snapshot: 47, doc: "How long a dash lasts. 0 is off." },
    { name: "dash_speed", type: "float", unit: "m/s", default: 18, range: SPEEDS, snapshot: 48 },
    { name: "dash_cooldown_ticks", type: "int", default: 30, range: TICKS, snapshot: 49,
      doc: "Counted from the end of a dash." },
    { name: "dash_buffer_ticks", type: "int", default: 5, range: TICKS, snapshot: 50,
      doc: "How long a press waits for the cooldown." },
    { name: "dash_invulnerable", type: "bool", default: true, opposite: "DASH_VULNERABLE", snapshot: 51,
      doc: "Whether a dash sets the state's `invulnerable`." },

    { ...fieldOf(body, "user_data"), ...OF_BODY },
    { ...fieldOf(body, "id"), store: "CharacterDesc", snapshot: 0 },
  ],
};

// biome-ignore format: a table
export const characterState: Declaration = {
  name: "CharacterState",
  store: "CharacterState",
  state: true,
  flat: true,
  c: { flags: "CHARACTER_IS", init: "state" },
  fields: [
    { name: "position", type: "position", required: true, range: POSITIONS, components: ["x", "y", "z"], ...OF_BODY },
    { name: "velocity", type: "vec3", required: true, range: CAPPED, components: ["vx", "vy", "vz"], snapshot: 3,
      doc: "On the ground, horizontal and relative to it. In the air, in the world." },
    { name: "grounded", type: "bool", required: true, snapshot: 4 },
    { name: "coyote", type: "int", required: true, range: TICKS, snapshot: 5,
      doc: "Ticks left, as are the other counts." },
    { name: "jump_buffer", type: "int", required: true, range: TICKS, snapshot: 6 },
    { name: "jumping", type: "bool", required: true, snapshot: 7,
      doc: "It rises from a jump that a release would still cut." },
    { name: "dash_ticks", type: "int", required: true, range: TICKS, storedAs: "dash_ticks_left", snapshot: 8 },
    { name: "dash_cooldown", type: "int", required: true, range: TICKS, snapshot: 9 },
    { name: "dash_buffer", type: "int", required: true, range: TICKS, snapshot: 10 },
    { name: "dash_x", type: "float", required: true, range: UNIT, snapshot: 11,
      doc: "The direction of the last dash." },
    { name: "dash_z", type: "float", required: true, range: UNIT, snapshot: 12 },
    { name: "facing_x", type: "float", required: true, range: UNIT, snapshot: 13, doc: "Of unit length." },
    { name: "facing_z", type: "float", required: true, default: -1, range: UNIT, snapshot: 14 },
    { name: "invulnerable", type: "bool", required: true, snapshot: 15,
      doc: "For the game to read. Physics ignores it." },
    { name: "buttons", type: "uint", required: true, range: upTo(3), snapshot: 16,
      doc: "Those held on the last tick: 1 for jump, 2 for dash." },
    { name: "ground_normal", type: "vec3", required: true, default: [0, 1, 0], range: UNIT, snapshot: 17 },

    { name: "ground_body", type: "bodyId", snapshot: 18, doc: "0 for none.",
      section: "These may be left as they are by a game that has no moving or one-way platforms." },
    { name: "ground_position", type: "position", range: POSITIONS, snapshot: 19,
      doc: "The pose of `ground_body` when it last carried the character." },
    { name: "ground_rotation", type: "quat", snapshot: 20 },
    { name: "platform_velocity", type: "vec3", range: CAPPED, snapshot: 21,
      doc: "Of the ground underfoot, or of the one that it left." },
    { name: "dropping", type: "bool", snapshot: 22, doc: "It has begun to fall through a one-way platform." },
  ],
};

// biome-ignore format: a table
export const characterSnapshot: SnapshotRecord = {
  name: "character",
  stores: [
    { name: "CharacterDesc", image: "options" },
    { name: "CharacterState", image: "state" },
  ],
  fields: [
    { name: "trail", type: "position", image: "trail", snapshot: 1 },
    { name: "weight", type: "float", image: "weight", snapshot: 2 },
  ],
};
