// Components reach the engine as JSON, so that the readers of scene files are their only judge.

import { isList } from "../engine/arguments.js";

/** Each number is a 0 in the text, so that a large mesh need not be printed and parsed. */
export interface Json {
  readonly text: string;
  readonly numbers: readonly number[];
}

/** A scene file's 256 levels of children take two each. */
const DEEPEST = 1024;

function write(value: unknown, numbers: number[], depth: number): string {
  if (depth > DEEPEST) throw new RangeError("a value holds itself, or is nested too deep");
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "number" && Number.isFinite(value)) {
    numbers.push(value);
    return "0";
  }
  // The reader refuses a NaN or the like at its place.
  if (typeof value !== "object" || value === null) {
    return typeof value === "number" || typeof value === "boolean" || !value
      ? String(value)
      : typeof value;
  }
  if ("toArray" in value && typeof value.toArray === "function") {
    return write(value.toArray(), numbers, depth + 1);
  }
  if (isList(value) && value.length > 16 && Array.prototype.every.call(value, Number.isFinite)) {
    for (let index = 0; index < value.length; ++index) numbers.push(value[index] as number);
    return `[${"0,".repeat(value.length - 1)}0]`;
  }
  if (isList(value)) return `[${Array.from(value, (item) => write(item, numbers, depth + 1))}]`;
  const members = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${members.map(([key, item]) => `${JSON.stringify(key)}:${write(item, numbers, depth + 1)}`)}}`;
}

/** Typed arrays, and vectors that have a `toArray`, become lists. */
export function toJson(value: unknown): Json {
  const numbers: number[] = [];
  return { text: write(value, numbers, 0), numbers };
}

/** With the numbers in their places. */
export function spelledOut({ text, numbers }: Json): string {
  let next = 0;
  return text.replace(/"(?:[^"\\]|\\.)*"|0/g, (token) => {
    if (token !== "0") return token;
    const number = numbers[next++];
    return Object.is(number, -0) ? "-0.0" : String(number);
  });
}
