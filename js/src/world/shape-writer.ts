import {
  C,
  PlumbColliderChange as Change,
  PlumbMaterialChange as Material,
  PlumbPart as Part,
  PlumbShape as Shape,
} from "../engine/abi.js";
import {
  COORDINATES,
  type Fields,
  INDICES,
  items,
  putFloats,
  reading,
  refusal,
  SMALL_INDICES,
  type Span,
  toFields,
  toTuple,
  toWhole,
  vec3,
} from "../engine/arguments.js";
import { borrow, borrowSized, c, check, error, f32, out, u8, u32 } from "../engine/instance.js";
import { keysOf, toKnownFields } from "../engine/keys.js";
import { colliderChange, compoundPart, materialChange } from "../engine/records.js";
import { COUNT, FLOAT, VEC3 } from "../engine/struct.js";
import type { HeightField, TriangleMesh } from "../shapes.js";
import { CookedShape } from "./cooked-shape.js";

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

const MATERIAL_KEYS = { materials: 0, materialIndices: 0 } as const;
const MESH_KEYS = keysOf<TriangleMesh>({ vertices: 0, indices: 0, ...MATERIAL_KEYS });
const FIELD_KEYS = keysOf<HeightField>({
  rows: 0,
  columns: 0,
  heights: 0,
  size: 0,
  holes: 0,
  ...MATERIAL_KEYS,
});

function putMaterials(shape: number, { materials, materialIndices }: Fields, name: string): void {
  if (materials !== undefined) {
    if (!Array.isArray(materials)) throw refusal(`${name} materials`, "an array", materials);
    const count = toWhole(materials.length, `the count of ${name} materials`, 1, 256);
    const first = borrow(count * Material.sizeof);
    u8.fill(0, first, first + count * Material.sizeof);
    for (let index = 0; index < count; ++index) {
      const [address, itemName] = [first + index * Material.sizeof, `${name} materials[${index}]`];
      putWord(address, Material.sizeof);
      materialChange.write(materials[index], itemName, address, `${itemName} `);
    }
    putWord(shape + Shape.materials, first);
    putWord(shape + Shape.materialCount, count);
  }
  if (materialIndices === undefined) return;
  const { address, length } = items(materialIndices, `${name} materialIndices`, SMALL_INDICES);
  // From words to bytes, where they lie.
  u8.set(u32.subarray(address >>> 2, (address >>> 2) + length), address);
  putWord(shape + Shape.materialIndices, address);
  putWord(shape + Shape.materialIndexCount, length);
}

function putMesh(shape: number, value: unknown, name: string): void {
  const fields = toKnownFields(value, name, MESH_KEYS);
  const { vertices, indices } = fields;
  putMaterials(shape, fields, name);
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
  const fields = toKnownFields(value, name, FIELD_KEYS);
  const { rows, columns, heights, size, holes = [] } = fields;
  putMaterials(shape, fields, name);
  const cells = items(holes, `${name} holes`, INDICES);
  putWord(shape + Shape.holes, cells.address);
  putWord(shape + Shape.holeCount, cells.length);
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

function putCooked(shape: number, value: unknown, name: string): void {
  putWord(shape + Shape.cooked, CookedShape.addressOf(value, name));
}

function putPart(address: number, value: unknown, name: string): number {
  const fields = toFields(value, name);
  check(c.plumb_part_init(address, Part.sizeof, error));
  partFields.write(fields, name, address, `${name} `);
  putWord(address + Part.shape, writeShape(fields, name, PART_KINDS, `${name} `));
  return address;
}

function putParts(shape: number, value: unknown, name: string): void {
  if (!Array.isArray(value)) throw refusal(name, "an array of parts", value);
  const count = toWhole(value.length, `the count of ${name} parts`, 0, 0xffff);
  if (count === 0) putWord(shape + Shape.kind, C.SHAPE_NONE);
  const parts = borrow(count * Part.sizeof);
  for (let index = 0; index < count; ++index) {
    putPart(parts + index * Part.sizeof, value[index], `${name}[${index}]`);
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
  ["cone", C.SHAPE_CONE, (...field) => putTuple(...field, ROUND)],
  ["convexHull", C.SHAPE_CONVEX_HULL, putPoints],
  ["trimesh", C.SHAPE_TRIANGLE_MESH, putMesh],
  ["heightfield", C.SHAPE_HEIGHT_FIELD, putHeightField],
  ["cooked", C.SHAPE_COOKED, putCooked],
];
const KINDS: readonly Kind[] = [...PART_KINDS, ["compound", C.SHAPE_COMPOUND, putParts]];
const SHAPE_KEYS = [...KINDS.map(([key]) => key), "scale"];
const partFields = compoundPart.beside(...SHAPE_KEYS);
const changeFields = colliderChange.beside(...SHAPE_KEYS);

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
  const { scale } = fields;
  if (scale === undefined) return shape;
  if (key !== "cooked")
    throw new RangeError(`${name} has a scale, which only a cooked shape takes`);
  const factors = typeof scale === "number" ? [scale, scale, scale] : scale;
  putWord(shape + Shape.scale, vec3(factors, `${prefix}scale`));
  return shape;
}

/** Copies a `ShapeDesc` into borrowed memory, and returns the address of its `PlumbShape`. */
export function shapeOf(shape: unknown): number {
  return reading("shape", () =>
    writeShape(toKnownFields(shape, "shape", SHAPE_KEYS), "shape", KINDS),
  );
}

/** A `PlumbPart`. */
export function partOf(part: unknown): number {
  return reading("part", () => putPart(borrow(Part.sizeof), part, "part"));
}

/** A `PlumbColliderChange`. */
export function colliderChangeOf(change: unknown): number {
  return reading("change", () => {
    const fields = toFields(change, "change");
    const address = changeFields.write(fields, "change");
    if (SHAPE_KEYS.some((key) => fields[key] !== undefined)) {
      putWord(address + Change.shape, writeShape(fields, "change", PART_KINDS));
    }
    return address;
  });
}

export function boxOf(halfExtents: unknown): number {
  const shape = borrowSized(Shape.sizeof);
  putWord(shape + Shape.kind, C.SHAPE_BOX);
  VEC3.put(shape + Shape.halfExtents, halfExtents, "halfExtents");
  return shape;
}
