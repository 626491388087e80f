// One shape of a body: all of a plain body, or one part of a compound.

import { type Declaration, type Field, partial, type SnapshotRecord, type Store } from "./field.ts";
import { COORDINATES, FINITE } from "./limits.ts";
import { MATERIAL_END, MATERIAL_START } from "./material.ts";

/** In the order of their bits. */
export const LAYERS: readonly string[] = [
  ...["Level", "Player", "Enemy", "Projectile", "Pickup", "Prop", "Trigger", "Debris"],
  ...["User1", "User2", "User3", "User4", "User5", "User6", "User7", "User8"],
];

/** With the material, what a part takes from its body unless it has its own. */
// biome-ignore format: a table
export const COLLIDER_OPTIONS: readonly Field[] = [
  { name: "layer", type: "layer", default: "Prop", group: "collider", snapshot: 6 },
  { name: "mask", type: "mask", group: "collider", snapshot: 7, doc: "The layers that it meets." },
  { name: "sensor", type: "bool", group: "collider", opposite: "SOLID", snapshot: 13,
    doc: "A trigger: it reports what overlaps it, and blocks nothing." },
];

// biome-ignore format: a table
export const compoundPart: Declaration = {
  name: "CompoundPart",
  doc: "What is unset comes from the body.",
  store: "ColliderInfo",
  c: { name: "PlumbPart", flags: "PART", init: "part", prefix: "part ",
    members: ["const PlumbShape* shape;  ///< Not a compound."] },
  fields: [
    { name: "shape", type: "custom", cpp: { type: "PartShape" }, store: null },
    { name: "position", type: "vec3", range: COORDINATES, snapshot: 11, doc: "In the body's frame." },
    { name: "rotation", type: "quat", image: "shape.pose.rotation", snapshot: 12 },
    ...partial([...MATERIAL_START, ...COLLIDER_OPTIONS, ...MATERIAL_END]),
    { name: "enabled", type: "bool", default: true, opposite: "DISABLED", snapshot: 17, since: 4,
      doc: "Nothing meets or finds a disabled part, and it weighs nothing." },
    { name: "user_data", type: "double", range: FINITE, snapshot: 18, since: 4,
      doc: "Yours: any finite number. It does not come from the body." },
  ],
};

export const colliderChange: Declaration = {
  name: "ColliderChange",
  doc: "What is unset stays as it is. Its defaults are all 0.",
  store: "ColliderInfo",
  c: { flags: "CHANGE", members: ["const PlumbShape* shape;  ///< Not a compound. May be null."] },
  fields: partial(compoundPart.fields).map((field) => ({ ...field, group: field.group ?? "part" })),
};

// biome-ignore format: a table
const colliderInfo: Store = {
  name: "ColliderInfo",
  image: "info",
  // A snapshot has a collider inside its body, and only the first of a part's pieces.
  internal: [
    { name: "body_id", type: "bodyId", doc: "`None` in a free slot." },
    { name: "part", type: "uint16", snapshot: 16, doc: "The number that the caller knows it by." },
    { name: "piece", type: "uint8", doc: "A dynamic mesh is several colliders of one part." },
  ],
  hashOrder: ["body_id", "part", "friction_rule", "restitution_rule", "layer", "mask", "density",
    "friction", "restitution", "position", "rolling_resistance", "surface_velocity", "sensor", "piece", 2],
};

// biome-ignore format: a table
export const colliderSnapshot: SnapshotRecord = {
  name: "collider",
  stores: [colliderInfo],
  fields: [
    ...compoundPart.fields,
    { name: "kind", type: "custom", cpp: { initialiser: "ShapeKind::Sphere" }, image: "shape.kind", snapshot: 0 },
    { name: "half_extents", type: "vec3", image: "shape.half_extents", snapshot: 1 },
    { name: "radius", type: "float", image: "shape.radius", snapshot: 2 },
    { name: "asset", type: "custom", cpp: { initialiser: "no_slot" }, image: "shape.asset", snapshot: 3 },
  ],
};
