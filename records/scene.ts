// The scene layer's records: the components that an author sets, and the descriptors that a backend
// gets. Each is a record of the core with a few changes, so a field that is added there needs no
// edit here. Soft bodies, ragdolls and the runner's own settings are the scene's alone.
//
// Designated initialisers depend on the order of fields, which is why some are moved.

import { body } from "./body.ts";
import { character as coreCharacter } from "./character.ts";
import { compoundPart } from "./collider.ts";
import { between, type Declaration, type Field, fieldOf, partial } from "./field.ts";
import { joint as coreJoint, motor } from "./joint.ts";
import { AMOUNTS, COEFFICIENTS, LENGTHS, MASSES, SIZES } from "./limits.ts";
import { settings as worldSettings } from "./settings.ts";

/** Names of fields, with spaces between them. */
type Names = string;

export const split = (names: Names): string[] => names.match(/\S+/g) ?? [];

/** Those fields, in that order. */
export function only<F extends Field>(fields: readonly F[], names: Names): F[] {
  return split(names).map((name) => fieldOf({ name: "The record", fields }, name) as F);
}

export function without<F extends Field>(fields: readonly F[], names: Names): F[] {
  const dropped = only(fields, names);
  return fields.filter((field) => !dropped.includes(field));
}

/** With `added` in front of the field named `next`, and no longer where they were. */
export function placed<F extends Field>(fields: readonly F[], added: F[], next: string): F[] {
  const rest = fields.filter((field) => !added.includes(field));
  return rest.toSpliced(rest.indexOf(only(rest, next)[0]), 0, ...added);
}

export function moved<F extends Field>(fields: readonly F[], names: Names, next: string): F[] {
  return placed(fields, only(fields, names), next);
}

export function amended<F extends Field>(
  fields: readonly F[],
  changes: Readonly<Record<string, Partial<F>>>,
): F[] {
  only(fields, Object.keys(changes).join(" "));
  return fields.map((field) => ({ ...field, ...changes[field.name] }));
}

const ofType = (type: string, initialiser?: string) =>
  ({ type: "custom", cpp: { type, initialiser } }) as const;

// Descriptors

const shape: Field = { name: "shape", ...ofType("ShapeDesc") };
const pose: Field = { name: "pose", ...ofType("Pose") };

/**
 * The fields that every backend reads, in their order. These lists never grow. Any other field is
 * a `Feature`, which a backend must claim before it is handed a value other than the default.
 */
const ALWAYS_READ = {
  collider: "shape pose density friction restitution friction_rule restitution_rule layer mask",
  body: `type pose linear_velocity angular_velocity mass center_of_mass inertia linear_damping
    angular_damping gravity_scale lock_translation lock_rotation ccd can_sleep user_data id`,
  joint: `kind a b frame_a frame_b axis collide limits cone_limit motor friction length stiffness
    damping break_force break_torque id`,
  motor: "velocity max_force position stiffness damping angular_velocity rotation",
  character: `position radius half_height offset layer mask max_slope_climb min_slope_slide
    step_height step_width step_over_dynamic snap_to_ground push_bodies mass push_force lock_z
    report_contacts motor max_speed ground_accel ground_decel air_accel air_decel jump_velocity
    jump_cut gravity_scale terminal_velocity coyote_ticks jump_buffer_ticks dash_ticks dash_speed
    dash_cooldown_ticks dash_buffer_ticks dash_invulnerable user_data id`,
  world: "tick_rate gravity sleep substep_rate",
};

function descriptor(name: string, first: Names, fields: readonly Field[]): Declaration {
  return { name, fields: [...only(fields, first), ...without(fields, first)] };
}

/** What is a shape's own, though a body has fields of these names too. */
export const OWN_OPTIONS = only(compoundPart.fields, "enabled user_data");

const colliderDesc = descriptor("ColliderDesc", ALWAYS_READ.collider, [
  shape,
  pose,
  ...body.fields.filter((field) => field.group),
  ...OWN_OPTIONS,
]);

const bodyDesc = descriptor("BodyDesc", ALWAYS_READ.body, [
  pose,
  ...without(body.fields, "shape position rotation lock_rotations").filter((field) => !field.group),
]);

