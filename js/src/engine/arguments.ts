// JavaScript's values on their way into the engine. Only their types are checked here: whether a
// number is in range is for the engine to say.

import type { NewVec3 } from "../values.js";
import { borrow, f32, f64, guard, u8, u32 } from "./instance.js";
import { utf8 } from "./text.js";

export type Fields = Readonly<Record<string, unknown>>;

/** Runs none of the value's own code. */
function describe(value: unknown): string {
  switch (typeof value) {
    case "string":
      return JSON.stringify(value.slice(0, 40));
    case "object":
      return value === null ? "null" : isList(value) ? "a list" : "an object";
    case "bigint":
    case "function":
    case "symbol":
      return `a ${typeof value}`;
    default:
      return String(value);
  }
}

export function refusal(name: string, wanted: string, value: unknown): RangeError {
  return new RangeError(`${name} must be ${wanted}, but is ${describe(value)}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Such as "Uint8Array" or "Promise". Unlike `instanceof`, it holds for a value of another realm. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function toFields(value: unknown, name: string): Fields {
  if (typeof value !== "object" || value === null || isList(value)) {
    throw refusal(name, "an object", value);
  }
  return value as Fields;
}

export function toNumber(value: unknown, name: string): number {
  if (typeof value !== "number") throw refusal(name, "a number", value);
  return value;
}

export function toFinite(value: unknown, name: string): number {
  if (!Number.isFinite(value)) throw refusal(name, "a finite number", value);
  return value as number;
}

export function toBoolean(value: unknown, name: string): boolean {
  if (typeof value !== "boolean") throw refusal(name, "true or false", value);
  return value;
}

/** A boolean as C takes it. */
export function toSwitch(value: unknown, name: string): number {
  return Number(toBoolean(value, name));
}

export function toFunction<Value>(value: Value, name: string): Value {
  if (typeof value !== "function") throw refusal(name, "a function", value);
  return value;
}

export function toWhole(value: unknown, name: string, least: number, most: number): number {
  if (typeof value !== "number" || !Number.isInteger(value)) {
    throw refusal(name, "a whole number", value);
  }
  if (value < least) throw refusal(name, `at least ${least}`, value);
  if (value > most) throw refusal(name, `at most ${most}`, value);
  return value;
}

/** Scene files and the runner take layers by name, so a name is the likely mistake here. */
function toLayerBits(value: unknown, name: string, least: number): number {
  if (typeof value !== "number") throw refusal(name, "a number from Layer or layerMask", value);
  return toWhole(value, name, least, 0xffff);
}

export function toLayer(value: unknown, name: string): number {
  return toLayerBits(value, name, 1);
}

/** `~Layer.Player` is negative, and means all the others. */
const LEAST_MASK = ~0xffff;

export function toMask(value: unknown, name: string): number {
  return toLayerBits(value, name, LEAST_MASK) & 0xffff;
}

/** Whether `toMask` takes it. */
export function isMask(value: unknown): value is number {
  return (
    typeof value === "number" && Number.isInteger(value) && value >= LEAST_MASK && value <= 0xffff
  );
}

/** The id of what must exist. WebAssembly would take 1.5, or 2³² + 1, for 1. */
export function toId(value: unknown, name = "id", kind = "body"): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  const { message } = refusal(name, "a whole number from 1", value);
  throw new RangeError(`${message}: there is no ${kind} ${describe(value)}`);
}

/** The id of what need not exist. A number that cannot be an id becomes 0, which nothing has. */
export function toAnyId(value: unknown, name = "id"): number {
  const number = toNumber(value, name);
  return number >>> 0 === number ? number : 0;
}

function notOneOf(name: string, names: readonly string[], value: unknown): RangeError {
  return refusal(name, `one of "${names.join('", "')}"`, value);
}

/** The value's place among `names`. */
export function toIndexIn(value: unknown, name: string, names: readonly string[]): number {
  const index = names.indexOf(value as string);
  if (index < 0) throw notOneOf(name, names, value);
  return index;
}

export function toChoice(value: unknown, name: string, choices: Record<string, number>): number {
  if (typeof value === "string" && Object.hasOwn(choices, value)) return choices[value];
  throw notOneOf(name, Object.keys(choices), value);
}

/** Runs `read`, which may run the caller's getters. */
export function reading<Result>(name: string, read: () => Result): Result {
  const outer = guard.reading;
  guard.reading = name;
  try {
    return read();
  } finally {
    guard.reading = outer;
  }
}

/** One field of an options object, which may itself be left out. */
export function option(options: unknown, name: string, otherwise?: unknown): unknown {
  if (options === undefined) return otherwise;
  const value = reading(name, () => toFields(options, "options")[name]);
  return value === undefined ? otherwise : value;
}

/** Refuses what is neither a list nor `{x, y, z}`, or with a `length` of 4, `{x, y, z, w}`. */
export function toComponents(value: unknown, name: string, length: number): ArrayLike<unknown> {
  if (typeof value !== "object" || value === null || isList(value) || !("x" in value)) {
    return toTuple(value, name, length, "numbers");
  }
  const { x, y, z, w } = value as Fields;
  const parts = [toNumber(x, `${name}.x`), toNumber(y, `${name}.y`), toNumber(z, `${name}.z`)];
  if (length === 4) parts.push(toNumber(w, `${name}.w`));
  return parts;
}

/** A copy, for a vector that JavaScript keeps or uses itself. */
export function toVector(value: unknown, name: string): NewVec3 {
  const parts = reading(name, () => Array.from(toComponents(value, name, 3)));
  return parts.map((part, axis) => toFinite(part, `${name}[${axis}]`)) as NewVec3;
}

export function toTuple(value: unknown, name: string, length: number, of: string) {
  if (!isList(value)) throw refusal(name, `a list of ${length} ${of}`, value);
  if (value.length !== length) {
    throw new RangeError(`${name} must be a list of ${length} ${of}, but has ${value.length}`);
  }
  return value;
}

function putNumbers(
  into: Float32Array | Float64Array,
  first: number,
  value: unknown,
  name: string,
  length: number,
): void {
  const outer = guard.reading;
  guard.reading = name; // As `reading`, without a closure for each vector.
  try {
    const numbers =
      length < 3 ? toTuple(value, name, length, "numbers") : toComponents(value, name, length);
    for (let index = 0; index < length; ++index) {
      const number = numbers[index];
      if (typeof number !== "number") throw refusal(`${name}[${index}]`, "a number", number);
      into[first + index] = number;
    }
  } finally {
    guard.reading = outer;
  }
}

export function putFloats(address: number, value: unknown, name: string, length: number): void {
  putNumbers(f32, address >>> 2, value, name, length);
}

export function putPosition(address: number, value: unknown, name: string): void {
  putNumbers(f64, address >>> 3, value, name, 3);
}

// Each of the rest copies a value into borrowed memory, and returns its address.

export function floats(value: unknown, name: string, length: number): number {
  const address = borrow(4 * length);
  putFloats(address, value, name, length);
  return address;
}

export function vec3(value: unknown, name: string): number {
  return floats(value, name, 3);
}

export function worldPoint(value: unknown, name: string): number {
  const address = borrow(3 * 8);
  putPosition(address, value, name);
  return address;
}

/** A null pointer if the value is left out. */
export function optionalFloats(value: unknown, name: string, length: number): number {
  return value === undefined ? 0 : floats(value, name, length);
}

/** What a list of any length may hold. */
interface Items {
  wanted: string;
  accepts(item: unknown): boolean;
  put(index: number, item: number): void;
}

export const COORDINATES: Items = {
  wanted: "a finite number that a float can hold",
  accepts: (item) => typeof item === "number" && Number.isFinite(Math.fround(item)),
  put(index, item) {
    f32[index] = item;
  },
};

export const INDICES: Items = {
  wanted: "a whole number from 0",
  accepts: (item) => typeof item === "number" && item >>> 0 === item,
  put(index, item) {
    u32[index] = item;
  },
};

export const SMALL_INDICES: Items = {
  ...INDICES,
  wanted: "a whole number from 0 to 255",
  accepts: (item) => typeof item === "number" && (item & 0xff) === item,
};

export const IDS: Items = { ...INDICES, wanted: "a whole number from 1" };

export const ANY_IDS: Items = {
  wanted: "a number",
  accepts: (item) => typeof item === "number",
  put(index, item) {
    u32[index] = toAnyId(item);
  },
};

export interface Span {
  address: number;
  length: number;
}

/** The list is checked first, so that a huge empty one takes no memory. */
export function items(value: unknown, name: string, kind: Items): Span {
  return reading(name, () => {
    if (!isList(value)) throw refusal(name, "an array or a typed array", value);
    const length = toWhole(value.length, `${name} length`, 0, 2 ** 32);
    for (let index = 0; index < length; ++index) {
      if (!kind.accepts(value[index]))
        throw refusal(`${name}[${index}]`, kind.wanted, value[index]);
    }
    const address = borrow(4 * length);
    for (let index = 0; index < length; ++index) {
      kind.put((address >>> 2) + index, value[index] as number);
    }
    return { address, length };
  });
}

export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  return kindOf(value).endsWith("ArrayBuffer") ? new Uint8Array(value as ArrayBuffer) : undefined;
}

export function bytes(value: unknown, name: string): Span {
  const given = reading(name, () => asBytes(value));
  if (!given) throw refusal(name, "a Uint8Array or an ArrayBuffer", value);
  const address = borrow(given.length);
  u8.set(given, address);
  return { address, length: given.length };
}

/** Ended with a 0. */
export function cString(text: string): number {
  return bytes(utf8(`${text}\0`), "text").address;
}
