import { COORDINATES, INDICES, items, putFloats, reading, refusal, toFields, toWhole, } from "../engine/arguments.js";
import { borrow, borrowSized, c, check, error, f32, out, u32 } from "../engine/instance.js";
import { compoundPart } from "../engine/records.js";
import { COUNT, FLOAT, VEC3 } from "../engine/struct.js";
function putWord(address, value) {
    u32[address >>> 2] = value;
}
function putTuple(shape, value, name, offsets) {
    putFloats(out, value, name, offsets.length);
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
function putMesh(shape, value, name) {
    const { vertices, indices } = toFields(value, name);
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
    const { rows, columns, heights, size } = toFields(value, name);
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
function putParts(shape, value, name) {
    if (!Array.isArray(value))
        throw refusal(name, "an array of parts", value);
    const count = toWhole(value.length, `the count of ${name} parts`, 1, 0xffff);
    const parts = borrow(count * 84);
    for (let index = 0; index < count; ++index) {
        const address = parts + index * 84;
        const partName = `${name}[${index}]`;
        const fields = toFields(value[index], partName);
        check(c.plumb_part_init(address, 84, error));
        compoundPart.write(fields, partName, address, `${partName} `);
        putWord(address + 8, writeShape(fields, partName, PART_KINDS, `${partName} `));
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
    ["convexHull", 3, putPoints],
    ["trimesh", 7, putMesh],
    ["heightfield", 8, putHeightField],
];
const KINDS = [...PART_KINDS, ["compound", 4, putParts]];
function writeShape(fields, name, kinds, prefix = "") {
    const found = kinds.filter(([key]) => fields[key] !== undefined);
    if (found.length !== 1) {
        const wanted = kinds.map(([key]) => key).join(", ");
        const given = Object.keys(fields).join(", ") || "no key";
        throw new RangeError(`${name} must have exactly one of ${wanted}, but has ${given}`);
    }
    const [[key, kind, put]] = found;
    const shape = borrowSized(72);
    putWord(shape + 4, kind);
    put(shape, fields[key], prefix + key);
    return shape;
}
export function shapeOf(shape) {
    return reading("shape", () => writeShape(toFields(shape, "shape"), "shape", KINDS));
}
export function boxOf(halfExtents) {
    const shape = borrowSized(72);
    putWord(shape + 4, 0);
    VEC3.put(shape + 8, halfExtents, "halfExtents");
    return shape;
}
