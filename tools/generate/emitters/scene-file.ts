// The readers of a scene file's objects, and its JSON Schema.

import { LAYERS } from "../../../records/collider.ts";
import type { Bound, Enumeration, Range } from "../../../records/field.ts";
import { ENUMERATIONS } from "../../../records/index.ts";
import { jointKind } from "../../../records/joint.ts";
import { COORDINATES, FINITE, PI } from "../../../records/limits.ts";
import { split } from "../../../records/scene.ts";
import * as format from "../../../records/scene-file.ts";
import {
  definition,
  type FileObject,
  jsonName,
  type Key,
  listOf,
  numberIn,
  type Schema,
} from "../../../records/scene-file.ts";
import { cppDefault, cppValueType } from "../cpp.ts";
import type { Lines, Output } from "../output.ts";
import { pascalCase, respelled, snakeCase } from "../text.ts";
import { defaultOf, isBound, spellingsOf, TYPES } from "../types.ts";

/** How a key is read: a function of values.hpp with any further arguments, and what it takes. */
interface Rule {
  readonly reader: string;
  readonly schema: Schema;
  /** Says how to write the value. */
  readonly form?: string;
}

const quoted = (text: string): string => JSON.stringify(text);
const ID: Schema = { type: "integer", minimum: 1, maximum: 2 ** 32 - 1 };

function rangeOf(key: Key): Range {
  if (!key.range) throw new Error(`${key.name} needs a range, to be read from a scene file`);
  return key.range;
}

function cppRange(key: Key): string {
  const { low, high, aboveZero } = rangeOf(key);
  return aboveZero ? `Range{0, ${high.cpp}, true}` : `Range{${low.cpp}, ${high.cpp}}`;
}

function floatRule(key: Key): Rule {
  const schema = numberIn(rangeOf(key));
  if (!key.parts) {
    const reader = key.range?.high === PI ? "as_angle" : "as_number";
    return { reader: `${reader}, ${cppRange(key)}`, schema };
  }
  const parts = split(key.parts);
  const { length } = parts;
  const form = `[${parts.join(", ")}]`;
  const reader = `as_numbers<${length}>, ${cppRange(key)}, "${length} numbers, ${form}"`;
  return { reader, schema: listOf(schema, length, length), form };
}

function wholeRule(key: Key): Rule {
  const range = rangeOf(key);
  const [reader, suffix] = key.type === "int" ? ["as_integer", ""] : ["as_whole_number", "U"];
  const end = ({ cpp, value }: Bound) => (/^[-\d]/.test(cpp) ? `${value}${suffix}` : cpp);
  return {
    reader: `${reader}, ${end(range.low)}, ${end(range.high)}`,
    schema: numberIn(range, "integer"),
  };
}

const namesOf = (enumeration: Enumeration) => spellingsOf(enumeration).map(([name]) => name);

/** A function that takes one of the names, and its last argument. */
function oneOf(type: string, names: readonly string[]): [string, string] {
  const values = names.map((name) => `${type}::${pascalCase(name)}`);
  return [`as_one_of<${values}>`, `Names{${names.map(quoted)}}`];
}

function choiceRule({ name, type, choices }: Key): Rule {
  const { cpp, enumeration } = TYPES[type];
  if (!enumeration) throw new Error(`A scene file has no way to give ${name}, a ${type}`);
  const reader = choices ? oneOf(cpp, choices).join() : `as_${snakeCase(cpp)}`;
  return { reader, schema: { enum: choices ?? namesOf(enumeration) } };
}

