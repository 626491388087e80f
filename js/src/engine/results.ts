// The engine's values on their way out. Each is a fresh copy. Addresses are in bytes.

import type { NewQuat, NewVec3 } from "../values.js";
import { f32, f64, out, u32 } from "./instance.js";

export function wordAt(address: number): number {
  return u32[address >>> 2];
}

export function floatAt(address: number): number {
  return f32[address >>> 2];
}

/** A `uint64_t` that counts something. */
export function countAt(address: number): number {
  return wordAt(address) + 2 ** 32 * wordAt(address + 4);
}

export function vec3At(address: number): NewVec3 {
  const index = address >>> 2;
  return [f32[index], f32[index + 1], f32[index + 2]];
}

export function positionAt(address: number, doubles = f64): NewVec3 {
  const index = address >>> 3;
  return [doubles[index], doubles[index + 1], doubles[index + 2]];
}

export function quatAt(address: number): NewQuat {
  const index = address >>> 2;
  return [f32[index], f32[index + 1], f32[index + 2], f32[index + 3]];
}

/** Adding 0 turns −0 into 0, so that straight up deeply equals `[0, 1, 0]`. */
export function plainVec3At(address: number, floats = f32): NewVec3 {
  const index = address >>> 2;
  return [floats[index] + 0, floats[index + 1] + 0, floats[index + 2] + 0];
}

/** The shortest decimal that makes this float, so that a setting of 0.4 reads back as 0.4. */
export function asWritten(float: number): number {
  for (let digits = 1; digits < 9; ++digits) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return float;
}

/** Reads each of `count` items. By default, as many as `list` found. */
export function itemsAt<Item>(
  address: number,
  itemSize: number,
  read: (address: number) => Item,
  count = wordAt(out),
): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; ++index) items.push(read(address + index * itemSize));
  return items;
}
