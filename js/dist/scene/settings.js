import { toBoolean, toFields, toFinite, toFunction, toWhole } from "../engine/arguments.js";
import { BOOLEAN, COUNT, Struct, VEC3 } from "../engine/struct.js";
import { toVector } from "./forms.js";
import { r } from "./link.js";
export const engineSettings = new Struct({
    size: 48,
    init: (...call) => r.plumb_runner_settings_init(...call),
    fields: {
        fixedClock: [4, BOOLEAN],
        fixedRate: [8, COUNT],
        maxStepsPerFrame: [12, COUNT],
        "2d": [16, BOOLEAN],
        gravity: [20, VEC3],
        sleep: [32, BOOLEAN],
        substepRate: [36, COUNT],
        interpolate: [40, BOOLEAN],
        briefContacts: [44, BOOLEAN],
    },
});
export function toTimeScale(value, name = "timeScale") {
    const scale = toFinite(value, name);
    if (scale < 0)
        throw new RangeError(`${name} must be at least 0, but is ${scale}`);
    return scale;
}
const toCount = (value, name) => toWhole(value, name, 1, 2 ** 31 - 1);
const CHECKS = {
    fixedClock: toBoolean,
    fixedRate: (value, name) => toWhole(value, name, 1, 240),
    maxStepsPerFrame: toCount,
    "2d": toBoolean,
    gravity: toVector,
    sleep: toBoolean,
    substepRate: toCount,
    timeScale: toTimeScale,
    interpolate: toBoolean,
    briefContacts: toBoolean,
    physics: toBoolean,
    onError: toFunction,
};
export function checkKeys(fields, name, known) {
    for (const key of Object.keys(fields)) {
        if (known.includes(key))
            continue;
        throw new RangeError(`${name} has no key "${key}". Its keys are ${known.join(", ")}`);
    }
}
export function checkedSettings(settings) {
    const fields = toFields(settings, "settings");
    checkKeys(fields, "settings", Object.keys(CHECKS));
    const given = Object.entries(CHECKS).filter(([key]) => fields[key] !== undefined);
    return Object.fromEntries(given.map(([key, check]) => [key, check(fields[key], key)]));
}