const jointDesc = descriptor(
  "JointDesc",
  ALWAYS_READ.joint,
  amended(without(coreJoint.fields, "anchor_a anchor_b at"), {
    frame_a: { ...ofType("Pose"), doc: "The anchor and the rotation, in the body's frame." },
    frame_b: ofType("Pose"),
    axis: { doc: "In those frames." },
  }),
);

/** For each record that a backend gets, the fields that are features, each with its name as one. */
export const FEATURES = [
  { of: colliderDesc, prefix: "", known: ALWAYS_READ.collider },
  { of: bodyDesc, prefix: "", known: ALWAYS_READ.body },
  { of: jointDesc, prefix: "joint_", known: ALWAYS_READ.joint },
  { of: motor, prefix: "motor_", known: ALWAYS_READ.motor },
  { of: coreCharacter, prefix: "character_", known: ALWAYS_READ.character },
  { of: worldSettings, prefix: "world_", known: ALWAYS_READ.world },
].map(({ of, prefix, known }) => ({
  record: of.name,
  fields: without(of.fields, known).map((field) => ({
    ...field,
    feature: (OWN_OPTIONS.includes(field) ? "collider_" : prefix) + field.name,
  })),
}));

/** A feature's name, and what a backend without it "has no", where the field's name will not do. */
export const FEATURE_WORDS: Readonly<Record<string, readonly [name: string, lack: string]>> = {
  sensor: ["Sensor", "sensors"],
  one_way: ["OneWay", "one-way bodies"],
  enabled: ["Disabled", "disabled bodies"],
  group: ["Group", "groups of bodies"],
  collider_enabled: ["DisabledCollider", "disabled colliders"],
};

// Components

const bodyOptions = amended(without(body.fields, "shape position rotation"), {
  linear_velocity: { doc: "Of the centre of mass, in world space." },
  angular_velocity: { doc: "In world space." },
  layer: {
    optional: true,
    doc: "If unset, `Trigger` for a sensor, `Level` for a fixed body and `Prop` for any other.",
  },
  lock_translation: { doc: "Along the world's axes." },
  lock_rotation: { doc: "About the world's axes." },
  center_of_mass: { doc: "In the entity's frame, so scaled with its shapes." },
  inertia: { doc: "About the body's axes. Not scaled." },
  id: { doc: "An id for the body that no other has." },
  one_way: { doc: "Solid only from the body's +y. A body's solid shapes must agree on it." },
  surface_velocity: { doc: "A conveyor, along the entity's axes. Mirrored, but not scaled." },
  enabled: { doc: "A disabled body does not move, and nothing meets it." },
});

export const rigidBody: Declaration = {
  name: "RigidBody",
  fields: moved(
    moved(bodyOptions, "layer mask", "linear_damping"),
    "rolling_resistance surface_velocity",
    "enabled",
  ),
};

/** What a rigid body gives to each shape that does not have its own. */
export const SHAPE_OPTIONS = rigidBody.fields.filter(
  ({ group, name }) => group || name === "one_way",
);

const colliderShape: Declaration = {
  name: "ColliderShape",
  fields: [
    shape,
    ...amended(only(compoundPart.fields, "position rotation"), { position: { doc: undefined } }),
    ...amended(partial(SHAPE_OPTIONS), { layer: { doc: undefined } }),
    ...OWN_OPTIONS,
  ],
};

/** The capsule of the entity's collider may give it. */
function unlessFromCapsule(name: string): Partial<Field> {
  const { default: usual, doc = "" } = fieldOf(coreCharacter, name);
  const value = [usual].flat().join(", ");
  return {
    optional: true,
    doc: `${doc} If neither it nor a capsule collider says, ${value}.`.trim(),
  };
}

export const character: Declaration = {
  name: "Character",
  fields: amended(without(coreCharacter.fields, "position"), {
    ...Object.fromEntries(
      split("radius half_height layer mask").map((name) => [name, unlessFromCapsule(name)]),
    ),
    lock_z: { doc: "It keeps its z, as it does anyway in a 2D scene." },
    id: fieldOf(rigidBody, "id"),
  }),
};

