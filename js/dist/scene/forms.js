import { isList, isMask, toFields, toVector, toWhole } from "../engine/arguments.js";
import { Layer, layerMask } from "../layers.js";
function isObject(value) {
    return typeof value === "object" && value !== null && !isList(value);
}
export function toColor(color) {
    let hex = color;
    if (isObject(color) && typeof color.getHex === "function")
        hex = color.getHex();
    if (typeof color === "string" && /^#[\da-f]{6}$/i.test(color))
        hex = +`0x${color.slice(1)}`;
    if (isList(color)) {
        const parts = toVector(color, "color").map((part) => Math.min(Math.max(part, 0), 1));
        hex = parts.reduce((sum, part) => 256 * sum + Math.round(255 * part), 0);
    }
    return toWhole(hex, "color", 0, 0xffffff);
}
export function toQueryOptions(options, bodyOf) {
    if (options === undefined)
        return undefined;
    const { mask, exclude } = toFields(options, "options");
    const idOf = (item) => (isObject(item) ? (bodyOf(item) ?? []) : (item ?? []));
    return {
        ...options,
        mask: Array.isArray(mask) ? layerMask(...mask) : mask,
        exclude: Array.isArray(exclude) ? exclude.flatMap(idOf) : exclude,
    };
}
const NAMES = Object.keys(Layer);
export function withLayerNames(component, depth = 0) {
    if (!isObject(component) || depth > 16)
        return component;
    const named = { ...component };
    const { layer, mask } = component;
    named.layer = NAMES.find((name) => Layer[name] === layer) ?? layer;
    if (isMask(mask)) {
        named.mask = NAMES.filter((name) => Layer[name] & mask);
    }
    for (const key of ["shapes", "compound"]) {
        const parts = component[key];
        if (Array.isArray(parts))
            named[key] = parts.map((part) => withLayerNames(part, depth + 1));
    }
    return named;
}