// biome-ignore format: a table
function ruleOf(key: Key): Rule {
  switch (key.type) {
    case "custom": return { reader: "", schema: {} };
    case "bool": return { reader: "as_boolean", schema: { type: "boolean" } };
    case "float": return floatRule(key);
    case "int": case "uint": return wholeRule(key);
    case "double":
      if (key.range !== FINITE) throw new Error(`A scene file cannot check the range of ${key.name}`);
      return { reader: "as_double", schema: { type: "number" } };
    case "vec3": return { reader: `as_vector, ${cppRange(key)}`, schema: listOf(numberIn(rangeOf(key)), 3, 3) };
    case "position": return { reader: `as_position, ${cppRange(key)}`, schema: listOf(numberIn(rangeOf(key)), 3, 3) };
    case "quat": return { reader: "as_rotation", form: "A quaternion, [x, y, z, w], of any length but zero",
      schema: { ...listOf(numberIn(COORDINATES), 4, 4), not: { const: [0, 0, 0, 0] } } };
    case "limits": return { reader: `as_limits, ${cppRange(key)}`, form: "[min, max]",
      schema: listOf(numberIn(rangeOf(key)), 2, 2) };
    case "locks": return { reader: "as_locks", schema: listOf({ type: "boolean" }, 3, 3), form: "[x, y, z]" };
    case "layer": return { reader: "as_layer", schema: definition("layer") };
    case "mask": return { reader: "as_mask", schema: listOf(definition("layer")) };
    case "bodyId": case "jointId": return { reader: `as_id<${cppValueType(key)}>`, schema: ID };
    default: return choiceRule(key);
  }
}

// The schema

function keySchema(key: Key): Schema {
  const { schema, form } = ruleOf(key);
  const isAll = key.type === "mask" && !key.default;
  const sentences = [
    form && `${form}.`,
    key.unit && `${key.unit}.`,
    key.doc,
    isAll && "All, if left out.",
  ];
  const description = respelled(sentences.filter(Boolean).join(" ")).replaceAll("`", '"');
  // A key that only some kinds of joint take cannot be written out on the rest.
  const hasDefault = !(key.optional || key.required || key.kinds || isAll || isBound(key.default));
  return {
    description: description || undefined,
    ...schema,
    default: hasDefault ? defaultOf(key) : undefined,
    ...key.schema,
  };
}

const isInFiles = (key: Key): boolean => !key.hostOnly;
const requiring = (key: string): Schema => ({ required: [key] });

/** What a key asks of the joint's other keys. */
function dependencyOf({ kinds, excludes }: Key): Schema {
  const takers = spellingsOf(jointKind).filter(([, kind]) => kinds?.includes(kind));
  return {
    properties: kinds && { kind: { enum: takers.map(([name]) => name) } },
    not: excludes && { anyOf: split(excludes).map(requiring) },
  };
}

function objectSchema(object: FileObject): Schema {
  const { doc, oneOf } = object;
  const keys = object.keys.filter(isInFiles);
  const byName = (keys: readonly Key[], schemaOf: (key: Key) => Schema) =>
    Object.fromEntries(keys.map((key) => [jsonName(key), schemaOf(key)]));
  const required = keys.filter((key) => key.required).map(jsonName);
  const dependent = keys.filter((key) => key.kinds || key.excludes);
  return {
    description: doc,
    type: "object",
    additionalProperties: false,
    required: required.length > 0 ? required : undefined,
    oneOf: oneOf?.keys.filter(isInFiles).map(jsonName).map(requiring),
    dependentSchemas: object === format.joint ? byName(dependent, dependencyOf) : undefined,
    properties: byName(keys, keySchema),
  };
}

function schema(): Schema {
  const objects = format.OBJECTS.map((object) => [object.name, objectSchema(object)]);
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $comment: "Generated by tools/generate from records/.",
    title: "Plumb scene",
    ...objectSchema(format.file),
    $defs: { ...Object.fromEntries(objects), layer: { enum: LAYERS } },
  };
}

// The readers

const readerOf = (key: Key): string => key.reader ?? ruleOf(key).reader;
const isHandedBack = (key: Key): boolean => key.held || !readerOf(key);

function heldMember(key: Key): string {
  if (!readerOf(key)) return `std::optional<Value> ${key.name}{};`;
  const type = key.parts ? `std::array<float, ${split(key.parts).length}>` : cppValueType(key);
  if (key.optional || key.type === "custom") return `std::optional<${type}> ${key.name}{};`;
  return `${type} ${key.name} = ${cppDefault(key)};`;
}

function statementFor(key: Key): string {
  const json = quoted(jsonName(key));
  if (!readerOf(key)) return `keys.${key.name} = fields.take(${json});`;
  const place = key.held ? `keys.${key.name}` : `target.${key.member ?? key.name}`;
  return `fields.read(${json}, ${place}, ${readerOf(key)});`;
}

