// The vocabulary of the manifest. docs/records.md says what follows from it, and how to add a field.

/** tools/generate/types.ts has each one's spelling in C++, C and TypeScript. */
export type TypeName =
  | "bool"
  | "float"
  | "double"
  | "int"
  | "uint"
  | "uint8"
  | "uint16"
  | "vec3"
  /** A point in the world, in doubles. */
  | "position"
  | "quat"
  | "locks"
  | "layer"
  | "mask"
  | "bodyId"
  | "jointId"
  | "bodyType"
  | "combineRule"
  | "jointKind"
  | "limits"
  /** A type that has no general rule: `cpp.type` names it, and hand-written code carries it. */
  | "custom";

/** A number with a name in C++. */
export interface Bound {
  readonly value: number;
  readonly cpp: string;
}

/** Both ends are included. For a vector it holds for each component. */
export interface Range {
  readonly low: Bound;
  readonly high: Bound;
  /** `low` is only the least that can be computed with: to a user the rule is "above 0". */
  readonly aboveZero?: true;
}

/** As JSON writes it: 0.5, `[0, -9.81, 0]`, "average", `["Level", "Prop"]`. */
export type Value = number | boolean | string | readonly number[] | readonly string[];

export interface Field {
  /** As in C++ and C. TypeScript and JSON have it in camel case. */
  readonly name: string;
  readonly type: TypeName;
  /** Whole sentences. A `snake_case` name in backticks is respelled for each language. */
  readonly doc?: string;
  readonly unit?: string;
  /** If left out: zero, false, no rotation, no id, all layers, or an enumeration's first value. */
  readonly default?: Value | Bound;
  /** It may be unset, and is by default. */
  readonly optional?: true;
  /** JavaScript must give it. */
  readonly required?: true;
  readonly range?: Range;
  /** The values of the record's kind that take it. Any other refuses it. */
  readonly kinds?: readonly string[];
  /** Replaces "can only be set on a …". Fields that share one are named together. */
  readonly refusal?: string;
  /** A heading that goes above it. */
  readonly section?: string;
  /** The record that it was spliced in from. */
  readonly group?: "material" | "collider" | "part";

  // How the engine keeps it

  /** The store that has a member for it, if not the record's usual one. With `null`, none does. */
  readonly store?: string | null;
  /** Its name in the store and in a snapshot, if that differs. */
  readonly storedAs?: string;
  /** What else differs there. */
  readonly whenStored?: Pick<Field, "type" | "usual" | "range">;
  /** How the store tells that it is unset, if not by a `has_` member: by zero, or by a rule. */
  readonly unset?: "zero" | "rule";
  /** Where a snapshot's image has it, if it is in no store. Hand-written code then hashes it. */
  readonly image?: string;
  /** Its first place in its snapshot record: `has_` takes one, and limits take two. For ever. */
  readonly snapshot?: number;
  /** What a snapshot that leaves it out means, if not the default. That never changes either. */
  readonly usual?: Value;
  /** The snapshot format version that first has it, from 4. It is hashed only while not usual. */
  readonly since?: number;

  // What is particular to one language

  /** Text in place of what follows from the type and the default. */
  readonly cpp?: { readonly type?: string; readonly initialiser?: string };
  /** The name of C's flag for false, which one needs whose default is true or unset. */
  readonly opposite?: string;
  /** Axis locks that it sets all three of. In C it is their three flags. */
  readonly shortFor?: string;
  /** Other names that JavaScript and JSON take, each with the kind that it suits. */
  readonly aliases?: Readonly<Record<string, string>>;
  readonly jsDefault?: Value;
  /** The names of its components in a `flat` record, if not its own with X, Y and Z. */
  readonly components?: readonly string[];
}

export interface Declaration {
  /** Of the C++ struct. */
  readonly name: string;
  readonly doc?: string;
  /** In the order of the C++ struct, on which designated initialisers depend. */
  readonly fields: readonly Field[];
  /** The store of a field that names none. */
  readonly store?: string;
  /** Goes before a field's name in an error, as in "motor velocity". */
  readonly prefix?: string;
  /** The engine fills it in, so JavaScript reads back its exact floats, and knows no defaults. */
  readonly state?: true;
  /** In JavaScript each component of a vector is a field. */
  readonly flat?: true;
  readonly c?: {
    /** If not "Plumb" and the C++ name. */
    readonly name?: string;
    /** Starts the names of its flags. Without it, each boolean is a word. */
    readonly flags?: string;
    /** The name of the argument of its `_init` function. Without one, it starts as zeros. */
    readonly init?: string;
    /** Goes before a field's name in an error that only C can cause. */
    readonly prefix?: string;
    /** A field that comes before the others. */
    readonly first?: string;
    /** Pointers, which hand-written code reads. */
    readonly members?: readonly string[];
  };
}

/** A struct inside the engine, whose members follow from the fields that name it. */
export interface Store {
  /** Of the C++ struct. */
  readonly name: string;
  /** Where a snapshot's image has it. */
  readonly image: string;
  /** Members that no interface has, which hand-written code fills in. */
  readonly internal?: readonly Field[];
  /** The names of hand-written members that follow the others. They are not hashed or stored. */
  readonly derived?: readonly string[];
  /** What members hold in a free slot, if not their usual values. */
  readonly free?: Readonly<Record<string, Value>>;
  /** The order in which members with no `since` are hashed. A number is so many zero bytes. */
  readonly hashOrder?: readonly (string | number)[];
}

/** One record of the snapshot format. */
export interface SnapshotRecord {
  readonly name: string;
  readonly stores: readonly Store[];
  /** Those with an `image`. */
  readonly fields: readonly Field[];
}

export interface Enumeration {
  readonly name: string;
  /** Starts the names of its constants in C. */
  readonly c: string;
  /** What a bad value "is not". */
  readonly noun: string;
  /** Each value's sentence, in the order of their numbers. */
  readonly values: Readonly<Record<string, string>>;
  readonly aliases?: Readonly<Record<string, string>>;
}

/** A float, as C++ writes it. */
export function floatLiteral(value: number): string {
  return Number.isInteger(value) && Math.abs(value) < 1e6 ? `${value}` : `${decimal(value)}f`;
}

function decimal(value: number): string {
  const size = Math.abs(value);
  return size >= 1e4 || size < 1e-3 ? value.toExponential().replace("e+", "e") : `${value}`;
}

function bound(end: number | Bound): Bound {
  return typeof end === "number" ? { value: end, cpp: floatLiteral(end) } : end;
}

export function between(low: number | Bound, high: number | Bound): Range {
  return { low: bound(low), high: bound(high) };
}

export function upTo(most: number | Bound): Range {
  return between(0, most);
}

/** From minus `most` to `most`. */
export function within(most: number | Bound): Range {
  const { value, cpp } = bound(most);
  return between({ value: -value, cpp: `-${cpp}` }, most);
}

/** The same fields, each of which may be unset. */
export function partial(fields: readonly Field[]): Field[] {
  return fields.map((field) => ({ ...field, optional: true }));
}

/** The field of that name, which must be there. */
export function fieldOf({ name: record, fields }: Declaration, name: string): Field {
  const field = fields.find((field) => field.name === name);
  if (!field) throw new Error(`${record} has no field ${name}`);
  return field;
}
