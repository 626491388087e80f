import { putFloats, toBoolean, toChoice, toFields, toFinite, toId, toLayer, toMask, toNumber, toSwitch, toTuple, toWhole, } from "./arguments.js";
import { borrow, borrowSized, check, error, f32, f64, guard, u32 } from "./instance.js";
import { asWritten, floatAt, quatAt, vec3At, wordAt } from "./results.js";
export function asWord(convert) {
    return {
        put(address, value, name) {
            u32[address >>> 2] = convert(value, name);
        },
        get: wordAt,
    };
}
export const FLOAT = {
    put(address, value, name) {
        f32[address >>> 2] = toNumber(value, name);
    },
    get: floatAt,
};
export const SETTING = { ...FLOAT, get: (address) => asWritten(floatAt(address)) };
export const FINITE = {
    put(address, value, name) {
        f32[address >>> 2] = toFinite(value, name);
    },
    get: (address) => floatAt(address) + 0,
};
export const DOUBLE = {
    put(address, value, name) {
        f64[address >>> 3] = toNumber(value, name);
    },
    get: (address) => f64[address >>> 3],
};
export const PAIR = { put: (address, value, name) => putFloats(address, value, name, 2) };
export const VEC3 = {
    put: (address, value, name) => putFloats(address, value, name, 3),
    get: vec3At,
};
export const QUAT = {
    put: (address, value, name) => putFloats(address, value, name, 4),
    get: quatAt,
};
export const COUNT = asWord((value, name) => toWhole(value, name, 0, 2 ** 31 - 1));
export const ID = asWord(toId);
export const LAYER = asWord(toLayer);
export const MASK = asWord(toMask);
export const BOOLEAN = {
    ...asWord(toSwitch),
    get: (address) => wordAt(address) !== 0,
};
export function nameOf(choices, value) {
    return Object.keys(choices).find((name) => choices[name] === value);
}
export function choice(choices) {
    return {
        ...asWord((value, name) => toChoice(value, name, choices)),
        get: (address) => nameOf(choices, wordAt(address)),
    };
}
export function flag(ifTrue, ifFalse = 0) {
    return {
        put(address, value, name) {
            const bits = toBoolean(value, name) ? ifTrue : ifFalse;
            u32[address >>> 2] = (wordAt(address) & ~(ifTrue | ifFalse)) | bits;
        },
        get: (address) => (wordAt(address) & (ifTrue | ifFalse)) === ifTrue,
    };
}
export function axisFlags(...bits) {
    return {
        put(address, value, name) {
            const axes = toTuple(value, name, 3, "booleans");
            for (const [axis, bit] of bits.entries()) {
                if (toBoolean(axes[axis], `${name}[${axis}]`))
                    u32[address >>> 2] |= bit;
            }
        },
    };
}
export class Struct {
    layout;
    rows;
    constructor(layout) {
        this.layout = layout;
        const required = layout.required ?? [];
        this.rows = Object.entries(layout.fields).map(([name, [offset, codec, has = 0]]) => {
            return { name, offset, codec, has, required: required.includes(name) };
        });
    }
    blank() {
        const { size, init } = this.layout;
        if (!init)
            return borrowSized(size);
        const address = borrow(size);
        check(init(address, size, error));
        return address;
    }
    write(source, name, address = this.blank(), prefix = "") {
        const fields = toFields(source, name);
        const flags = (address + (this.layout.flags ?? 0)) >>> 2;
        const outer = guard.reading;
        try {
            for (const row of this.rows) {
                guard.reading = row.name;
                const value = fields[row.name];
                if (value === undefined && !row.required)
                    continue;
                row.codec.put(address + row.offset, value, prefix + row.name);
                u32[flags] |= row.has;
            }
        }
        finally {
            guard.reading = outer;
        }
        return address;
    }
    read(address) {
        const value = {};
        for (const { name, offset, codec } of this.rows) {
            if (codec.get)
                value[name] = codec.get(address + offset);
        }
        return value;
    }
}
