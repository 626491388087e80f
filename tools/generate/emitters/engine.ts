// Inside the engine: the stored records, and their checks, copying, hashes and snapshot lists.

import { body, bodySettings, bodySnapshot, bodyState } from "../../../records/body.ts";
import { character, characterSnapshot, characterState } from "../../../records/character.ts";
import { colliderChange, colliderSnapshot, compoundPart } from "../../../records/collider.ts";
import type { Declaration, Field, SnapshotRecord, Store } from "../../../records/field.ts";
import { ENUMERATIONS } from "../../../records/index.ts";
import { joint, jointSnapshot, motor } from "../../../records/joint.ts";
import { materialChange } from "../../../records/material.ts";
import { settings, worldSnapshot } from "../../../records/settings.ts";
import {
  commented,
  cppDefault,
  cppIf,
  cppKindChecks,
  cppMembers,
  cppRangeChecks,
  cppValueCheck,
  cppValueType,
  typedDefault,
} from "../cpp.ts";
import type { Lines, Output } from "../output.ts";
import {
  hasFlag,
  type Member,
  memberPath,
  membersOf,
  snapshotMembers,
  storeOf,
} from "../stores.ts";
import { TYPES } from "../types.ts";

const STATE = ["bodies", "colliders", "joints", "tables"].map((name) => `src/state/${name}.hpp`);
const LISTS = [
  "src/world/snapshot/fields.hpp",
  "src/world/joints/joint_fields.hpp",
  "src/kinds/characters/state/fields.hpp",
];

type Definition = readonly [head: string, body: Lines];

/** The widest first, which leaves the least padding. A material is one member. */
function structMembers(store: Store): Field[] {
  const fields = membersOf(store).map(({ name, type, cpp, doc, group, default: usual }): Field => {
    if (group === "material")
      return { name: "material", type: "custom", cpp: { type: "Material" } };
    const isInternal = store.internal?.some((field) => field.name === name);
    return { name, type, cpp, default: store.free?.[name] ?? usual, doc: isInternal ? doc : "" };
  });
  const distinct = [...new Map(fields.map((field) => [field.name, field])).values()];
  return distinct.sort((a, b) => TYPES[b.type].alignment - TYPES[a.type].alignment);
}

function checks({ name, fields, prefix }: Declaration): Definition[] {
  for (const field of fields) {
    if (field.range || !["float", "double", "int", "uint", "vec3", "position"].includes(field.type))
      continue;
    throw new Error(`${field.name} of ${name} needs a range`);
  }
  const head = (verb: string) => `void check_${verb}(Check& check, const ${name}& given`;
  const ranges: Definition = [`${head("fields")})`, cppRangeChecks(fields, "given", prefix)];
  if (!fields.some(({ kinds }) => kinds)) return [ranges];
  return [ranges, [`${head("kinds")}, JointKind kind)`, cppKindChecks(fields, "given", prefix)]];
}

function storeChecks(store: Store): Definition {
  const lines = membersOf(store).map((member) => {
    const value = `stored.${member.path}`;
    const statements = cppValueCheck(member, value, member.label);
    return member.unset === "zero" ? cppIf(`!same_bits(${value}, {})`, statements) : statements;
  });
  return [`void check_fields(Check& check, const ${store.name}& stored)`, lines];
}

/** Equal values must have equal bits. A range that is above 0 leaves nothing to flush. */
function canonical({ type, range }: Field, value: string): string {
  if (type === "quat") return `unit_rotation(${value})`;
  if (type === "position") return `confined(${value})`;
  if (type === "limits") return `{flushed(${value}.min), flushed(${value}.max)}`;
  const mayBeTiny = ["float", "vec3"].includes(type) && Number(range?.low.value) <= 0;
  return mayBeTiny ? `flushed(${value})` : value;
}

function keeping(record: Declaration): Definition[] {
  const byStore = Map.groupBy(record.fields, (field) => storeOf(record, field));
  return [...byStore].flatMap(([store, fields]): Definition[] => {
    if (!store) return [];
    const lines = fields.map((field) => {
      const [from, to] = [`from.${field.name}`, `to.${memberPath(field, store)}`];
      if (!field.optional) return `${to} = ${canonical(field, from)};`;
      if (field.group) return `if (${from}) ${to} = ${canonical(field, `*${from}`)};`;
      return [
        hasFlag(field) && `to.has_${memberPath(field, store)} = ${from}.has_value();`,
        `${to} = ${canonical(field, `${from}.value_or(${typedDefault(field)})`)};`,
      ];
    });
    return [[`void keep(const ${record.name}& from, ${store}& to)`, lines]];
  });
}

function recalling(record: Declaration): Definition[] {
  const byStore = Map.groupBy(record.fields, (field) => storeOf(record, field));
  return [...byStore].flatMap(([store, fields]): Definition[] => {
    if (!store) return [];
    const lines = fields.map((field) => {
      const path = memberPath(field, store);
      const copy = `to.${field.name} = from.${path};`;
      if (field.unset === "zero") return `if (!same_bits(from.${path}, {})) ${copy}`;
      return hasFlag(field) ? `if (from.has_${path}) ${copy}` : copy;
    });
    return [[`void recall(const ${store}& from, ${record.name}& to)`, lines]];
  });
}

/** From a record to one that has some of its fields. */
function narrowing(whole: Declaration, some: Declaration): Definition {
  const lines = some.fields.map(({ name }) => `to.${name} = from.${name};`);
  return [`void recall(const ${whole.name}& from, ${some.name}& to)`, lines];
}

