// The last arguments of a force or an impulse, for a world and for a script alike.

import type { PushOptions } from "../bodies.js";
import { C } from "../engine/abi.js";
import { option, toBoolean } from "../engine/arguments.js";
import { checkOptions, keysOf } from "../engine/keys.js";

const PUSH_KEYS = keysOf<PushOptions>({ wake: 0 });

/** The options come last, so they may stand where the point would. */
export function pointAndOptions(point: unknown, options: unknown): [unknown, unknown] {
  const isObject = typeof point === "object" && point !== null;
  const areOptions = isObject && !("length" in point) && !("x" in point);
  return areOptions && options === undefined ? [undefined, point] : [point, options];
}

/** One of `PLUMB_PUSH_`, with the flag that the options ask for. */
export function pushWith(kind: C, options: unknown): number {
  checkOptions(options, PUSH_KEYS);
  return toBoolean(option(options, "wake", true), "wake") ? kind : kind | C.PUSH_WITHOUT_WAKING;
}
