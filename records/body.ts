import { COLLIDER_OPTIONS } from "./collider.ts";
import {
  between,
  type Declaration,
  type Enumeration,
  type Field,
  type SnapshotRecord,
  upTo,
  within,
} from "./field.ts";
import {
  COEFFICIENTS,
  COORDINATES,
  FINITE,
  limit,
  MASSES,
  POSITIONS,
  SPINS,
  VELOCITIES,
} from "./limits.ts";
import { MATERIAL_END, MATERIAL_START } from "./material.ts";

export const bodyType: Enumeration = {
  name: "BodyType",
  c: "BODY",
  noun: "a body type",
  values: {
    dynamic: "Moved by gravity, forces and contacts.",
    kinematic: "Moved by its velocity or target alone. It pushes, and nothing pushes it.",
    static: "The level. It costs nothing until something comes near.",
  },
  aliases: { fixed: "static" },
};

/** A body's own description gives these to each of its colliders. */
const ofColliders = (fields: readonly Field[]): Field[] =>
  fields.map((field) => ({ ...field, store: "ColliderInfo" }));

// biome-ignore format: a table
export const body: Declaration = {
  name: "BodyDesc",
  store: "BodyRecipe",
  c: { flags: "BODY", init: "desc" },
  fields: [
    { name: "type", type: "bodyType", store: "BodyInfo", snapshot: 1 },
    { name: "shape", type: "custom", cpp: { type: "Shape", initialiser: "NoShape{}" }, store: null },
    { name: "position", type: "position", range: POSITIONS, image: "plan.pose.position", snapshot: 3 },
    { name: "rotation", type: "quat", image: "plan.pose.rotation", snapshot: 4 },
    { name: "linear_velocity", type: "vec3", unit: "m/s", range: VELOCITIES, image: "plan.velocity", snapshot: 5,
      doc: "Of the centre of mass." },
    { name: "angular_velocity", type: "vec3", unit: "rad/s", range: SPINS, image: "plan.angular_velocity", snapshot: 6 },
    { name: "mass", type: "float", unit: "kg", optional: true, range: MASSES, unset: "zero", snapshot: 11,
      doc: "It wins over `density`, which then only distributes it." },
    ...ofColliders(MATERIAL_START),
    { name: "linear_damping", type: "float", unit: "1/s", range: COEFFICIENTS, snapshot: 15,
      doc: "Speed decays as e^(−damping × time)." },
    { name: "angular_damping", type: "float", unit: "1/s", range: COEFFICIENTS, snapshot: 16 },
    { name: "gravity_scale", type: "float", default: 1, range: within(limit.max_coefficient), snapshot: 17 },
    ...ofColliders(COLLIDER_OPTIONS.slice(0, 2)),
    { name: "ccd", type: "bool", store: "BodyInfo", snapshot: 10,
      doc: "Take more care against tunnelling into dynamic bodies. Few bodies need it." },
    { name: "lock_rotations", type: "bool", shortFor: "lock_rotation", store: null,
      doc: "Short for locking all three axes of rotation." },
    { name: "lock_translation", type: "locks", snapshot: 18 },
    { name: "lock_rotation", type: "locks", snapshot: 19 },
    { name: "can_sleep", type: "bool", default: true, opposite: "NEVER_SLEEPS", snapshot: 20 },
    { name: "center_of_mass", type: "vec3", optional: true, range: COORDINATES, snapshot: 12,
      doc: "In the body's frame." },
    { name: "inertia", type: "vec3", unit: "kg·m²", optional: true, unset: "zero", snapshot: 14,
      range: between(limit.min_inertia, limit.max_inertia),
      doc: "About the body's axes through its centre of mass." },
    { name: "user_data", type: "double", range: FINITE, store: "BodyInfo", snapshot: 9,
      doc: "Yours: any finite number." },
    { name: "id", type: "bodyId", store: "BodyInfo", snapshot: 0,
      doc: "An unused id to take, so that a client can mirror a server." },
    ...ofColliders(COLLIDER_OPTIONS.slice(2)),
    { name: "one_way", type: "bool", store: "BodyInfo", snapshot: 28,
      doc: "Solid only to what comes from the body's own +y." },
    { name: "enabled", type: "bool", default: true, opposite: "DISABLED", store: "BodyInfo", snapshot: 27,
      doc: "A disabled body does not move, and nothing meets it. See `set_enabled`." },
    ...ofColliders(MATERIAL_END),
    { name: "group", type: "uint", range: upTo({ value: 0x7fffffff, cpp: "0x7FFFFFFF" }), snapshot: 29, since: 4,
      doc: "Bodies that share a group other than 0 never meet." },
  ],
};

/** Each of these has a call of its own, or is its colliders'. */
const NOT_SETTINGS = [
  ...["type", "shape", "position", "rotation", "linear_velocity", "angular_velocity"],
  ...["lock_rotations", "id", "enabled"],
];

export const bodySettings: Declaration = {
  name: "BodySettings",
  doc: "The options of a body that change in place.",
  store: body.store,
  c: { flags: "SETTING", init: "settings" },
  fields: body.fields.filter(({ name, group }) => !group && !NOT_SETTINGS.includes(name)),
};

// biome-ignore format: a table
export const bodyState: Declaration = {
  name: "BodyState",
  doc: "What a server sends to correct a body on a client.",
  state: true,
  c: { first: "sleeping" },
  fields: [
    { name: "position", type: "position", required: true, range: POSITIONS },
    { name: "rotation", type: "quat", required: true },
    { name: "linear_velocity", type: "vec3", required: true, range: VELOCITIES },
    { name: "angular_velocity", type: "vec3", required: true, range: SPINS },
    { name: "sleeping", type: "bool" },
  ],
};

// biome-ignore format: a table
export const bodySnapshot: SnapshotRecord = {
  name: "body",
  stores: [
    { name: "BodyInfo", image: "plan.info", free: { type: "static" },
      derived: ["first_collider", "collider_count", "owner"],
      hashOrder: ["id", "type", "ccd", "enabled", "one_way", "user_data"] },
    { name: "BodyRecipe", image: "plan.recipe",
      hashOrder: ["mass", "center_of_mass", "inertia", "linear_damping", "angular_damping",
        "gravity_scale", "lock_translation", "lock_rotation", "has_center_of_mass", "can_sleep"] },
  ],
  fields: [
    ...body.fields,
    { name: "colliders", type: "custom", image: "plan.parts", snapshot: 2 },
    { name: "awake", type: "bool", image: "status.awake", snapshot: 7 },
    { name: "rest_time", type: "float", image: "rest_time", snapshot: 8 },
    { name: "loaded", type: "bool", image: "status.loaded", snapshot: 21 },
    { name: "force", type: "vec3", image: "load.force", snapshot: 22 },
    { name: "torque", type: "vec3", image: "load.torque", snapshot: 23 },
    { name: "steering", type: "custom", cpp: { initialiser: "Steering::ByVelocity" }, image: "status.steering", snapshot: 24 },
    { name: "target_position", type: "position", image: "target.position", snapshot: 25 },
    { name: "target_rotation", type: "quat", image: "target.rotation", snapshot: 26 },
    { name: "next_part", type: "custom", image: "next_part", snapshot: 30, since: 4 },
  ],
};
