/** How one kind of value is stored. */
export interface Codec {
    put(address: number, value: unknown, name: string): void;
    get?(address: number): unknown;
    /** Those that it has in a word of flags. */
    bits?: number;
}
/** A value that is stored as one word. */
export declare function asWord(convert: (value: unknown, name: string) => number): Codec;
export declare const FLOAT: Codec;
export declare const SETTING: Codec;
/** JSON writes −0 as 0, so no flat state shows one. The engine would name a vector, not its part. */
export declare const FINITE: Codec;
export declare const DOUBLE: Codec;
export declare const FINITE_DOUBLE: Codec;
export declare const POSITION: Codec;
export declare const PAIR: Codec;
export declare const VEC3: Codec;
export declare const QUAT: Codec;
export declare const VEC3_SETTING: Codec;
export declare const QUAT_SETTING: Codec;
export declare const COUNT: Codec;
export declare const ID: Codec;
export declare const LAYER: Codec;
export declare const MASK: Codec;
export declare const BOOLEAN: Codec;
/** Where several names have one value, it reads back as the first. */
export declare function nameOf<Name extends string>(choices: Record<Name, number>, value: number): Name;
export declare function choice(choices: Record<string, number>): Codec;
/** A boolean in a word of flags: the bits that stand for true, and those that stand for false. */
export declare function flag(ifTrue: number, ifFalse?: number): Codec;
/** Three booleans, each of which adds its bit to a word of flags, or if it `clears` may remove it. */
export declare function axisFlags(bits: [number, number, number], clears: boolean): Codec;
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
export declare class Struct<Value> {
    private readonly layout;
    private readonly rows;
    /** A key that the caller reads by hand has no row. */
    private readonly rowByKey;
    private writes;
    constructor(layout: Layout<keyof Value & string>, otherKeys?: readonly string[]);
    /** The same, in an object that has these keys too. */
    beside(...otherKeys: string[]): Struct<Value>;
    /** The same, where these fields come from other arguments. */
    without(...names: (keyof Value & string)[]): Struct<Value>;
    /** A borrowed struct that holds the defaults. */
    blank(): number;
    /** Marks the rows that the object has keys for, and refuses any other key. */
    private noteKeys;
    /** Stores the fields that `source` has, over what is at `address`. */
    write(source: unknown, name: string, address?: number, prefix?: string): number;
    read(address: number): Value;
    /** Only the fields that were given, or that differ from the defaults. */
    readGiven(address: number): Partial<Value>;
}
