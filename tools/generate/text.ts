// Names and sentences, for every language.

import type { Field, Range } from "../../records/field.ts";
import { PI } from "../../records/limits.ts";

/** "linear_damping" as "linearDamping". */
export function camelCase(name: string): string {
  return name.replaceAll(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** "linear_damping" as "LinearDamping". */
export function pascalCase(name: string): string {
  return camelCase(`_${name}`);
}

/** "BodyDesc" as "body_desc". */
export function snakeCase(name: string): string {
  return name.replaceAll(/\B[A-Z]/g, "_$&").toLowerCase();
}

/** A sentence of the manifest, with the names in it as TypeScript and JSON spell them. */
export function respelled(doc: string): string {
  return doc.replaceAll(/`[a-z_]+`/g, camelCase);
}

/** "a, b or c" */
export function listed(items: readonly string[], word: "and" | "or"): string {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${word} `);
}

/** The text in lines of at most `width` characters. */
export function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, "g")) ?? [];
}

/** Limits that only keep the simulation finite go unsaid. */
function rangeSentence({ low, high }: Range): string {
  if (low.value < 0) return "";
  if (low.value > 0 && low.value < 1) return "Above 0.";
  if (high === PI) return "From 0 to π.";
  return high.value <= 360 ? `From ${low.value} to ${high.value}.` : `From ${low.value}.`;
}

/** A field's unit and sentence, and its range where that tells something. */
export function docOf({ unit, doc, range }: Field): string {
  return [unit && `${unit}.`, doc, range && rangeSentence(range)].filter(Boolean).join(" ");
}
