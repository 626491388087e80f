import { textIn } from "./text.js";
export let c;
let own;
export let u8;
export let u32;
export let f32;
export let f64;
export let error = 0;
export let out = 0;
export const guard = { reading: "" };
const SCRATCH_SIZE = 1 << 16;
let scratchStart = 0;
let scratchNext = 0;
let scratchEnd = 0;
const borrowed = [];
let newest;
export let current;
export function isLoaded() {
    return newest !== undefined;
}
export function adopt(exports) {
    exports._initialize();
    const [error, out, scratch] = [256, 32, SCRATCH_SIZE].map((size) => exports.plumb_allocate(size));
    c = c === undefined ? exports : forwarding(exports);
    newest = { exports, error, out, scratch };
}
function forwarding(exports) {
    const forward = (name) => (...words) => own[name](...words);
    const functions = Object.keys(exports).map((name) => [name, forward(name)]);
    return Object.fromEntries(functions);
}
function renewViews() {
    const { buffer } = own.memory;
    u8 = new Uint8Array(buffer);
    u32 = new Uint32Array(buffer);
    f32 = new Float32Array(buffer);
    f64 = new Float64Array(buffer);
}
export function loaded(caller) {
    if (newest === undefined) {
        throw new Error(`${caller} needs the WebAssembly, which is not loaded: await initSim() first`);
    }
    return newest.exports;
}
export function begin(instance = newest) {
    if (guard.reading !== "") {
        throw new RangeError(`${guard.reading} must not call the physics while it is being read`);
    }
    while (borrowed.length > 0)
        c.plumb_free(borrowed.pop() ?? 0);
    if (instance !== current && instance !== undefined) {
        current = instance;
        ({ exports: own, error, out, scratch: scratchStart } = instance);
        renewViews();
    }
    scratchEnd = scratchStart + SCRATCH_SIZE;
    scratchNext = scratchStart;
}
export function borrow(size) {
    if (size <= scratchEnd - scratchNext) {
        const address = scratchNext;
        scratchNext += (size + 7) & ~7;
        return address;
    }
    if (size < SCRATCH_SIZE / 64) {
        scratchNext = borrow(SCRATCH_SIZE + 1);
        scratchEnd = scratchNext + SCRATCH_SIZE;
        return borrow(size);
    }
    const address = size < 2 ** 32 ? c.plumb_allocate(size) >>> 0 : 0;
    if (u8.length === 0)
        renewViews();
    if (address === 0)
        throw new RangeError(`out of memory: no room for ${size} bytes`);
    borrowed.push(address);
    return address;
}
export function borrowSized(size) {
    const address = borrow(size);
    u8.fill(0, address, address + size);
    u32[address >>> 2] = size;
    return address;
}
export function check(status, rename) {
    if (u8.length === 0)
        renewViews();
    if (status === 0)
        return;
    const spelt = inJavaScriptTerms(textAt(error + 4));
    const message = rename?.(spelt) ?? spelt;
    throw status === 2 ? new Error(message) : new RangeError(message);
}
export function word(status, rename) {
    check(status, rename);
    return u32[out >>> 2];
}
export function list(itemSize, ask) {
    const capacity = Math.floor((scratchEnd - scratchNext) / itemSize);
    const count = word(ask(scratchNext, capacity));
    const items = borrow(count * itemSize);
    if (count > capacity)
        check(ask(items, count));
    return items;
}
export function textAt(address, end) {
    return textIn(u8, address, end);
}
export function inJavaScriptTerms(message) {
    return message
        .replace("compound parts[", "compound[")
        .replace("round box", "roundBox")
        .replace("box half_extents", "box")
        .replace("convex hull", "convexHull")
        .replace("shape indices", "trimesh indices")
        .replace("shape field_size", "heightfield size")
        .replace(/shape (?=rows|triangle count)/, "heightfield ")
        .replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
}
