import { putFloats, putPosition, toBoolean, toChoice, toFields, toFinite, toId, toLayer, toMask, toNumber, toSwitch, toTuple, toWhole, } from "./arguments.js";
import { borrow, borrowSized, check, error, f32, f64, guard, u32 } from "./instance.js";
import { unknownKey } from "./keys.js";
import { asWritten, floatAt, positionAt, quatAt, vec3At, wordAt } from "./results.js";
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
export const FINITE_DOUBLE = {
    ...DOUBLE,
    put: (address, value, name) => DOUBLE.put(address, toFinite(value, name), name),
};
export const POSITION = { put: putPosition, get: positionAt };
export const PAIR = { put: (address, value, name) => putFloats(address, value, name, 2) };
export const VEC3 = {
    put: (address, value, name) => putFloats(address, value, name, 3),
    get: vec3At,
};
export const QUAT = {
    put: (address, value, name) => putFloats(address, value, name, 4),
    get: quatAt,
};
export const VEC3_SETTING = { ...VEC3, get: (address) => vec3At(address).map(asWritten) };
export const QUAT_SETTING = { ...QUAT, get: (address) => quatAt(address).map(asWritten) };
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
        bits: ifTrue | ifFalse,
    };
}
export function axisFlags(bits, clears) {
    return {
        put(address, value, name) {
            const axes = toTuple(value, name, 3, "booleans");
            for (const [axis, bit] of bits.entries()) {
                if (clears)
                    u32[address >>> 2] &= ~bit;
                if (toBoolean(axes[axis], `${name}[${axis}]`))
                    u32[address >>> 2] |= bit;
            }
        },
        get: (address) => bits.map((bit) => (wordAt(address) & bit) !== 0),
    };
}
export class Struct {
    layout;
    rows;
    rowByKey;
    writes = 0;
    constructor(layout, otherKeys = []) {
        this.layout = layout;
        const required = layout.required ?? [];
        this.rows = Object.entries(layout.fields).map(([name, [offset, codec, has = 0, nullable = false]]) => {
            return {
                name,
                offset,
                codec,
                has,
                nullable,
                required: required.includes(name),
                givenAt: 0,
            };
        });
        this.rowByKey = new Map([
            ...this.rows.map((row) => [row.name, row]),
            ...otherKeys.map((key) => [key, null]),
        ]);
    }
    beside(...otherKeys) {
        return new Struct(this.layout, otherKeys);
    }
    without(...names) {
        const fields = { ...this.layout.fields };
        for (const name of names)
            delete fields[name];
        return new Struct({ ...this.layout, fields });
    }
    blank() {
        const { size, init } = this.layout;
        if (!init)
            return borrowSized(size);
        const address = borrow(size);
        check(init(address, size, error));
        return address;
    }
    noteKeys(fields, name) {
        ++this.writes;
        for (const key in fields) {
            const row = this.rowByKey.get(key);
            if (row) {
                row.givenAt = this.writes;
            }
            else if (row === undefined && fields[key] !== undefined) {
                throw unknownKey(name, key, [...this.rowByKey.keys()]);
            }
        }
    }
    write(source, name, address = this.blank(), prefix = "") {
        const fields = toFields(source, name);
        const flags = (address + (this.layout.flags ?? 0)) >>> 2;
        const outer = guard.reading;
        try {
            guard.reading = name;
            this.noteKeys(fields, name);
            const isPlain = Object.getPrototypeOf(fields) === Object.prototype;
            for (const row of this.rows) {
                if (isPlain && row.givenAt !== this.writes && !row.required)
                    continue;
                guard.reading = row.name;
                const value = fields[row.name];
                if (value === undefined && !row.required)
                    continue;
                if (value === null && row.nullable) {
                    u32[flags] &= ~row.has;
                    continue;
                }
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
        const flags = wordAt(address + (this.layout.flags ?? 0));
        for (const { name, offset, codec, has, nullable } of this.rows) {
            if (codec.get)
                value[name] = nullable && !(flags & has) ? null : codec.get(address + offset);
        }
        return value;
    }
    readGiven(address) {
        const value = {};
        const [blank, flags] = [this.blank(), wordAt(address + (this.layout.flags ?? 0))];
        for (const { name, offset, codec, has } of this.rows) {
            const own = codec.get?.(address + offset);
            const bits = has | (codec.bits ?? 0);
            if (bits ? flags & bits : `${own}` !== `${codec.get?.(blank + offset)}`)
                value[name] = own;
        }
        return value;
    }
}
