import { f32, f64, out, u32 } from "./instance.js";
export function wordAt(address) {
    return u32[address >>> 2];
}
export function floatAt(address) {
    return f32[address >>> 2];
}
export function countAt(address) {
    return wordAt(address) + 2 ** 32 * wordAt(address + 4);
}
export function vec3At(address) {
    const index = address >>> 2;
    return [f32[index], f32[index + 1], f32[index + 2]];
}
export function positionAt(address, doubles = f64) {
    const index = address >>> 3;
    return [doubles[index], doubles[index + 1], doubles[index + 2]];
}
export function quatAt(address) {
    const index = address >>> 2;
    return [f32[index], f32[index + 1], f32[index + 2], f32[index + 3]];
}
export function plainVec3At(address, floats = f32) {
    const index = address >>> 2;
    return [floats[index] + 0, floats[index + 1] + 0, floats[index + 2] + 0];
}
export function asWritten(float) {
    for (let digits = 1; digits < 9; ++digits) {
        const decimal = Number(float.toPrecision(digits));
        if (Math.fround(decimal) === float)
            return decimal;
    }
    return float;
}
export function itemsAt(address, itemSize, read, count = wordAt(out)) {
    const items = [];
    for (let index = 0; index < count; ++index)
        items.push(read(address + index * itemSize));
    return items;
}
