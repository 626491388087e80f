// The objects of a scene file. Their readers in C++ and the JSON Schema both follow from these, and
// from the schema the playground's Inspector. Most keys are the fields of a component, unchanged.

import { LAYERS } from "./collider.ts";
import { between, type Field, fieldOf, type Range, upTo, within } from "./field.ts";
import { motor as coreMotor } from "./joint.ts";
import { COORDINATES, limit, PI, POSITIONS, SIZES } from "./limits.ts";
import { materialChange } from "./material.ts";
import * as scene from "./scene.ts";
import { amended, only, placed, split, without } from "./scene.ts";

/** A part of a JSON Schema. */
export type Schema = Readonly<Record<string, unknown>>;

/**
 * The reader puts a key's value into the member of the same name. A "custom" key with no `reader`
 * is handed back unread, for hand-written code, and its `schema` says what that code takes.
 */
export interface Key extends Field {
  /** Its spelling in a file, if not the name in camel case. */
  readonly json?: string;
  /** Where the value goes instead. */
  readonly member?: string;
  /** The value is handed back, and goes into no member. */
  readonly held?: true;
  /** A hand-written function of src/scene/file/values.hpp that reads it. */
  readonly reader?: string;
  /** It is a list of exactly these numbers. */
  readonly parts?: string;
  /** The values of its enumeration that it takes, if not all. */
  readonly choices?: readonly string[];
  /** Laid over what follows from the type. */
  readonly schema?: Schema;
  /** What to suggest for a `required` key. Without one, hand-written code asks for the key. */
  readonly example?: string;
  /** What to do about it on a kind of joint that does not take it. */
  readonly fix?: string;
  /** Only a host's own objects can give it, so the schema leaves it out. */
  readonly hostOnly?: true;
  /** Keys that say the same, and so cannot stand beside it. */
  readonly excludes?: string;
}

export interface FileObject {
  /** Its name among the schema's definitions. */
  readonly name: string;
  /** What a message calls it. */
  readonly noun: string;
  readonly doc?: string;
  /** The C++ type that its keys are read into. */
  readonly target?: string;
  readonly keys: readonly Key[];
  /** Keys of which it has exactly one, and the message if not. */
  readonly oneOf?: { readonly keys: readonly Key[]; readonly problem: string };
  /** Advice for keys, with spaces between them, that people write here. A later one wins. */
  readonly hints?: Readonly<Record<string, string>>;
}

