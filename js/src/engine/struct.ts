// Options and states are tables of fields, each with its place in a struct of plumb.h.

import {
  type Fields,
  putFloats,
  putPosition,
  toBoolean,
  toChoice,
  toFields,
  toFinite,
  toId,
  toLayer,
  toMask,
  toNumber,
  toSwitch,
  toTuple,
  toWhole,
} from "./arguments.js";
import { borrow, borrowSized, check, error, f32, f64, guard, u32 } from "./instance.js";
import { unknownKey } from "./keys.js";
import { asWritten, floatAt, positionAt, quatAt, vec3At, wordAt } from "./results.js";

/** How one kind of value is stored. */
export interface Codec {
  put(address: number, value: unknown, name: string): void;
  get?(address: number): unknown;
  /** Those that it has in a word of flags. */
  bits?: number;
}

/** A value that is stored as one word. */
export function asWord(convert: (value: unknown, name: string) => number): Codec {
  return {
    put(address, value, name) {
      u32[address >>> 2] = convert(value, name);
    },
    get: wordAt,
  };
}

export const FLOAT: Codec = {
  put(address, value, name) {
    f32[address >>> 2] = toNumber(value, name);
  },
  get: floatAt,
};
export const SETTING: Codec = { ...FLOAT, get: (address) => asWritten(floatAt(address)) };
/** JSON writes −0 as 0, so no flat state shows one. The engine would name a vector, not its part. */
export const FINITE: Codec = {
  put(address, value, name) {
    f32[address >>> 2] = toFinite(value, name);
  },
  get: (address) => floatAt(address) + 0,
};
export const DOUBLE: Codec = {
  put(address, value, name) {
    f64[address >>> 3] = toNumber(value, name);
  },
  get: (address) => f64[address >>> 3],
};
export const FINITE_DOUBLE: Codec = {
  ...DOUBLE,
  put: (address, value, name) => DOUBLE.put(address, toFinite(value, name), name),
};
export const POSITION: Codec = { put: putPosition, get: positionAt };
export const PAIR: Codec = { put: (address, value, name) => putFloats(address, value, name, 2) };
export const VEC3: Codec = {
  put: (address, value, name) => putFloats(address, value, name, 3),
  get: vec3At,
};
export const QUAT: Codec = {
  put: (address, value, name) => putFloats(address, value, name, 4),
  get: quatAt,
};
export const VEC3_SETTING: Codec = { ...VEC3, get: (address) => vec3At(address).map(asWritten) };
export const QUAT_SETTING: Codec = { ...QUAT, get: (address) => quatAt(address).map(asWritten) };
export const COUNT = asWord((value, name) => toWhole(value, name, 0, 2 ** 31 - 1));
export const ID = asWord(toId);
export const LAYER = asWord(toLayer);
export const MASK = asWord(toMask);
export const BOOLEAN: Codec = {
  ...asWord(toSwitch),
  get: (address) => wordAt(address) !== 0,
};

/** Where several names have one value, it reads back as the first. */
export function nameOf<Name extends string>(choices: Record<Name, number>, value: number): Name {
  return (Object.keys(choices) as Name[]).find((name) => choices[name] === value) as Name;
}

export function choice(choices: Record<string, number>): Codec {
  return {
    ...asWord((value, name) => toChoice(value, name, choices)),
    get: (address) => nameOf(choices, wordAt(address)),
  };
}

/** A boolean in a word of flags: the bits that stand for true, and those that stand for false. */
export function flag(ifTrue: number, ifFalse = 0): Codec {
  return {
    put(address, value, name) {
      const bits = toBoolean(value, name) ? ifTrue : ifFalse;
      u32[address >>> 2] = (wordAt(address) & ~(ifTrue | ifFalse)) | bits;
    },
    get: (address) => (wordAt(address) & (ifTrue | ifFalse)) === ifTrue,
    bits: ifTrue | ifFalse,
  };
}

/** Three booleans, each of which adds its bit to a word of flags, or if it `clears` may remove it. */
export function axisFlags(bits: [number, number, number], clears: boolean): Codec {
  return {
    put(address, value, name) {
      const axes = toTuple(value, name, 3, "booleans");
      for (const [axis, bit] of bits.entries()) {
        if (clears) u32[address >>> 2] &= ~bit;
        if (toBoolean(axes[axis], `${name}[${axis}]`)) u32[address >>> 2] |= bit;
      }
    },
    get: (address) => bits.map((bit) => (wordAt(address) & bit) !== 0),
  };
}

