import { C, PlumbPart as Part, PlumbShape as Shape } from "../engine/abi.js";
import {
  COORDINATES,
  type Fields,
  INDICES,
  items,
  putFloats,
  reading,
  refusal,
  type Span,
  toFields,
  toTuple,
  toWhole,
} from "../engine/arguments.js";
import { borrow, borrowSized, c, check, error, f32, out, u32 } from "../engine/instance.js";
import { keysOf, toKnownFields } from "../engine/keys.js";
import { compoundPart } from "../engine/records.js";
import { COUNT, FLOAT, VEC3 } from "../engine/struct.js";
import type { HeightField, TriangleMesh } from "../shapes.js";

function putWord(address: number, value: number): void {
  u32[address >>> 2] = value;
}

/** Spreads a tuple of at most four numbers over the floats at these offsets. */
function putTuple(shape: number, value: unknown, name: string, offsets: number[]): void {
  putFloats(out, toTuple(value, name, offsets.length, "numbers"), name, offsets.length);
  for (const [index, offset] of offsets.entries()) {
    f32[(shape + offset) >>> 2] = f32[(out >>> 2) + index];
  }
}

function inThrees(list: Span, name: string): Span {
  if (list.length > 0 && list.length % 3 === 0) return list;
  throw new RangeError(`${name} must have a multiple of 3 numbers, but has ${list.length}`);
}

function putPoints(shape: number, value: unknown, name: string): number {
  const { address, length } = inThrees(items(value, name, COORDINATES), name);
  putWord(shape + Shape.points, address);
  putWord(shape + Shape.count, length / 3);
  return length / 3;
}

const MESH_KEYS = keysOf<TriangleMesh>({ vertices: 0, indices: 0 });
const FIELD_KEYS = keysOf<HeightField>({ rows: 0, columns: 0, heights: 0, size: 0 });

function putMesh(shape: number, value: unknown, name: string): void {
  const { vertices, indices } = toKnownFields(value, name, MESH_KEYS);
  const count = putPoints(shape, vertices, `${name} vertices`);
  if (indices !== undefined) {
    const list = inThrees(items(indices, `${name} indices`, INDICES), `${name} indices`);
    putWord(shape + Shape.indices, list.address);
    putWord(shape + Shape.indexCount, list.length);
  } else if (count % 3 !== 0) {
    throw new RangeError(`${name} vertices without indices must come in threes, but are ${count}`);
  }
}

function putHeightField(shape: number, value: unknown, name: string): void {
  const { rows, columns, heights, size } = toKnownFields(value, name, FIELD_KEYS);
  COUNT.put(shape + Shape.rows, rows, `${name} rows`);
  COUNT.put(shape + Shape.columns, columns, `${name} columns`);
  VEC3.put(shape + Shape.fieldSize, size, `${name} size`);
  const { address, length } = items(heights, `${name} heights`, COORDINATES);
  if (length !== Number(rows) * Number(columns)) {
    throw refusal(`the count of ${name} heights`, `rows × columns, ${rows} × ${columns}`, length);
  }
  putWord(shape + Shape.heights, address);
  putWord(shape + Shape.count, length);
}

function putParts(shape: number, value: unknown, name: string): void {
  if (!Array.isArray(value)) throw refusal(name, "an array of parts", value);
  const count = toWhole(value.length, `the count of ${name} parts`, 1, 0xffff);
  const parts = borrow(count * Part.sizeof);
  for (let index = 0; index < count; ++index) {
    const address = parts + index * Part.sizeof;
    const partName = `${name}[${index}]`;
    const fields = toFields(value[index], partName);
    check(c.plumb_part_init(address, Part.sizeof, error));
    partFields.write(fields, partName, address, `${partName} `);
    putWord(address + Part.shape, writeShape(fields, partName, PART_KINDS, `${partName} `));
  }
  putWord(shape + Shape.parts, parts);
  putWord(shape + Shape.count, count);
}

type Kind = readonly [key: string, kind: number, put: typeof putParts];

const ROUND = [Shape.halfHeight, Shape.radius];
const ROUND_BOX = [Shape.halfExtents, Shape.halfExtents + 4, Shape.halfExtents + 8, Shape.radius];
const PART_KINDS: readonly Kind[] = [
  ["box", C.SHAPE_BOX, (shape, value, name) => VEC3.put(shape + Shape.halfExtents, value, name)],
  ["roundBox", C.SHAPE_ROUND_BOX, (...field) => putTuple(...field, ROUND_BOX)],
  ["sphere", C.SHAPE_SPHERE, (shape, value, name) => FLOAT.put(shape + Shape.radius, value, name)],
  ["capsule", C.SHAPE_CAPSULE, (...field) => putTuple(...field, ROUND)],
  ["cylinder", C.SHAPE_CYLINDER, (...field) => putTuple(...field, ROUND)],
  ["convexHull", C.SHAPE_CONVEX_HULL, putPoints],
  ["trimesh", C.SHAPE_TRIANGLE_MESH, putMesh],
  ["heightfield", C.SHAPE_HEIGHT_FIELD, putHeightField],
];
const KINDS: readonly Kind[] = [...PART_KINDS, ["compound", C.SHAPE_COMPOUND, putParts]];
const SHAPE_KEYS = KINDS.map(([key]) => key);
const partFields = compoundPart.beside(...SHAPE_KEYS);

function writeShape(fields: Fields, name: string, kinds: readonly Kind[], prefix = ""): number {
  const found = kinds.filter(([key]) => fields[key] !== undefined);
  if (found.length !== 1) {
    const wanted = kinds.map(([key]) => key).join(", ");
    const given = Object.keys(fields).join(", ") || "no key";
    throw new RangeError(`${name} must have exactly one of ${wanted}, but has ${given}`);
  }
  const [[key, kind, put]] = found;
  const shape = borrowSized(Shape.sizeof);
  putWord(shape + Shape.kind, kind);
  put(shape, fields[key], prefix + key);
  return shape;
}

/** Copies a `ShapeDesc` into borrowed memory, and returns the address of its `PlumbShape`. */
export function shapeOf(shape: unknown): number {
  return reading("shape", () =>
    writeShape(toKnownFields(shape, "shape", SHAPE_KEYS), "shape", KINDS),
  );
}

export function boxOf(halfExtents: unknown): number {
  const shape = borrowSized(Shape.sizeof);
  putWord(shape + Shape.kind, C.SHAPE_BOX);
  VEC3.put(shape + Shape.halfExtents, halfExtents, "halfExtents");
  return shape;
}