function enumerationReader(enumeration: Enumeration) {
  const signature = `${enumeration.name} as_${snakeCase(enumeration.name)}(const Value& value)`;
  const [reader, names] = oneOf(enumeration.name, namesOf(enumeration));
  return {
    declaration: `${signature};`,
    body: `${signature} { return ${reader}(value, ${names}); }\n`,
  };
}

/** An object that needs no hand-written code is returned whole. Any other hands back some keys. */
function readerFor({ name, noun, target, keys, oneOf, hints = {} }: FileObject) {
  const handedBack = keys.filter(isHandedBack);
  const isWhole = handedBack.length === 0;
  const [type, result] = isWhole ? [target, "target"] : [`${pascalCase(name)}Keys`, "keys"];
  const signature = isWhole
    ? `${type} as_${snakeCase(name)}(const Value& value)`
    : `${type} read_${snakeCase(name)}_keys(const Value& value${target ? `, ${target}& target` : ""})`;
  const advice = Object.entries(hints).map((hint) => `{${hint.map(cppText)}}`);
  const declaration = [
    !isWhole && [`struct ${type} {`, handedBack.map(heldMember), "};"],
    `${signature};\n`,
  ];
  const body = [
    `${signature} {\n${type} ${result};\nFields fields(value, ${quoted(noun)});`,
    keys.map(statementFor),
    `fields.finish(${advice.length > 0 ? `{${advice}}` : ""});`,
    keys.map(
      (key) => key.example && `require(value, "${jsonName(key)}", ${cppText(key.example)});`,
    ),
    oneOf &&
      `fields.require_one_of({${oneOf.keys.map(jsonName).map(quoted)}}, ${cppText(oneOf.problem)});`,
    `return ${result};\n}\n`,
  ];
  return { declaration, body };
}

/** clang-format can break a long plain literal, but not a raw one. */
function cppText(text: string): string {
  return text.includes('"') && text.length < 80 ? `R"(${text})"` : quoted(text);
}

/** Statements that refuse the keys which the joint's kind does not take, or which clash. */
function fitChecks({ keys }: FileObject): Lines {
  const takenBy = (key: Key) => {
    const kinds = key.kinds?.map((kind) => `JointKind::${pascalCase(kind)}`);
    const fix = cppText(key.fix ?? "Remove it.");
    return kinds && `only_for(value, kind, "${jsonName(key)}", {${kinds}}, ${fix});`;
  };
  const clash = (key: Key) =>
    key.excludes && `exclude(value, "${jsonName(key)}", {${split(key.excludes).map(quoted)}});`;
  return [keys.map(takenBy), keys.map(clash)];
}

export default function emit(output: Output): void {
  output.file("schema/scene.schema.json", JSON.stringify(schema()));

  const readers = [
    ...Object.values(ENUMERATIONS).map(enumerationReader),
    ...[format.file, ...format.OBJECTS].map(readerFor),
  ];
  output.file("src/scene/file/keys.hpp", [
    `#pragma once

// One function for each object of a scene file. It reads the keys into the target, refuses any
// that it does not know, and hands back those that hand-written code must finish.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "plumb/scene/runner.hpp"
#include "scene/file/document.hpp"
#include "scene/translation/translation.hpp"

namespace plumb::scene {

inline constexpr std::uint32_t format_version = ${format.FORMAT_VERSION};
inline constexpr std::string_view how_to_write_a_shape = ${quoted(format.HOW_TO_WRITE_A_SHAPE)};
`,
    readers.map((reader) => reader.declaration),
    "}  // namespace plumb::scene",
  ]);
  output.file("src/scene/file/keys.cpp", [
    `#include "scene/file/keys.hpp"

#include "math/scalar.hpp"
#include "scene/file/values.hpp"

namespace plumb::scene {
`,
    readers.map((reader) => reader.body),
    "}  // namespace plumb::scene",
  ]);

  output.region("src/scene/file/values.cpp", "layers", `const Names names{${LAYERS.map(quoted)}};`);
  const joints = "src/scene/file/joint_keys.cpp";
  const kinds = Object.keys(jointKind.values).map(quoted);
  output.region(joints, "kinds", `constexpr std::array names{${kinds}};`);
  output.region(joints, "joint keys", fitChecks(format.joint));
  output.region(joints, "motor keys", fitChecks(format.motor));
}
