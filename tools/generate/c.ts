// How a record lies in C: a struct with a member for each number, and a word of flags for the rest.

import type { Declaration, Field } from "../../records/field.ts";
import { RECORDS } from "../../records/index.ts";
import { snakeCase } from "./text.ts";

export const C_RECORDS = RECORDS.filter((record) => record.c);

export function cName(record: Declaration): string {
  return record.c?.name ?? `Plumb${record.name}`;
}

export function cInitName(record: Declaration): string {
  return `${snakeCase(cName(record))}_init`;
}

/** The flags that stand for a field, by their names without `PLUMB_`. */
export interface Flags {
  /** It says that the member counts. */
  has?: string;
  ifTrue?: string;
  ifFalse?: string;
  axes?: string[];
}

export interface CField extends Field, Flags {
  /** Whether the struct has a member for it, or only flags. */
  isMember: boolean;
}

function flagsOf(field: Field, prefix: string): Flags {
  const named = (name: string) => `${prefix}_${name.toUpperCase()}`;
  if (field.type === "locks") return { axes: [..."xyz"].map((x) => named(`${field.name}_${x}`)) };
  if (field.type !== "bool") return field.optional ? { has: named(`has_${field.name}`) } : {};
  // Flags are named so that none is the default.
  const ifFalse = named(field.opposite ?? `not_${field.name}`);
  if (field.optional) return { ifTrue: named(field.name), ifFalse };
  return field.default ? { ifFalse } : { ifTrue: named(field.name) };
}

/** All but those of custom types, which are arguments of their own. */
export function cFields({ fields, c }: Declaration): CField[] {
  return fields
    .filter((field) => field.type !== "custom")
    .map((field) => {
      const flags = c?.flags ? flagsOf(field, c.flags) : {};
      return { ...field, ...flags, isMember: !(flags.ifTrue ?? flags.ifFalse ?? flags.axes) };
    });
}

/** The flags of a field that have a bit to themselves. */
export function ownFlags({ shortFor, has, ifTrue, ifFalse, axes = [] }: CField): string[] {
  return shortFor ? [] : [has, ifTrue, ifFalse, ...axes].filter((name) => name !== undefined);
}