/** A later field counts only while it is in use, so that adding one changes no world's hash. */
function packing(type: string, first: readonly string[], members: readonly Member[]): Definition {
  const later = members.filter(({ since }) => since);
  return [
    `inline void pack(Packed& packed, const ${type}& from)`,
    [
      `packed.add(${first});`,
      later.map((member) => {
        const value = `from.${member.path}`;
        const add = `packed.add(std::uint8_t{${member.snapshot}}, ${value});`;
        const literal = cppDefault(member).replace(/^\{|\}$/g, "");
        const valueType = cppValueType(member);
        const usual = valueType === "bool" ? literal : `${valueType}{${literal}}`;
        return `if (!same_bits(${value}, ${usual})) ${add}`;
      }),
    ],
  ];
}

function storePacking(store: Store): Definition {
  const members = membersOf(store);
  const { name, hashOrder = [], derived = [] } = store;
  const missing = members.find((member) => !member.since && !hashOrder.includes(member.name));
  if (missing) throw new Error(`${missing.name} is new to ${name}, so it needs a \`since\``);
  const first = hashOrder.map((entry) =>
    typeof entry === "number"
      ? `std::array<std::byte, ${entry}>{}`
      : `from.${members.find((member) => member.name === entry)?.path}`,
  );
  const [head, lines] = packing(name, first, members);
  return [head, [allNamed([...structMembers(store).map(({ name }) => name), ...derived]), lines]];
}

/** It fails to compile if the struct has a member that the manifest does not know. */
function allNamed(members: readonly string[], from = "from"): string {
  return `[[maybe_unused]] const auto& [${members}] = ${from};`;
}

function characterPacking(): Definition {
  const members = snapshotMembers(characterSnapshot);
  const first = members.filter(({ since }) => !since).map(({ path }) => `from.${path}`);
  const [head, lines] = packing("Character", first, members);
  const parts = [character, characterState].map(({ fields }, index) => {
    const names = fields.map(({ name }) => name);
    return `{ ${allNamed(names, `from.${characterSnapshot.stores[index].image}`)} }`;
  });
  return [head, [parts, lines]];
}

function emitFunctions(
  output: Output,
  path: string,
  [namespace, ...includes]: readonly string[],
  definitions: readonly Definition[],
): void {
  const defined = ([head, lines]: Definition): Lines => [`\n${head} {`, lines, "}"];
  const isInline = ([head]: Definition) => head.startsWith("inline");
  const others = definitions.filter((definition) => !isInline(definition));
  output.file(`src/${path}.hpp`, [
    "#pragma once\n\n// docs/records.md says what each of these functions does.\n",
    [...includes, "world/packed.hpp", "world/validation.hpp"].map((name) => `#include "${name}"`),
    `\nnamespace ${namespace} {\n`,
    others.map(([head]) => `${head};`),
    definitions.filter(isInline).map(defined),
    "\n}",
  ]);
  output.file(`src/${path}.cpp`, [
    `#include "${path}.hpp"\n\n#include "math/position.hpp"\n#include "plumb/limits.hpp"`,
    `\nnamespace ${namespace} {`,
    others.map(defined),
    "\n}",
  ]);
}

function emitLists(output: Output, records: readonly SnapshotRecord[]): void {
  const listed = (members: readonly Member[]) =>
    members.map(
      (member) => `field("${member.name}", ${cppDefault(member)}, each.${member.path}...);`,
    );
  for (const record of records) {
    const members = snapshotMembers(record);
    // The world's own fields have its lists among them.
    const later = record === worldSnapshot ? members.filter(({ since }) => since) : [];
    output.region(LISTS, record.name, listed(members.filter((member) => !later.includes(member))));
    if (record === worldSnapshot) output.region(LISTS, "later settings", listed(later));
  }
  const names = Object.values(ENUMERATIONS).map(({ name, values }) => {
    const quoted = Object.keys(values).map((value) => `"${value}"`);
    return `template <> inline constexpr const char* names_of<${name}>[] = {${quoted}};`;
  });
  output.region("src/world/snapshot/field_table.hpp", "names", names);
  const versions = records.flatMap(snapshotMembers).map(({ since }) => since ?? 1);
  const newest = `static_assert(snapshot_format_version >= ${Math.max(...versions)});`;
  output.region(LISTS, "version", commented(newest, "The newest field's `since`.", 0));
}

export default function emit(output: Output): void {
  const core = [worldSnapshot, bodySnapshot, colliderSnapshot, jointSnapshot];
  const stores = core.flatMap((record) => record.stores);
  for (const store of stores) output.region(STATE, store.name, cppMembers(structMembers(store)));
  emitLists(output, [...core, characterSnapshot]);

  const ofBodies = [body, bodySettings, bodyState, compoundPart, colliderChange, materialChange];
  const records = [settings, ...ofBodies, joint, motor];
  emitFunctions(
    output,
    "world/record_functions",
    ["plumb", "plumb/world.hpp", "state/tables.hpp"],
    [
      ...records.flatMap(checks),
      // A stored joint is checked by way of its description, since its rules join many fields.
      ...stores.filter(({ name }) => name !== joint.store).map(storeChecks),
      ...records.flatMap(keeping),
      ...[bodySettings, compoundPart, joint, motor].flatMap(recalling),
      narrowing(body, bodySettings),
      ...stores.map(storePacking),
    ],
  );
  const ofCharacters = [character, characterState];
  emitFunctions(
    output,
    "kinds/characters/state/record_functions",
    ["plumb::characters", "kinds/characters/state/records.hpp"],
    [...ofCharacters.flatMap(checks), ...ofCharacters.flatMap(keeping), characterPacking()],
  );
}
