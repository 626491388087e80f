import { cString, reading, toFields } from "./arguments.js";
import { begin, c, current, error, isLoaded, out, word } from "./instance.js";
function likelyMeant(key, known) {
    if (!isLoaded())
        return undefined;
    reading("", () => begin(current));
    return known[word(c.plumb_likely_meant(cString(key), cString(known.join(" ")), out, error))];
}
export function unknownKey(name, key, known) {
    const shown = key.slice(0, 60);
    const meant = likelyMeant(shown, known);
    const advice = meant ? `Did you mean "${meant}"?` : `Its keys are ${known.join(", ")}`;
    return new RangeError(`${name} has no key ${JSON.stringify(shown)}. ${advice}`);
}
export function toKnownFields(value, name, known) {
    const fields = toFields(value, name);
    for (const key in fields) {
        if (known.includes(key) || reading(key, () => fields[key]) === undefined)
            continue;
        throw unknownKey(name, key, known);
    }
    return fields;
}
export function checkOptions(options, known) {
    if (options !== undefined)
        toKnownFields(options, "options", known);
}
export function keysOf(keys) {
    return Object.keys(keys);
}