export const joint: Declaration = {
  name: "Joint",
  fields: amended(coreJoint.fields, {
    a: ofType("entt::entity", "entt::null"),
    b: ofType("entt::entity", "entt::null"),
    anchor_a: { doc: "In the frame of the entity `a`, so scaled with its shapes." },
    anchor_b: { doc: "In the frame of the entity `b`." },
    axis: {
      doc: "In the two frames, or with `at` in world space. If `a` is mirrored, so is the motion about or along it.",
    },
    limits: { unit: "rad or m", doc: `${fieldOf(coreJoint, "limits").doc} Not scaled.` },
    length: { doc: `${fieldOf(coreJoint, "length").doc} Not scaled.` },
    id: { doc: "An id for the joint that no other has." },
  }),
};

// biome-ignore format: a table
export const ragdollBone: Declaration = {
  name: "RagdollBone",
  fields: [
    { name: "bone", ...ofType("std::string"), required: true, doc: "The name of a descendant." },
    { name: "radius", type: "float", unit: "m", optional: true, range: SIZES,
      doc: "Not scaled. If unset, from the length." },
    { name: "joint", type: "jointKind", default: "ball", doc: "A ball, a hinge or fixed." },
    { ...fieldOf(coreJoint, "limits"), unit: "rad", doc: "Of a hinge; of a ball, its twist." },
    fieldOf(coreJoint, "cone_limit"),
    { ...fieldOf(coreJoint, "axis"), optional: true, doc: "Of a hinge, in the bone's frame. If unset, x." },
  ],
};
export const BONE_JOINTS = ["ball", "hinge", "fixed"];

// biome-ignore format: a table
export const ragdoll: Declaration = {
  name: "Ragdoll",
  fields: [
    { name: "mass", type: "float", unit: "kg", default: 70, range: between(0.001, 1e9) },
    { name: "bones", ...ofType("std::vector<RagdollBone>"),
      doc: "Without any, a humanoid is fitted from Mixamo or VRM bone names." },
  ],
};

export const SOFT_LIMITS = {
  max_cloth_side: 256,
  max_ball_subdivisions: 6,
  max_soft_iterations: 100,
};

function count(low: number, high: keyof typeof SOFT_LIMITS) {
  const range = between(low, { value: SOFT_LIMITS[high], cpp: `limits::${high}` });
  return { type: "uint", range } as const;
}

// biome-ignore format: a table
export const cloth: Declaration = {
  name: "Cloth",
  prefix: "cloth ",
  fields: [
    { name: "width", type: "float", default: 1, range: SIZES, doc: "Along x." },
    { name: "depth", type: "float", default: 1, range: SIZES, doc: "Along z." },
    { name: "columns", ...count(2, "max_cloth_side"), default: 16, doc: "Points along x." },
    { name: "rows", ...count(2, "max_cloth_side"), default: 16, doc: "Points along z." },
  ],
};

// biome-ignore format: a table
export const softBall: Declaration = {
  name: "SoftBall",
  prefix: "ball ",
  fields: [
    { name: "radius", type: "float", default: 0.5, range: SIZES },
    { name: "subdivisions", ...count(1, "max_ball_subdivisions"), default: 3, doc: "It has 4 × 4^this + 2 points." },
    { name: "pressure", type: "float", unit: "Pa", optional: true, range: AMOUNTS,
      doc: "If unset, enough to bear its weight on Earth." },
  ],
};

// biome-ignore format: a table
export const softMaterial: Declaration = {
  name: "SoftMaterial",
  fields: [
    { name: "mass", type: "float", unit: "kg", default: 1, range: MASSES, doc: "Shared evenly among the points." },
    { name: "compliance", type: "float", unit: "m/N", range: COEFFICIENTS,
      doc: "How far an edge stretches. 0 is not at all." },
    { name: "bend_compliance", type: "float", unit: "m/N", optional: true, range: COEFFICIENTS,
      doc: "Across each two neighbouring triangles. If unset, it folds freely." },
    ...only(body.fields, "friction restitution"),
    { ...fieldOf(body, "linear_damping"), default: 0.1 },
    fieldOf(body, "gravity_scale"),
    { name: "point_radius", type: "float", unit: "m", default: 0.01, range: LENGTHS,
      doc: "The gap that its points keep to other bodies." },
    { name: "iterations", ...count(1, "max_soft_iterations"), default: 5,
      doc: "In each 1/60 s. More make it stiffer and steadier." },
    ...only(body.fields, "layer mask"),
  ],
};

