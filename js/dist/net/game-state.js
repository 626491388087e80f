import { kindOf } from "../engine/arguments.js";
import { decode, utf8 } from "../engine/text.js";
export function encodeState(state) {
    if (kindOf(state) === "Uint8Array")
        return state;
    return utf8(state === undefined ? "" : exactJson(state, "state"));
}
export function decodeState(bytes, example) {
    if (kindOf(example) === "Uint8Array")
        return bytes;
    if (bytes.length === 0)
        return undefined;
    return JSON.parse(decode(bytes));
}
function exactJson(value, path) {
    const kind = kindOf(value);
    if (Object.is(value, -0))
        return "-0";
    if (value === Infinity || value === -Infinity)
        return value > 0 ? "1e999" : "-1e999";
    if (Number.isFinite(value) || ["String", "Boolean", "Null"].includes(kind)) {
        return JSON.stringify(value);
    }
    if (Array.isArray(value)) {
        return `[${Array.from(value, (item, index) => exactJson(item, `${path}[${index}]`))}]`;
    }
    if (kind === "Object") {
        const fields = Object.entries(value).filter(([, field]) => field !== undefined);
        return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${exactJson(field, `${path}.${key}`)}`)}}`;
    }
    const what = kind === "Number" || kind === "Undefined" ? `${value}` : `a ${kind}`;
    throw new RangeError(`${path} is ${what}, which JSON loses: give encodeGame and decodeGame`);
}
