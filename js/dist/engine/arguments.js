import { borrow, f32, f64, guard, u8, u32 } from "./instance.js";
import { utf8 } from "./text.js";
function describe(value) {
    switch (typeof value) {
        case "string":
            return JSON.stringify(value.slice(0, 40));
        case "object":
            return value === null ? "null" : isList(value) ? "a list" : "an object";
        case "bigint":
        case "function":
        case "symbol":
            return `a ${typeof value}`;
        default:
            return String(value);
    }
}
export function refusal(name, wanted, value) {
    return new RangeError(`${name} must be ${wanted}, but is ${describe(value)}`);
}
export function isList(value) {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}
export function kindOf(value) {
    return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
export function toFields(value, name) {
    if (typeof value !== "object" || value === null || isList(value)) {
        throw refusal(name, "an object", value);
    }
    return value;
}
export function toNumber(value, name) {
    if (typeof value !== "number")
        throw refusal(name, "a number", value);
    return value;
}
export function toFinite(value, name) {
    if (!Number.isFinite(value))
        throw refusal(name, "a finite number", value);
    return value;
}
export function toBoolean(value, name) {
    if (typeof value !== "boolean")
        throw refusal(name, "true or false", value);
    return value;
}
export function toSwitch(value, name) {
    return Number(toBoolean(value, name));
}
export function toFunction(value, name) {
    if (typeof value !== "function")
        throw refusal(name, "a function", value);
    return value;
}
export function toWhole(value, name, least, most) {
    if (typeof value !== "number" || !Number.isInteger(value)) {
        throw refusal(name, "a whole number", value);
    }
    if (value < least)
        throw refusal(name, `at least ${least}`, value);
    if (value > most)
        throw refusal(name, `at most ${most}`, value);
    return value;
}
function toLayerBits(value, name, least) {
    if (typeof value !== "number")
        throw refusal(name, "a number from Layer or layerMask", value);
    return toWhole(value, name, least, 0xffff);
}
export function toLayer(value, name) {
    return toLayerBits(value, name, 1);
}
const LEAST_MASK = ~0xffff;
export function toMask(value, name) {
    return toLayerBits(value, name, LEAST_MASK) & 0xffff;
}
export function isMask(value) {
    return (typeof value === "number" && Number.isInteger(value) && value >= LEAST_MASK && value <= 0xffff);
}
export function toId(value, name = "id", kind = "body") {
    if (typeof value === "number" && value >>> 0 === value)
        return value;
    const { message } = refusal(name, "a whole number from 1", value);
    throw new RangeError(`${message}: there is no ${kind} ${describe(value)}`);
}
export function toAnyId(value, name = "id") {
    const number = toNumber(value, name);
    return number >>> 0 === number ? number : 0;
}
function notOneOf(name, names, value) {
    return refusal(name, `one of "${names.join('", "')}"`, value);
}
export function toIndexIn(value, name, names) {
    const index = names.indexOf(value);
    if (index < 0)
        throw notOneOf(name, names, value);
    return index;
}
export function toChoice(value, name, choices) {
    if (typeof value === "string" && Object.hasOwn(choices, value))
        return choices[value];
    throw notOneOf(name, Object.keys(choices), value);
}
export function reading(name, read) {
    const outer = guard.reading;
    guard.reading = name;
    try {
        return read();
    }
    finally {
        guard.reading = outer;
    }
}
export function option(options, name, otherwise) {
    if (options === undefined)
        return otherwise;
    const value = reading(name, () => toFields(options, "options")[name]);
    return value === undefined ? otherwise : value;
}
export function toComponents(value, name, length) {
    if (typeof value !== "object" || value === null || isList(value) || !("x" in value)) {
        return toTuple(value, name, length, "numbers");
    }
    const { x, y, z, w } = value;
    const parts = [toNumber(x, `${name}.x`), toNumber(y, `${name}.y`), toNumber(z, `${name}.z`)];
    if (length === 4)
        parts.push(toNumber(w, `${name}.w`));
    return parts;
}
export function toVector(value, name) {
    const parts = reading(name, () => Array.from(toComponents(value, name, 3)));
    return parts.map((part, axis) => toFinite(part, `${name}[${axis}]`));
}
export function toTuple(value, name, length, of) {
    if (!isList(value))
        throw refusal(name, `a list of ${length} ${of}`, value);
    if (value.length !== length) {
        throw new RangeError(`${name} must be a list of ${length} ${of}, but has ${value.length}`);
    }
    return value;
}
function putNumbers(into, first, value, name, length) {
    const outer = guard.reading;
    guard.reading = name;
    try {
        const numbers = length < 3 ? toTuple(value, name, length, "numbers") : toComponents(value, name, length);
        for (let index = 0; index < length; ++index) {
            const number = numbers[index];
            if (typeof number !== "number")
                throw refusal(`${name}[${index}]`, "a number", number);
            into[first + index] = number;
        }
    }
    finally {
        guard.reading = outer;
    }
}
export function putFloats(address, value, name, length) {
    putNumbers(f32, address >>> 2, value, name, length);
}
export function putPosition(address, value, name) {
    putNumbers(f64, address >>> 3, value, name, 3);
}
export function floats(value, name, length) {
    const address = borrow(4 * length);
    putFloats(address, value, name, length);
    return address;
}
export function vec3(value, name) {
    return floats(value, name, 3);
}
export function worldPoint(value, name) {
    const address = borrow(3 * 8);
    putPosition(address, value, name);
    return address;
}
export function optionalFloats(value, name, length) {
    return value === undefined ? 0 : floats(value, name, length);
}
export const COORDINATES = {
    wanted: "a finite number that a float can hold",
    accepts: (item) => typeof item === "number" && Number.isFinite(Math.fround(item)),
    put(index, item) {
        f32[index] = item;
    },
};
export const INDICES = {
    wanted: "a whole number from 0",
    accepts: (item) => typeof item === "number" && item >>> 0 === item,
    put(index, item) {
        u32[index] = item;
    },
};
export const SMALL_INDICES = {
    ...INDICES,
    wanted: "a whole number from 0 to 255",
    accepts: (item) => typeof item === "number" && (item & 0xff) === item,
};
export const IDS = { ...INDICES, wanted: "a whole number from 1" };
export const ANY_IDS = {
    wanted: "a number",
    accepts: (item) => typeof item === "number",
    put(index, item) {
        u32[index] = toAnyId(item);
    },
};
export function items(value, name, kind) {
    return reading(name, () => {
        if (!isList(value))
            throw refusal(name, "an array or a typed array", value);
        const length = toWhole(value.length, `${name} length`, 0, 2 ** 32);
        for (let index = 0; index < length; ++index) {
            if (!kind.accepts(value[index]))
                throw refusal(`${name}[${index}]`, kind.wanted, value[index]);
        }
        const address = borrow(4 * length);
        for (let index = 0; index < length; ++index) {
            kind.put((address >>> 2) + index, value[index]);
        }
        return { address, length };
    });
}
export function asBytes(value) {
    if (ArrayBuffer.isView(value)) {
        return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    }
    return kindOf(value).endsWith("ArrayBuffer") ? new Uint8Array(value) : undefined;
}
export function bytes(value, name) {
    const given = reading(name, () => asBytes(value));
    if (!given)
        throw refusal(name, "a Uint8Array or an ArrayBuffer", value);
    const address = borrow(given.length);
    u8.set(given, address);
    return { address, length: given.length };
}
export function cString(text) {
    return bytes(utf8(`${text}\0`), "text").address;
}
