import { option, toVector } from "../engine/arguments.js";
import { keysOf } from "../engine/keys.js";
const ZERO = [0, 0, 0];
export const ORIGIN_KEYS = keysOf({ origin: 0 });
export function originOf(options) {
    const origin = option(options, "origin");
    return origin === undefined ? ZERO : toVector(origin, "origin");
}
