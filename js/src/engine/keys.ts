// An unknown key is an error. What it may have meant is for the engine to say, once it is loaded.

import { cString, type Fields, reading, toFields } from "./arguments.js";
import { begin, c, current, error, isLoaded, out, word } from "./instance.js";

function likelyMeant(key: string, known: readonly string[]): string | undefined {
  if (!isLoaded()) return undefined;
  reading("", () => begin(current)); // The call that was begun is about to fail.
  return known[word(c.plumb_likely_meant(cString(key), cString(known.join(" ")), out, error))];
}

export function unknownKey(name: string, key: string, known: readonly string[]): RangeError {
  const shown = key.slice(0, 60);
  const meant = likelyMeant(shown, known);
  const advice = meant ? `Did you mean "${meant}"?` : `Its keys are ${known.join(", ")}`;
  return new RangeError(`${name} has no key ${JSON.stringify(shown)}. ${advice}`);
}

/** An object with none but the `known` keys. One that is `undefined` counts as left out. */
export function toKnownFields(value: unknown, name: string, known: readonly string[]): Fields {
  const fields = toFields(value, name);
  for (const key in fields) {
    if (known.includes(key) || reading(key, () => fields[key]) === undefined) continue;
    throw unknownKey(name, key, known);
  }
  return fields;
}

/** The same for a call's options, which may be left out. */
export function checkOptions(options: unknown, known: readonly string[]): void {
  if (options !== undefined) toKnownFields(options, "options", known);
}

/** The keys of a type, which does not compile if one is missing. */
export function keysOf<Type>(keys: Record<keyof Type, 0>): readonly string[] {
  return Object.keys(keys);
}