export function jsonName({ name, json }: Key): string {
  return json ?? name.replaceAll(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** A size may be below the engine's least, since a scale is still to be applied. */
export function numberIn({ low, high, aboveZero }: Range, type = "number"): Schema {
  // The reader rounds to a float first, so it takes π as people write it.
  const written = (end: number) => (Math.abs(end) === PI.value ? Number(end.toPrecision(8)) : end);
  const least = aboveZero ? { exclusiveMinimum: 0 } : { minimum: written(low.value) };
  return { type, ...least, maximum: written(high.value) };
}

export function listOf(items: Schema, minItems?: number, maxItems?: number): Schema {
  return { type: "array", items, minItems, maxItems };
}

export const definition = (name: string): Schema => ({ $ref: `#/$defs/${name}` });

const namesOf = (keys: readonly Key[]): string => keys.map(jsonName).join(" ");
const unread = (name: string, schema: Schema, doc?: string): Key => ({
  name,
  type: "custom",
  schema,
  doc,
});
const meant = (key: string): string => `Did you mean "${key}"?`;
const moveInto = (key: string): string => `Move it into "${key}": {...}.`;

const TO_ENTITY = "Move it to the entity.";
const STRING = { type: "string" };
const INDEX = { type: "integer", minimum: 0 };
const COORDINATE = numberIn(COORDINATES);
const TEXT = {
  type: "custom",
  cpp: { type: "std::string" },
  reader: "as_text",
  schema: STRING,
} as const;
const AXIS = { range: COORDINATES, reader: "as_axis", schema: { not: { const: [0, 0, 0] } } };
const TWIST = { range: within(PI) };
const REQUIRED = { required: true } as const;

const name: Key = { name: "name", ...TEXT, held: true };
// biome-ignore format: a table
const placement = (type: Key["type"], range: Range): Key[] => [
  { name: "position", type, unit: "m", range, doc: "Relative to the parent." },
  { name: "rotation", type: "quat" },
];

const settings: FileObject = {
  name: "settings",
  noun: "the settings",
  target: "RunnerSettings",
  keys: amended<Key>([...scene.stepSettings.fields, ...scene.frameSettings.fields], {
    fixed_clock: { doc: "Whether a game's frames step by `fixed_rate`. plumb run always does." },
    two_d: { json: "2d" },
    time_scale: { type: "float", range: upTo(1000) },
  }),
};

// Bodies and shapes

function asKeys(fields: readonly Field[]): Key[] {
  const [density, ...rules] = only(fields, "density friction_rule restitution_rule");
  const later = "If their rules differ, the later in this list wins.";
  return amended<Key>(fields, {
    // Any denser, and the smallest shape would be over the limit on mass.
    density: { range: { ...(density.range as Range), high: upTo(1e24).high } },
    ...Object.fromEntries(rules.map(({ name, doc }) => [name, { doc: `${doc} ${later}` }])),
  });
}

const rigidBody: FileObject = {
  name: "rigidBody",
  noun: "a rigid body",
  target: "RigidBody",
  keys: asKeys(placed(scene.rigidBody.fields, scene.SHAPE_OPTIONS, "linear_damping")),
  hints: {
    "position rotation scale name static collider": TO_ENTITY,
    "shape shapes": `Shapes go in the entity's "collider": {"shapes": [...]}.`,
    "kinematic isKinematic": `Write "type": "kinematic".`,
  },
};

const size = (name: string, doc: string, more?: Partial<Key>): Key => ({
  ...{ name, type: "float", range: SIZES, held: true, optional: true, doc },
  ...more,
});

// biome-ignore format: a table
const FORMS: Key[] = [
  size("box", "Half extents.", { type: "vec3" }),
  size("round_box", "The half extents are to the outside.", { parts: "hx hy hz radius" }),
  size("sphere", "Radius."),
  size("capsule", "Along y.", { parts: "halfHeight radius" }),
  size("cylinder", "Along y.", { parts: "halfHeight radius" }),
  size("cone", "Along y, with its tip up.", { parts: "halfHeight radius" }),
  unread("convex_hull", listOf(COORDINATE, 12), "x, y and z of each point."),
  unread("trimesh", definition("trimesh")),
  unread("heightfield", definition("heightfield")),
  { ...unread("cooked", {}), hostOnly: true },
  unread("shape2d", definition("shape2d")),
  unread("compound", listOf({ ...definition("shape"), not: { required: ["compound"] } }, 1),
    "Parts that share this shape's pose and material."),
];

export const HOW_TO_WRITE_A_SHAPE =
  `Write a shape as {"box": [hx, hy, hz]}, {"sphere": radius}, {"capsule": [halfHeight, radius]}, ` +
  `or likewise with "roundBox", "cylinder", "cone", "convexHull", "trimesh", "heightfield", "shape2d" or "compound".`;

const BESIDE_FORM: Key[] = [
  ...placement("vec3", COORDINATES).map((key): Key => ({ ...key, held: true })),
  ...asKeys([...scene.SHAPE_OPTIONS, ...scene.OWN_OPTIONS]),
];

const shape: FileObject = {
  name: "shape",
  noun: "a shape",
  target: "ColliderShape",
  keys: [...FORMS, ...BESIDE_FORM, { ...unread("scale", {}), hostOnly: true }],
  oneOf: { keys: FORMS, problem: `a shape must be of exactly one kind. ${HOW_TO_WRITE_A_SHAPE}` },
  hints: {
    "type kind shape size radius halfExtents cube cuboid ball": HOW_TO_WRITE_A_SHAPE,
    mass: `Move it to the entity's "rigidBody", or give the shape a "density".`,
    "mesh triangleMesh vertices indices": `Write {"trimesh": {"vertices": [...], "indices": [...]}}.`,
    "circle polygon depth": `Move it into {"shape2d": {...}}.`,
    name: TO_ENTITY,
  },
};

const collider: FileObject = {
  name: "collider",
  noun: "a collider",
  keys: [{ ...unread("shapes", listOf(definition("shape"), 1)), ...REQUIRED }],
  hints: {
    [namesOf(shape.keys.filter(({ hostOnly }) => !hostOnly))]:
      `Move it into a shape: "collider": {"shapes": [{...}]}.`,
  },
};

const surface: FileObject = {
  name: "material",
  noun: "a material",
  doc: "What it leaves out comes from its shape.",
  target: "MaterialChange",
  keys: without(asKeys(materialChange.fields), "density"),
};

const materialKeys = (owner: string): Key[] => [
  unread("materials", listOf(definition("material"), 1, limit.max_mesh_materials.value)),
  unread("material_indices", listOf(INDEX, 1), `With "materials", one for each ${owner}.`),
];

// biome-ignore format: a table
const trimesh: FileObject = {
  name: "trimesh",
  noun: "a trimesh",
  doc: "Solid from both sides. A dynamic body uses convex pieces that keep its hollows.",
  keys: [
    { ...unread("vertices", listOf(COORDINATE, 9), "x, y and z of each vertex."), ...REQUIRED,
      example: "[0, 0, 0, 0, 0, 1, 1, 0, 0]" },
    unread("indices", listOf(INDEX, 3), "Three for each triangle. Without them, each three vertices are one."),
    ...materialKeys("triangle"),
  ],
};

const SAMPLES = {
  type: "uint",
  range: between(2, limit.max_mesh_triangles),
  example: "2",
} as const;

// biome-ignore format: a table
const heightfield: FileObject = {
  name: "heightfield",
  noun: "a heightfield",
  doc: "A grid of heights, centred on the origin.",
  target: "HeightField",
  keys: [
    { name: "rows", ...SAMPLES, ...REQUIRED, doc: "Heights along z." },
    { name: "columns", ...SAMPLES, ...REQUIRED, doc: "Heights along x." },
    { ...unread("heights", listOf(COORDINATE, 4), "Row after row, from the corner at -x, -z."), ...REQUIRED },
    { name: "size", type: "vec3", range: SIZES, ...REQUIRED, reader: "as_field_size", schema: { minItems: 2 },
      doc: "The whole extent, [x, z], or [x, y, z] where y multiplies the heights." },
    ...materialKeys("cell"),
    unread("holes", listOf(INDEX), "The cells that are left out, each as row × (columns - 1) + column."),
  ],
};

// biome-ignore format: a table
const FIGURES: Key[] = [
  size("box", "Half extents.", { parts: "hx hy" }),
  size("circle", "Radius."),
  unread("polygon", { anyOf: [listOf(COORDINATE, 6, 2000), listOf(listOf(COORDINATE, 2, 2), 3, 1000)] },
    "An outline, which may be concave: x and y of each point, flat or in pairs."),
];

const shape2d: FileObject = {
  name: "shape2d",
  noun: "a shape2d",
  doc: "A figure in the XY plane.",
  keys: [
    ...FIGURES,
    size("depth", "The whole extent along z.", { optional: undefined, default: 1 }),
  ],
  oneOf: {
    keys: FIGURES,
    problem: `a shape2d must be of exactly one kind. Write {"box": [hx, hy]}, {"circle": radius} or {"polygon": [x, y, x, y, ...]}.`,
  },
  hints: { [namesOf(BESIDE_FORM)]: `Move it out, beside "shape2d".` },
};

// Characters and ragdolls

const usualMask = [fieldOf(scene.character, "mask").default].flat();

const character: FileObject = {
  name: "character",
  noun: "a character",
  doc: "An upright capsule that walks, centred on its entity.",
  target: "Character",
  keys: amended<Key>(scene.character.fields, {
    mask: { schema: { default: LAYERS.filter((layer) => usualMask.includes(layer)) } },
  }),
  hints: {
    "position rotation scale name collider": TO_ENTITY,
    "height capsule shape size": `Write "radius" and "halfHeight". It is 2 × ("halfHeight" + "radius") tall.`,
    "slopeLimit maxSlopeAngle": `Did you mean "maxSlopeClimb", in degrees?`,
    "jumpHeight jumpSpeed jumpForce": `Did you mean "jumpVelocity", in m/s?`,
    coyoteTime: `Did you mean "coyoteTicks", a count of steps?`,
    gravity: `Write "gravityScale", or move it into "settings": {...}.`,
  },
};

const bone: FileObject = {
  name: "bone",
  noun: "a ragdoll's bone",
  target: "RagdollBone",
  keys: amended<Key>(scene.ragdollBone.fields, {
    bone: { ...TEXT, example: `"Hips"` },
    joint: { choices: [...scene.BONE_JOINTS, "spherical", "revolute"] },
    limits: TWIST,
    axis: AXIS,
  }),
  hints: { name: meant("bone"), "kind type": meant("joint") },
};

const ragdoll: FileObject = {
  name: "ragdoll",
  noun: "a ragdoll",
  target: "Ragdoll",
  keys: amended<Key>(scene.ragdoll.fields, { bones: { schema: listOf(definition("bone")) } }),
};

// Soft bodies

const UP_TO_SOFT_BODY = {
  [namesOf(scene.softMaterial.fields)]: `Move it up into "softBody": {...}.`,
};

// biome-ignore format: a table
const cloth: FileObject = {
  name: "cloth",
  noun: "a cloth",
  doc: "A sheet in its entity's XZ plane.",
  target: "Cloth",
  keys: [
    size("size", "Its whole extents.", { parts: "x z",
      schema: { default: only(scene.cloth.fields, "width depth").map((side) => side.default) } }),
    ...without(scene.cloth.fields, "width depth"),
    unread("pinned", listOf(INDEX), "Points that stay where they start, each as row × columns + column."),
  ],
  hints: {
    "width height depth": `Write "size": [x, z], the whole extents.`,
    "segments resolution": `Write "columns" and "rows", counts of points.`,
    "pins fixed anchors": meant("pinned"),
    pressure: `Only a "ball" holds gas.`,
    ...UP_TO_SOFT_BODY,
  },
};

const softBall: FileObject = {
  name: "softBall",
  noun: "a soft ball",
  doc: "A skin around gas.",
  target: "SoftBall",
  keys: scene.softBall.fields,
  hints: {
    "segments resolution detail": meant("subdivisions"),
    pinned: `Only a "cloth" has pinned points.`,
    ...UP_TO_SOFT_BODY,
  },
};

const SOFT_FORMS = [unread("cloth", definition("cloth")), unread("ball", definition("softBall"))];

const softBody: FileObject = {
  name: "softBody",
  noun: "a soft body",
  doc: "A cloth or a ball of gas. It needs a backend that has soft bodies.",
  target: "SoftBody",
  keys: [
    ...SOFT_FORMS,
    ...scene.softMaterial.fields.map((field) => ({ ...field, member: `material.${field.name}` })),
    ...only(scene.rigidBody.fields, "linear_velocity id"),
  ],
  oneOf: {
    keys: SOFT_FORMS,
    problem: `a soft body is either a cloth or a ball. Write one of "cloth": {"size": [2, 2]} and "ball": {"radius": 0.5}.`,
  },
  hints: {
    [namesOf(cloth.keys)]: moveInto("cloth"),
    [namesOf(softBall.keys)]: moveInto("ball"),
    "type kind shape sphere": `Write "cloth": {...} or "ball": {...}.`,
    stiffness: `Write "compliance", its inverse, in m/N.`,
    damping: meant("linearDamping"),
    "position rotation scale name": TO_ENTITY,
  },
};

// Joints. What depends on the kind beyond `kinds`, as a slider's speed does, is read by hand.

const OF_ONE_AXIS = { fix: `Its motor takes "angularVelocity" or "rotation".` };
const OF_BALL = { fix: `Its motor takes "velocity" or "position".` };

export const motor: FileObject = {
  name: "motor",
  noun: "a motor",
  doc: coreMotor.doc,
  target: "JointMotor",
  keys: amended<Key>(coreMotor.fields, {
    velocity: OF_ONE_AXIS,
    max_force: { doc: "No limit, if left out." },
    position: OF_ONE_AXIS,
    angular_velocity: OF_BALL,
    rotation: OF_BALL,
  }),
  hints: {
    "maxTorque torque": `Write "maxForce", which is in N·m for what turns.`,
    "target angle targetPosition targetAngle": meant("position"),
  },
};

/** Another name for a field, on one kind of joint. */
function alias(of: string, name: string, kind: string, more: Partial<Key>): Key {
  const field = fieldOf(scene.joint, of);
  return { ...field, name, member: of, kinds: [kind], doc: `A ${kind}'s \`${of}\`.`, ...more };
}

const END = { schema: STRING, doc: "The name of an entity." };
const OF_SPRING = { fix: `A ball, a hinge or a slider takes it in its "motor".` };

const jointKeys = amended<Key>(scene.joint.fields, {
  kind: { example: `"hinge"` },
  a: END,
  b: END,
  axis: AXIS,
  at: { excludes: "anchorA anchorB frameA frameB" },
  limits: {
    type: "custom",
    schema: listOf(COORDINATE, 2, 2),
    unit: "[min, max], in rad or m",
    excludes: "twistLimits",
  },
  motor: { schema: definition("motor") },
  length: { excludes: "restLength maxLength" },
  friction: { schema: { default: 0 } },
  stiffness: OF_SPRING,
  damping: OF_SPRING,
});
const TWIST_LIMITS = alias("limits", "twist_limits", "ball", {
  ...TWIST,
  unit: "rad",
  fix: `A hinge takes "limits".`,
});
const LENGTHS = [
  alias("length", "rest_length", "spring", { fix: `A rope takes "length".` }),
  alias("length", "max_length", "rope", { fix: `A spring takes "restLength".` }),
];

export const joint: FileObject = {
  name: "joint",
  noun: "a joint",
  doc: "Joins the bodies of two entities.",
  target: "Joint",
  keys: [name, ...placed(placed(jointKeys, [TWIST_LIMITS], "cone_limit"), LENGTHS, "stiffness")],
  hints: {
    "bodyA bodyB entityA entityB body1 body2": `Name the entities in "a" and "b".`,
    "anchor pivot position": `Write "at" for a point in the world, or "anchorA" and "anchorB".`,
    "min max": `Write "limits": [min, max].`,
    "velocity maxForce": moveInto("motor"),
  },
};

// Entities, and the file as a whole

// biome-ignore format: a table
const entity: FileObject = {
  name: "entity",
  noun: "an entity",
  target: "Node",
  keys: [
    name,
    ...placement("position", POSITIONS).map((key) => ({ ...key, member: `transform.${key.name}` })),
    { name: "scale", type: "vec3", default: [1, 1, 1], range: COORDINATES, member: "transform.scale", reader: "as_scale",
      schema: { items: { ...COORDINATE, not: { const: 0 } } }, doc: "Baked into shapes. A negative factor mirrors." },
    { name: "is_static", json: "static", type: "bool", doc: "Scenery: its body is fixed, whatever its `rigid_body` says." },
    unread("rigid_body", definition("rigidBody")),
    unread("soft_body", definition("softBody")),
    ...split("collider character ragdoll").map((name) => unread(name, definition(name))),
    unread("data", {}, "Anything. Physics ignores it."),
    unread("children", listOf(definition("entity"))),
  ],
  hints: {
    [namesOf(rigidBody.keys)]: moveInto("rigidBody"),
    [`shape shapes ${namesOf(FORMS)}`]: `Shapes go in "collider": {"shapes": [{...}]}.`,
    "halfHeight maxSpeed jumpVelocity stepHeight maxSlopeClimb motor": moveInto("character"),
    "cloth ball pinned pressure": moveInto("softBody"),
    "controller characterController player": meant("character"),
    "color colour material mesh script tag tags comment": `What physics should ignore goes in "data": {...}.`,
    "joint joints": `Joints go in a list beside "entities", and name theirs.`,
    parent: `Move the entity into its parent's "children".`,
  },
};

export const FORMAT_VERSION = 1;

// biome-ignore format: a table
export const file: FileObject = {
  name: "scene",
  noun: "a scene",
  keys: [
    unread("version", numberIn(between(1, FORMAT_VERSION), "integer")),
    { name: "schema", json: "$schema", ...TEXT, held: true },
    unread("settings", definition("settings")),
    { ...unread("entities", listOf(definition("entity"))), ...REQUIRED },
    unread("prefabs", { type: "object", additionalProperties: definition("entity") },
      "Entities by name. They are checked, and are not part of the scene."),
    unread("joints", { ...listOf(definition("joint")), default: [] }),
    unread("ignored_pairs", { ...listOf(listOf(STRING, 2, 2)), default: [] },
      "Pairs of entities, by name, whose bodies pass through each other."),
  ],
  hints: {
    [namesOf(settings.keys)]: moveInto("settings"),
    "bodies objects": meant("entities"),
    constraints: meant("joints"),
  },
};

export const OBJECTS = [
  ...[settings, entity, rigidBody, collider, shape, surface, trimesh, heightfield, shape2d],
  ...[character, ragdoll, bone, softBody, cloth, softBall, joint, motor],
];