// The runner's settings. In C++ the two parts have others between them, which no file can give.

const ofWorld = (fields: readonly Field[]) =>
  fields.map((field) => ({ ...field, jsDefault: undefined }));

// biome-ignore format: a table
export const stepSettings: Declaration = {
  name: "RunnerSettings",
  fields: ofWorld([
    { name: "fixed_clock", type: "bool",
      doc: "Whether a frame steps physics on each fixed tick, or once by the frame's own time." },
    { ...fieldOf(worldSettings, "tick_rate"), name: "fixed_rate", doc: "Fixed ticks a second." },
    { name: "max_steps_per_frame", type: "int", default: 5, range: between(1, { value: 2 ** 31 - 1, cpp: "INT32_MAX" }),
      doc: "The most fixed ticks that a frame runs. Beyond them the game slows down." },
    { name: "two_d", type: "bool", doc: "Dynamic bodies and characters keep their z, and turn only about z." },
    ...without(worldSettings.fields, "tick_rate"),
  ]),
};

// biome-ignore format: a table
export const frameSettings: Declaration = {
  name: "RunnerSettings of frames",
  fields: [
    { name: "time_scale", type: "double", default: 1, doc: "Multiplies the time of each frame. 0 pauses." },
    { name: "interpolate", type: "bool", default: true,
      doc: "With the fixed clock, a frame leaves poses blended between ticks." },
    { name: "brief_contacts", type: "bool", doc: "A pair that starts and stops in one frame enters, then exits." },
  ],
};

/** The structs of each public header. */
export const HEADERS: Readonly<Record<string, readonly Declaration[]>> = {
  "backend/descriptors.hpp": [colliderDesc, bodyDesc, jointDesc],
  "backend/soft_body.hpp": [softMaterial],
  "scene/components.hpp": [
    rigidBody,
    colliderShape,
    character,
    ragdollBone,
    ragdoll,
    cloth,
    softBall,
    joint,
  ],
  "scene/runner.hpp": [stepSettings, frameSettings],
};

// From components to descriptors, and from those to the core

/**
 * A function `copy_fields(from, to)`, for the fields that the two have alike. Every other field of
 * `from` must be named in `elsewhere`, so none is dropped unnoticed.
 */
export interface Copy {
  readonly from: Declaration;
  readonly to: Declaration;
  /** Fields that hand-written code or another copy carries. */
  readonly elsewhere: Names;
}

const namesOf = (fields: readonly Field[]): Names => fields.map((field) => field.name).join(" ");
const inCore = (record: Declaration): Declaration => ({ ...record, name: `plumb::${record.name}` });

// biome-ignore format: a table
export const COPIES: Readonly<Record<string, { includes: string; copies: readonly Copy[] }>> = {
  "src/scene/translation/copies.hpp": { includes: "plumb/scene/components.hpp", copies: [
    { from: rigidBody, to: bodyDesc, elsewhere: `lock_rotations ${namesOf(SHAPE_OPTIONS)}` },
    { from: { ...rigidBody, fields: SHAPE_OPTIONS }, to: colliderDesc, elsewhere: "one_way" },
    { from: colliderShape, to: colliderDesc, elsewhere: "shape position rotation one_way" },
    { from: character, to: coreCharacter, elsewhere: "" },
    { from: joint, to: jointDesc, elsewhere: "a b anchor_a anchor_b frame_a frame_b at" },
  ] },
  "src/scene/runner/settings_copy.hpp": { includes: "plumb/scene/runner.hpp", copies: [
    { from: stepSettings, to: worldSettings, elsewhere: "fixed_clock fixed_rate max_steps_per_frame two_d" },
  ] },
  "src/backend/core/copies.hpp": { includes: "plumb/backend/descriptors.hpp", copies: [
    { from: bodyDesc, to: inCore(body), elsewhere: "pose" },
    { from: colliderDesc, to: inCore(body), elsewhere: "shape pose enabled user_data" },
    { from: colliderDesc, to: compoundPart, elsewhere: "shape pose" },
    { from: jointDesc, to: inCore(coreJoint), elsewhere: "frame_a frame_b" },
  ] },
};

export const HASHED_COLLIDER_FIELDS = without(colliderDesc.fields, "shape");
