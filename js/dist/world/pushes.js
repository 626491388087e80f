import { option, toBoolean } from "../engine/arguments.js";
import { checkOptions, keysOf } from "../engine/keys.js";
const PUSH_KEYS = keysOf({ wake: 0 });
export function pointAndOptions(point, options) {
    const isObject = typeof point === "object" && point !== null;
    const areOptions = isObject && !("length" in point) && !("x" in point);
    return areOptions && options === undefined ? [undefined, point] : [point, options];
}
export function pushWith(kind, options) {
    checkOptions(options, PUSH_KEYS);
    return toBoolean(option(options, "wake", true), "wake") ? kind : kind | 256;
}
