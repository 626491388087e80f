// The instance of the WebAssembly that a call is on, and its memory.
//
// There is one, unless the runner is first imported after `initSim` has loaded the core. Then the
// runner's instance makes all new worlds, and the older ones stay where they are.

import { C, type Exports, PlumbError } from "./abi.js";
import { textIn } from "./text.js";

export let c: Exports;
/** Those of the current instance. */
let own: Exports;

// A call may grow the memory, which detaches these. `check` and `borrow` renew them.
export let u8: Uint8Array;
export let u32: Uint32Array;
export let f32: Float32Array;
export let f64: Float64Array;

/** The address of the `PlumbError` that every call is given. */
export let error = 0;
/** The address of eight words, for a call's small outputs. */
export let out = 0;

/**
 * The name of the argument that is being read, or "". Reading can run the caller's getters, and a
 * call from one of those would overwrite the arguments so far, or free the world under them.
 */
export const guard = { reading: "" };

const SCRATCH_SIZE = 1 << 16;
let scratchStart = 0;
let scratchNext = 0;
let scratchEnd = 0;
/** What did not fit in the scratch block. */
const borrowed: number[] = [];

export interface Instance {
  readonly exports: Exports;
  readonly error: number;
  readonly out: number;
  readonly scratch: number;
}

/** Where new worlds are made. */
let newest: Instance | undefined;
/** Where the latest call began. */
export let current: Instance | undefined;

export function isLoaded(): boolean {
  return newest !== undefined;
}

export function adopt(exports: Exports): void {
  exports._initialize();
  const [error, out, scratch] = [PlumbError.sizeof, 32, SCRATCH_SIZE].map((size) =>
    exports.plumb_allocate(size),
  );
  c = c === undefined ? exports : forwarding(exports);
  newest = { exports, error, out, scratch };
}

/** `c.f(world.enter())` looks `f` up before the call begins, so with two instances `f` must choose. */
function forwarding(exports: Exports): Exports {
  type Functions = Record<string, (...words: number[]) => number>;
  const forward =
    (name: string) =>
    (...words: number[]) =>
      (own as unknown as Functions)[name](...words);
  const functions = Object.keys(exports).map((name) => [name, forward(name)]);
  return Object.fromEntries(functions);
}

function renewViews(): void {
  const { buffer } = own.memory;
  u8 = new Uint8Array(buffer);
  u32 = new Uint32Array(buffer);
  f32 = new Float32Array(buffer);
  f64 = new Float64Array(buffer);
}

export function loaded(caller: string): Exports {
  if (newest === undefined) {
    throw new Error(`${caller} needs the WebAssembly, which is not loaded: await initSim() first`);
  }
  return newest.exports;
}

/** Starts a call. What the last one borrowed is taken back. */
export function begin(instance = newest): void {
  if (guard.reading !== "") {
    throw new RangeError(`${guard.reading} must not call the physics while it is being read`);
  }
  while (borrowed.length > 0) c.plumb_free(borrowed.pop() ?? 0);
  if (instance !== current && instance !== undefined) {
    current = instance;
    ({ exports: own, error, out, scratch: scratchStart } = instance);
    renewViews();
  }
  scratchEnd = scratchStart + SCRATCH_SIZE;
  scratchNext = scratchStart;
}

/** Memory that lasts until the next call begins. It may hold anything. */
export function borrow(size: number): number {
  if (size <= scratchEnd - scratchNext) {
    const address = scratchNext;
    scratchNext += (size + 7) & ~7;
    return address;
  }
  if (size < SCRATCH_SIZE / 64) {
    // Where there are many small things, more are likely to follow.
    scratchNext = borrow(SCRATCH_SIZE + 1);
    scratchEnd = scratchNext + SCRATCH_SIZE;
    return borrow(size);
  }
  const address = size < 2 ** 32 ? c.plumb_allocate(size) >>> 0 : 0;
  if (u8.length === 0) renewViews();
  if (address === 0) throw new RangeError(`out of memory: no room for ${size} bytes`);
  borrowed.push(address);
  return address;
}

/** A struct of zeros that starts with its size. */
export function borrowSized(size: number): number {
  const address = borrow(size);
  u8.fill(0, address, address + size);
  u32[address >>> 2] = size;
  return address;
}

/** Turns the engine's name for an argument, at the start of a message, into the caller's. */
export type Renaming = (message: string) => string;

/** Throws what a call's status stands for. */
export function check(status: number, rename?: Renaming): void {
  if (u8.length === 0) renewViews();
  if (status === C.OK) return;
  const spelt = inJavaScriptTerms(textAt(error + PlumbError.message));
  const message = rename?.(spelt) ?? spelt;
  throw status === C.UNKNOWN_ID ? new Error(message) : new RangeError(message);
}

/** The same, for a call that wrote a word to `out`. */
export function word(status: number, rename?: Renaming): number {
  check(status, rename);
  return u32[out >>> 2];
}

/**
 * Asks for a list, and again with more room if it did not fit. `ask` has its count written to
 * `out`, where it stays. Returns the address of the first item.
 */
export function list(itemSize: number, ask: (items: number, capacity: number) => number): number {
  const capacity = Math.floor((scratchEnd - scratchNext) / itemSize);
  const count = word(ask(scratchNext, capacity));
  const items = borrow(count * itemSize);
  if (count > capacity) check(ask(items, count));
  return items;
}

export function textAt(address: number, end?: number): string {
  return textIn(u8, address, end);
}

/** The engine names arguments as C++ and C spell them. */
export function inJavaScriptTerms(message: string): string {
  return message
    .replace("compound parts[", "compound[")
    .replace("round box", "roundBox")
    .replace("box half_extents", "box")
    .replace("convex hull", "convexHull")
    .replace("shape indices", "trimesh indices")
    .replace("shape field_size", "heightfield size")
    .replace(/shape (?=rows|triangle count)/, "heightfield ")
    .replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