/** `has` is the bit of `flags` which says that the field was given. If it is `nullable`, `null` says not. */
export type Field = readonly [offset: number, codec: Codec, has?: number, nullable?: boolean];

export interface Layout<Name extends string> {
  size: number;
  /** The offset of the word of flags, if any field has a bit there. */
  flags?: number;
  /** The struct's `_init` function. Without one, its defaults are zeros. */
  init?: (address: number, size: number, error: number) => number;
  /** Every name of the type has its row, or the package does not compile. */
  fields: Record<Name, Field>;
  required?: readonly NoInfer<Name>[];
}

interface Row {
  readonly name: string;
  readonly offset: number;
  readonly codec: Codec;
  readonly has: number;
  readonly nullable: boolean;
  readonly required: boolean;
  /** The count of writes when it was last given. */
  givenAt: number;
}

export class Struct<Value> {
  private readonly rows: readonly Row[];
  /** A key that the caller reads by hand has no row. */
  private readonly rowByKey: ReadonlyMap<string, Row | null>;
  private writes = 0;

  constructor(
    private readonly layout: Layout<keyof Value & string>,
    otherKeys: readonly string[] = [],
  ) {
    const required: readonly string[] = layout.required ?? [];
    this.rows = Object.entries<Field>(layout.fields).map(
      ([name, [offset, codec, has = 0, nullable = false]]) => {
        return {
          name,
          offset,
          codec,
          has,
          nullable,
          required: required.includes(name),
          givenAt: 0,
        };
      },
    );
    this.rowByKey = new Map<string, Row | null>([
      ...this.rows.map((row) => [row.name, row] as const),
      ...otherKeys.map((key) => [key, null] as const),
    ]);
  }

  /** The same, in an object that has these keys too. */
  beside(...otherKeys: string[]): Struct<Value> {
    return new Struct(this.layout, otherKeys);
  }

  /** The same, where these fields come from other arguments. */
  without(...names: (keyof Value & string)[]): Struct<Value> {
    const fields = { ...this.layout.fields };
    for (const name of names) delete fields[name];
    return new Struct({ ...this.layout, fields });
  }

  /** A borrowed struct that holds the defaults. */
  blank(): number {
    const { size, init } = this.layout;
    if (!init) return borrowSized(size);
    const address = borrow(size);
    check(init(address, size, error));
    return address;
  }

  /** Marks the rows that the object has keys for, and refuses any other key. */
  private noteKeys(fields: Fields, name: string): void {
    ++this.writes;
    for (const key in fields) {
      const row = this.rowByKey.get(key);
      if (row) {
        row.givenAt = this.writes;
      } else if (row === undefined && fields[key] !== undefined) {
        throw unknownKey(name, key, [...this.rowByKey.keys()]);
      }
    }
  }

  /** Stores the fields that `source` has, over what is at `address`. */
  write(source: unknown, name: string, address = this.blank(), prefix = ""): number {
    const fields = toFields(source, name);
    const flags = (address + (this.layout.flags ?? 0)) >>> 2;
    const outer = guard.reading;
    try {
      guard.reading = name;
      this.noteKeys(fields, name);
      // A class's getters are not among its keys.
      const isPlain = Object.getPrototypeOf(fields) === Object.prototype;
      for (const row of this.rows) {
        if (isPlain && row.givenAt !== this.writes && !row.required) continue;
        guard.reading = row.name;
        const value = fields[row.name];
        if (value === undefined && !row.required) continue;
        if (value === null && row.nullable) {
          u32[flags] &= ~row.has;
          continue;
        }
        row.codec.put(address + row.offset, value, prefix + row.name);
        u32[flags] |= row.has;
      }
    } finally {
      guard.reading = outer;
    }
    return address;
  }

  read(address: number): Value {
    const value: Record<string, unknown> = {};
    const flags = wordAt(address + (this.layout.flags ?? 0));
    for (const { name, offset, codec, has, nullable } of this.rows) {
      if (codec.get) value[name] = nullable && !(flags & has) ? null : codec.get(address + offset);
    }
    return value as Value;
  }

  /** Only the fields that were given, or that differ from the defaults. */
  readGiven(address: number): Partial<Value> {
    const value: Record<string, unknown> = {};
    const [blank, flags] = [this.blank(), wordAt(address + (this.layout.flags ?? 0))];
    for (const { name, offset, codec, has } of this.rows) {
      const own = codec.get?.(address + offset);
      const bits = has | (codec.bits ?? 0);
      if (bits ? flags & bits : `${own}` !== `${codec.get?.(blank + offset)}`) value[name] = own;
    }
    return value as Partial<Value>;
  }
}
