import { between, type Declaration, type Enumeration, type Field, partial, upTo } from "./field.ts";
import { COEFFICIENTS, LEAST_FLOAT, MOST_FLOAT, VELOCITIES } from "./limits.ts";

export const combineRule: Enumeration = {
  name: "CombineRule",
  c: "COMBINE",
  noun: "a combine rule",
  values: { average: "", min: "", multiply: "", max: "" },
};

// Places are those of a collider's snapshot record.
// biome-ignore format: a table
const fields: Field[] = [
  { name: "density", type: "float", unit: "kg/m³", default: 1, snapshot: 4,
    range: { ...between(LEAST_FLOAT, MOST_FLOAT), aboveZero: true } },
  { name: "friction", type: "float", default: 0.5, range: COEFFICIENTS, snapshot: 5 },
  { name: "restitution", type: "float", range: upTo(1), snapshot: 8,
    doc: "The share of its speed that a bounce keeps." },
  { name: "friction_rule", type: "combineRule", snapshot: 9,
    doc: "How two shapes' friction makes the pair's." },
  { name: "restitution_rule", type: "combineRule", snapshot: 10,
    doc: "How two shapes' restitution makes the pair's." },
  { name: "rolling_resistance", type: "float", range: COEFFICIENTS, snapshot: 14,
    doc: "The torque against rolling is at most this × the radius × the normal force. A pair takes the greater of its two." },
  { name: "surface_velocity", type: "vec3", unit: "m/s", range: VELOCITIES, snapshot: 15,
    doc: "In the body's frame. Friction drags things along, as on a conveyor." },
];

export const material: Declaration = {
  name: "Material",
  fields: fields.map((field) => ({ ...field, group: "material" })),
};

// A flat description has these two runs apart, and designated initialisers keep them so.
export const MATERIAL_START = material.fields.slice(0, 5);
export const MATERIAL_END = material.fields.slice(5);

export const materialChange: Declaration = {
  name: "MaterialChange",
  doc: "What is unset stays as it is. Its defaults are all 0.",
  store: "ColliderInfo",
  fields: partial(material.fields),
  c: { flags: "MATERIAL" },
};
