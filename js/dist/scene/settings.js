import { toBoolean, toFinite, toFunction, toVector, toWhole } from "../engine/arguments.js";
import { toKnownFields } from "../engine/keys.js";
import * as codec from "../engine/struct.js";
import { r } from "./link.js";
export const engineSettings = new codec.Struct({
    size: 48,
    init: (...call) => r.plumb_runner_settings_init(...call),
    fields: {
        fixedClock: [4, codec.BOOLEAN],
        fixedRate: [8, codec.COUNT],
        maxStepsPerFrame: [12, codec.COUNT],
        "2d": [16, codec.BOOLEAN],
        gravity: [20, codec.VEC3],
        sleep: [32, codec.BOOLEAN],
        substepRate: [36, codec.COUNT],
        interpolate: [40, codec.BOOLEAN],
        briefContacts: [44, codec.BOOLEAN],
    },
}).beside("timeScale", "physics", "onError");
export function toTimeScale(value, name = "timeScale") {
    const scale = toFinite(value, name);
    if (scale < 0)
        throw new RangeError(`${name} must be at least 0, but is ${scale}`);
    return scale;
}
const CHECKS = {
    fixedClock: toBoolean,
    fixedRate: (value, name) => toWhole(value, name, 1, 240),
    maxStepsPerFrame: (value, name) => toWhole(value, name, 1, 2147483647),
    "2d": toBoolean,
    gravity: toVector,
    sleep: toBoolean,
    substepRate: (value, name) => toWhole(value, name, 1, 15360),
    interpolate: toBoolean,
    briefContacts: toBoolean,
    timeScale: toTimeScale,
    physics: toBoolean,
    onError: toFunction,
};
export function checkedSettings(settings) {
    const fields = toKnownFields(settings, "settings", Object.keys(CHECKS));
    const given = Object.entries(CHECKS).filter(([key]) => fields[key] !== undefined);
    return Object.fromEntries(given.map(([key, check]) => [key, check(fields[key], key)]));
}
