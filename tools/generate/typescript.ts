// Fields as TypeScript. Biome lays the code out afterwards, but not the comments.

import { LAYERS } from "../../records/collider.ts";
import type { Field, TypeName } from "../../records/field.ts";
import type { Lines } from "./output.ts";
import { camelCase, docOf, listed, respelled, wrapped } from "./text.ts";
import { defaultOf, isBound, TYPES } from "./types.ts";

/** A comment that is `indent` deep. */
export function tsComment(doc: string, indent = 2): Lines {
  if (!doc) return false;
  const margin = " ".repeat(indent);
  if (indent + doc.length <= 93) return `${margin}/** ${doc} */`;
  const lines = wrapped(doc, 97 - indent).map((line) => `${margin} * ${line}`);
  return [`${margin}/**`, lines, `${margin} */`];
}

function defaultSentence(field: Field): string {
  const value = field.jsDefault ?? defaultOf(field);
  if (field.optional || field.required || value === undefined) return "";
  if (isBound(field.default)) return "Default unlimited.";
  if (field.type === "layer") return `Default \`Layer.${value}\`.`;
  if (typeof value !== "object") return `Default ${JSON.stringify(value)}.`;
  if (field.type !== "mask") return field.default ? `Default \`[${value.join(", ")}]\`.` : "";
  return `Default ${value.length === LAYERS.length ? "all" : listed(value.map(String), "and")}.`;
}

export interface MemberStyle {
  /** Whether a member may be left out. By default, all may that are not `required`. */
  readonly mayOmit?: (field: Field) => boolean;
  /** Types in place of the usual ones. */
  readonly types?: Partial<Record<TypeName, string>>;
  /** Says nothing of defaults, and takes no explicit `undefined`. */
  readonly state?: boolean;
}

/** The members of an interface, with their comments. A custom type has its name in C++. */
export function tsMembers(fields: readonly Field[], style: MemberStyle = {}): Lines {
  const { mayOmit = (field) => !field.required, types = {}, state } = style;
  return fields.map((field) => {
    const type = types[field.type] ?? field.cpp?.type ?? TYPES[field.type].ts;
    const member = (name: string, doc: string): Lines => [
      tsComment(respelled(doc)),
      mayOmit(field)
        ? `${camelCase(name)}?: ${type}${state ? "" : " | undefined"};`
        : `${camelCase(name)}: ${type};`,
    ];
    const doc = [docOf(field), !state && defaultSentence(field)].filter(Boolean).join(" ");
    const aliases = Object.keys(field.aliases ?? {});
    return [
      member(field.name, doc),
      aliases.map((alias) => member(alias, `Another name for \`${field.name}\`.`)),
    ];
  });
}
