import { COORDINATES, INDICES, items, putFloats, reading, refusal, SMALL_INDICES, toFields, toTuple, toWhole, vec3, } from "../engine/arguments.js";
import { borrow, borrowSized, c, check, error, f32, out, u8, u32 } from "../engine/instance.js";
import { keysOf, toKnownFields } from "../engine/keys.js";
import { colliderChange, compoundPart, materialChange } from "../engine/records.js";
import { COUNT, FLOAT, VEC3 } from "../engine/struct.js";
import { CookedShape } from "./cooked-shape.js";
function putWord(address, value) {
    u32[address >>> 2] = value;
}
function putTuple(shape, value, name, offsets) {
    putFloats(out, toTuple(value, name, offsets.length, "numbers"), name, offsets.length);
    for (const [index, offset] of offsets.entries()) {
        f32[(shape + offset) >>> 2] = f32[(out >>> 2) + index];
    }
}
function inThrees(list, name) {
    if (list.length > 0 && list.length % 3 === 0)
        return list;
    throw new RangeError(`${name} must have a multiple of 3 numbers, but has ${list.length}`);
}
function putPoints(shape, value, name) {
    const { address, length } = inThrees(items(value, name, COORDINATES), name);
    putWord(shape + 32, address);
    putWord(shape + 28, length / 3);
    return length / 3;
}
const MATERIAL_KEYS = { materials: 0, materialIndices: 0 };
const MESH_KEYS = keysOf({ vertices: 0, indices: 0, ...MATERIAL_KEYS });
const FIELD_KEYS = keysOf({
    rows: 0,
    columns: 0,
    heights: 0,
    size: 0,
    holes: 0,
    ...MATERIAL_KEYS,
});
function putMaterials(shape, { materials, materialIndices }, name) {
    if (materials !== undefined) {
        if (!Array.isArray(materials))
            throw refusal(`${name} materials`, "an array", materials);
        const count = toWhole(materials.length, `the count of ${name} materials`, 1, 256);
        const first = borrow(count * 44);
        u8.fill(0, first, first + count * 44);
        for (let index = 0; index < count; ++index) {
            const [address, itemName] = [first + index * 44, `${name} materials[${index}]`];
            putWord(address, 44);
            materialChange.write(materials[index], itemName, address, `${itemName} `);
        }
        putWord(shape + 88, first);
        putWord(shape + 72, count);
    }
    if (materialIndices === undefined)
        return;
    const { address, length } = items(materialIndices, `${name} materialIndices`, SMALL_INDICES);
    u8.set(u32.subarray(address >>> 2, (address >>> 2) + length), address);
    putWord(shape + 92, address);
    putWord(shape + 76, length);
}
function putMesh(shape, value, name) {
    const fields = toKnownFields(value, name, MESH_KEYS);
    const { vertices, indices } = fields;
    putMaterials(shape, fields, name);
    const count = putPoints(shape, vertices, `${name} vertices`);
    if (indices !== undefined) {
        const list = inThrees(items(indices, `${name} indices`, INDICES), `${name} indices`);
        putWord(shape + 40, list.address);
        putWord(shape + 48, list.length);
    }
    else if (count % 3 !== 0) {
        throw new RangeError(`${name} vertices without indices must come in threes, but are ${count}`);
    }
}
function putHeightField(shape, value, name) {
    const fields = toKnownFields(value, name, FIELD_KEYS);
    const { rows, columns, heights, size, holes = [] } = fields;
    putMaterials(shape, fields, name);
    const cells = items(holes, `${name} holes`, INDICES);
    putWord(shape + 96, cells.address);
    putWord(shape + 80, cells.length);
    COUNT.put(shape + 52, rows, `${name} rows`);
    COUNT.put(shape + 56, columns, `${name} columns`);
    VEC3.put(shape + 60, size, `${name} size`);
    const { address, length } = items(heights, `${name} heights`, COORDINATES);
    if (length !== Number(rows) * Number(columns)) {
        throw refusal(`the count of ${name} heights`, `rows × columns, ${rows} × ${columns}`, length);
    }
    putWord(shape + 44, address);
    putWord(shape + 28, length);
}
function putCooked(shape, value, name) {
    putWord(shape + 100, CookedShape.addressOf(value, name));
}
function putPart(address, value, name) {
    const fields = toFields(value, name);
    check(c.plumb_part_init(address, 96, error));
    partFields.write(fields, name, address, `${name} `);
    putWord(address + 16, writeShape(fields, name, PART_KINDS, `${name} `));
    return address;
}
function putParts(shape, value, name) {
    if (!Array.isArray(value))
        throw refusal(name, "an array of parts", value);
    const count = toWhole(value.length, `the count of ${name} parts`, 0, 0xffff);
    if (count === 0)
        putWord(shape + 4, 11);
    const parts = borrow(count * 96);
    for (let index = 0; index < count; ++index) {
        putPart(parts + index * 96, value[index], `${name}[${index}]`);
    }
    putWord(shape + 36, parts);
    putWord(shape + 28, count);
}
const ROUND = [24, 20];
const ROUND_BOX = [8, 8 + 4, 8 + 8, 20];
const PART_KINDS = [
    ["box", 0, (shape, value, name) => VEC3.put(shape + 8, value, name)],
    ["roundBox", 5, (...field) => putTuple(...field, ROUND_BOX)],
    ["sphere", 1, (shape, value, name) => FLOAT.put(shape + 20, value, name)],
    ["capsule", 2, (...field) => putTuple(...field, ROUND)],
    ["cylinder", 6, (...field) => putTuple(...field, ROUND)],
    ["cone", 9, (...field) => putTuple(...field, ROUND)],
    ["convexHull", 3, putPoints],
    ["trimesh", 7, putMesh],
    ["heightfield", 8, putHeightField],
    ["cooked", 10, putCooked],
];
const KINDS = [...PART_KINDS, ["compound", 4, putParts]];
const SHAPE_KEYS = [...KINDS.map(([key]) => key), "scale"];
const partFields = compoundPart.beside(...SHAPE_KEYS);
const changeFields = colliderChange.beside(...SHAPE_KEYS);
function writeShape(fields, name, kinds, prefix = "") {
    const found = kinds.filter(([key]) => fields[key] !== undefined);
    if (found.length !== 1) {
        const wanted = kinds.map(([key]) => key).join(", ");
        const given = Object.keys(fields).join(", ") || "no key";
        throw new RangeError(`${name} must have exactly one of ${wanted}, but has ${given}`);
    }
    const [[key, kind, put]] = found;
    const shape = borrowSized(108);
    putWord(shape + 4, kind);
    put(shape, fields[key], prefix + key);
    const { scale } = fields;
    if (scale === undefined)
        return shape;
    if (key !== "cooked")
        throw new RangeError(`${name} has a scale, which only a cooked shape takes`);
    const factors = typeof scale === "number" ? [scale, scale, scale] : scale;
    putWord(shape + 104, vec3(factors, `${prefix}scale`));
    return shape;
}
export function shapeOf(shape) {
    return reading("shape", () => writeShape(toKnownFields(shape, "shape", SHAPE_KEYS), "shape", KINDS));
}
export function partOf(part) {
    return reading("part", () => putPart(borrow(96), part, "part"));
}
export function colliderChangeOf(change) {
    return reading("change", () => {
        const fields = toFields(change, "change");
        const address = changeFields.write(fields, "change");
        if (SHAPE_KEYS.some((key) => fields[key] !== undefined)) {
            putWord(address + 16, writeShape(fields, "change", PART_KINDS));
        }
        return address;
    });
}
export function boxOf(halfExtents) {
    const shape = borrowSized(108);
    putWord(shape + 4, 0);
    VEC3.put(shape + 8, halfExtents, "halfExtents");
    return shape;
}
