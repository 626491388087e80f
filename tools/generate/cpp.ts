// Fields as C++. clang-format lays the text out afterwards.

import { LAYERS } from "../../records/collider.ts";
import { type Field, floatLiteral } from "../../records/field.ts";
import type { Lines } from "./output.ts";
import { docOf, listed, pascalCase, wrapped } from "./text.ts";
import { defaultOf, isBound, TYPES } from "./types.ts";

/** Without `std::optional`. */
export function cppValueType(field: Field): string {
  return field.cpp?.type ?? TYPES[field.type].cpp;
}

export function cppType(field: Field): string {
  return field.optional ? `std::optional<${cppValueType(field)}>` : cppValueType(field);
}

/** Its default, or what it holds while unset: "0.5f", "Layer::Prop", "{0, 1, 0}" or "{}". */
export function cppDefault(field: Field): string {
  const { cpp, enumeration, zero } = TYPES[field.type];
  const value = defaultOf(field);
  if (field.cpp?.initialiser) return field.cpp.initialiser;
  if (isBound(field.default)) return field.default.cpp;
  if (field.type === "bodyId" || field.type === "jointId") return `${cpp}::None`;
  if (enumeration || field.type === "layer") return `${cpp}::${pascalCase(`${value}`)}`;
  if (typeof value === "number") return field.type === "float" ? floatLiteral(value) : `${value}`;
  if (typeof value !== "object") return `${value ?? "{}"}`;
  if (field.type === "mask") {
    const layers = value.map((layer) => `Layer::${layer}`);
    return layers.length === LAYERS.length ? "all_layers" : `layer_mask(${layers})`;
  }
  return `${value}` === `${zero}` ? "{}" : `{${value.map((part) => floatLiteral(Number(part)))}}`;
}

/** A line of C or C++ that is `indent` deep, with its comment beside it if there is room. */
export function commented(code: string, doc: string | undefined, indent = 2): Lines {
  if (!doc) return code;
  if (indent + `${code}  ///< ${doc}`.length <= 100) return `${code}  ///< ${doc}`;
  return [wrapped(doc, 96 - indent).map((line) => `/// ${line}`), code];
}

/** The members of a struct, with their defaults and comments. */
export function cppMembers(fields: readonly Field[]): Lines {
  return fields.map((field) => {
    const value = field.optional ? "{}" : cppDefault(field).replaceAll(/,(?! )/g, ", ");
    const code = `${cppType(field)} ${field.name}${value.startsWith("{") ? "" : " = "}${value};`;
    return [field.section && ["", `// ${field.section}`], commented(code, docOf(field))];
  });
}

/** Statements that have the `Check` named `check` test `value`, if the field has any rule. */
export function cppValueCheck(field: Field, value: string, name = field.name): string[] {
  const { range, type } = field;
  const { enumeration } = TYPES[type];
  if (type === "quat") return [`check.rotation("${name}", ${value});`];
  if (enumeration) {
    const last = `${enumeration.name}::${pascalCase(`${Object.keys(enumeration.values).at(-1)}`)}`;
    return [`check.that(${value} <= ${last}, "${name}", "is not ${enumeration.noun}");`];
  }
  if (!range) return [];
  const ends = `${range.low.cpp}, ${range.high.cpp}`;
  if (type === "limits") {
    return ["min", "max"].map((end) => `check.number("${name} ${end}", ${value}.${end}, ${ends});`);
  }
  const isVector = type === "vec3" || type === "position";
  const inRange = `check.${isVector ? "vector" : "number"}("${name}", ${value}, ${ends});`;
  // A limit such as 0.0001 m is worth naming, but the least float is not.
  if (range.low.cpp !== "FLT_MIN") return [inRange];
  return [`check.that(!(${value} <= 0), "${name}", "must be above 0");`, inRange];
}

/** The same for each field of the variable `record` that is set. */
export function cppRangeChecks(fields: readonly Field[], record: string, prefix = ""): Lines {
  return fields.map((field) => {
    const member = `${record}.${field.name}`;
    if (!field.optional) return cppValueCheck(field, member, prefix + field.name);
    const value = field.type === "limits" ? `${member}.value()` : `*${member}`;
    return cppIf(member, cppValueCheck(field, value, prefix + field.name));
  });
}

export function cppIf(condition: string, statements: readonly string[]): Lines {
  if (statements.length > 1) return [`if (${condition}) {`, statements, "}"];
  return statements.map((statement) => `if (${condition}) ${statement}`);
}

/** Statements that refuse each field of `record` that the joint kind `kind` does not take. */
export function cppKindChecks(fields: readonly Field[], record: string, prefix = ""): Lines {
  const limited = fields.filter((field) => field.kinds);
  return [...Map.groupBy(limited, (field) => field.refusal ?? field.name).values()].map((group) => {
    const { kinds = [], refusal } = group[0];
    const taken = kinds.map((kind) => `kind == JointKind::${pascalCase(kind)}`);
    const unset = group.map((field) => {
      const member = `${record}.${field.name}`;
      return field.optional ? `!${member}` : `${member} == ${typedDefault(field)}`;
    });
    const allUnset = unset.length > 1 ? `(${unset.join(" && ")})` : unset[0];
    const names = group.map((field) => field.name);
    const takers = kinds.map((kind) => `a ${kind}`);
    return `check.that(${[...taken, allUnset].join(" || ")}, "${prefix}${listed(names, "and")}",
      "${refusal ?? `can only be set on ${listed(takers, "or")}`}");`;
  });
}

/** `cppDefault`, for where braces alone will not do. */
export function typedDefault(field: Field): string {
  return cppDefault(field).replace(/^\{/, `${cppValueType(field)}{`);
}
