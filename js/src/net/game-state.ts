// How a game's saved state travels, unless the game says otherwise.

import { kindOf } from "../engine/arguments.js";
import { decode, utf8 } from "../engine/text.js";

/** Bytes as they are, and anything else as JSON in UTF-8. */
export function encodeState(state: unknown): Uint8Array {
  if (kindOf(state) === "Uint8Array") return state as Uint8Array;
  return utf8(state === undefined ? "" : exactJson(state, "state"));
}

/** `example` is a state of this peer's own, which tells the two forms apart. */
export function decodeState(bytes: Uint8Array, example: unknown): unknown {
  if (kindOf(example) === "Uint8Array") return bytes;
  if (bytes.length === 0) return undefined;
  return JSON.parse(decode(bytes));
}

/** `JSON.stringify` changes −0, infinities and maps without a word, and a client would desync. */
function exactJson(value: unknown, path: string): string {
  const kind = kindOf(value);
  if (Object.is(value, -0)) return "-0";
  if (value === Infinity || value === -Infinity) return value > 0 ? "1e999" : "-1e999";
  if (Number.isFinite(value) || ["String", "Boolean", "Null"].includes(kind)) {
    return JSON.stringify(value);
  }
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => exactJson(item, `${path}[${index}]`))}]`;
  }
  if (kind === "Object") {
    const fields = Object.entries(value as object).filter(([, field]) => field !== undefined);
    return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${exactJson(field, `${path}.${key}`)}`)}}`;
  }
  const what = kind === "Number" || kind === "Undefined" ? `${value}` : `a ${kind}`;
  throw new RangeError(`${path} is ${what}, which JSON loses: give encodeGame and decodeGame`);
}
