// The package's types, and the tables that carry their values to and from C.

import { body, bodySettings, bodyState } from "../../../records/body.ts";
import { character, characterState } from "../../../records/character.ts";
import { compoundPart, LAYERS } from "../../../records/collider.ts";
import {
  type Declaration,
  type Enumeration,
  type Field,
  fieldOf,
  type TypeName,
  type Value,
} from "../../../records/field.ts";
import { ENUMERATIONS } from "../../../records/index.ts";
import { joint, jointKind, jointState, motor } from "../../../records/joint.ts";
import { material } from "../../../records/material.ts";
import { settings } from "../../../records/settings.ts";
import { C_RECORDS, type CField, cFields, cInitName, cName } from "../c.ts";
import type { Lines, Output } from "../output.ts";
import { camelCase, snakeCase } from "../text.ts";
import { defaultOf, spellingsOf, TYPES } from "../types.ts";
import { type MemberStyle, tsMembers } from "../typescript.ts";

const SOURCES = ["bodies", "characters", "joints", "layers", "settings", "shapes"].map(
  (name) => `js/src/${name}.ts`,
);

/** The type whose values a record's table carries, if not its namesake. */
const CARRIED: Record<string, string> = {
  WorldSettings: "types.PhysicsOptions",
  CompoundPart: "types.PartOptions",
  ColliderChange: "types.PartOptions",
  BodyDesc: 'Omit<types.BodyDesc, "shape">',
  BodyState: "types.NewBodyState",
  CharacterDesc: "types.ResolvedCharacterDesc",
  JointDesc: 'Omit<types.JointDesc, "motor">',
};

const AXES: Partial<Record<TypeName, string>> = { vec3: "xyz", position: "xyz", quat: "xyzw" };

const union = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(" | ");
const choicesName = ({ name }: Enumeration): string => `${snakeCase(name).toUpperCase()}S`;

/** A number for each component of a vector, and any other field as it is. */
function flattened<Kind extends Field>(field: Kind): Kind[] {
  const axes = AXES[field.type];
  if (!axes) return [field];
  return [...axes].map((axis, index) => ({
    ...field,
    name: field.components?.[index] ?? `${field.name}_${axis}`,
    type: field.type === "position" ? "double" : "float",
    doc: index === 0 ? field.doc : undefined,
  }));
}

/** What a body works out for itself is `null` until it is given. */
function nullable(field: Field): Field {
  return field.optional ? { ...field, cpp: { type: `${TYPES[field.type].ts} | null` } } : field;
}

function emitTypes(output: Output): void {
  const members = (name: string, fields: readonly Field[], style?: MemberStyle) =>
    output.region(SOURCES, name, tsMembers(fields, style));
  const without = ({ fields }: Declaration, ...names: string[]) =>
    fields.filter(({ name, group }) => !names.includes(name) && group !== "material");
  const all = { mayOmit: () => false };
  const returned = { vec3: "NewVec3", jointKind: union(Object.keys(jointKind.values)) };

  members("PhysicsOptions", settings.fields);
  members("Material", material.fields, all);
  members("PartOptions", without(compoundPart, "shape"));
  members("BodyOptions", without(body, "type", "shape", "position"));
  members("BodySettings", bodySettings.fields.map(nullable), all);
  members("BodyState", bodyState.fields, {
    ...all,
    state: true,
    types: { vec3: "Vector", position: "Vector", quat: "Rotation" },
  });
  members("CharacterOptions", without(character, "position", "id"), all);
  members("CharacterState", characterState.fields.flatMap(flattened), { state: true });
  members("JointMotor", motor.fields);
  members("JointDesc", joint.fields);
  members("JointState", jointState.fields, { ...all, state: true, types: returned });
  for (const type of Object.values(ENUMERATIONS)) {
    const names = spellingsOf(type).map(([name]) => name);
    output.region(SOURCES, type.name, `export type ${type.name} = ${union(names)};`);
  }
  const layers = LAYERS.map((name, bit) => `${name}: ${2 ** bit},`);
  output.region(SOURCES, "Layer", layers);
}

function codecOf(field: CField, record: Declaration): string {
  const { enumeration, codec } = TYPES[field.type];
  const bit = (flag?: string) => (flag ? `C.${flag}` : "0");
  if (field.axes) return `codec.axisFlags([${field.axes.map(bit)}], ${record === bodySettings})`;
  if (!field.isMember) return `codec.flag(${bit(field.ifTrue)}, ${bit(field.ifFalse)})`;
  if (enumeration) return `codec.choice(${choicesName(enumeration)})`;
  if (field.type === "double" && record.flat) return "codec.FINITE_DOUBLE";
  if (["vec3", "quat"].includes(field.type) && !record.state) return `codec.${codec}_SETTING`;
  if (field.type !== "float" || !record.state) return `codec.${codec}`;
  return record.flat ? "codec.FINITE" : "codec.FLOAT";
}

function table(record: Declaration): Lines {
  const struct = `abi.${cName(record)}`;
  const required: string[] = [];
  const rows = cFields(record).flatMap((whole) =>
    (record.flat ? flattened(whole) : [whole]).flatMap((field, index) => {
      const member = `${struct}.${field.isMember ? camelCase(whole.name) : "flags"}`;
      const row = [
        index ? `${member} + ${TYPES[field.type].alignment * index}` : member,
        codecOf(field, record),
      ];
      if (field.has) row.push(`C.${field.has}`);
      if (field.has && record === bodySettings) row.push("true");
      if (field.required) required.push(camelCase(field.name));
      const names = [field.name, ...Object.keys(field.aliases ?? {})];
      return names.map((name) => `${camelCase(name)}: [${row}],`);
    }),
  );
  const type = CARRIED[record.name] ?? `types.${record.name}`;
  return [
    `\nexport const ${camelCase(snakeCase(record.name))} = new codec.Struct<${type}>({`,
    `size: ${struct}.sizeof,`,
    record.c?.flags && `flags: ${struct}.flags,`,
    record.c?.init && `init: (...call) => c.${cInitName(record)}(...call),`,
    ["fields: {", rows, "},"],
    required.length > 0 && `required: ${JSON.stringify(required)},`,
    "});",
  ];
}

function choices(type: Enumeration): Lines {
  return [
    `\nexport const ${choicesName(type)}: Record<types.${type.name}, number> = {`,
    spellingsOf(type).map(([alias, name]) => `${alias}: C.${type.c}_${name.toUpperCase()},`),
    "};",
  ];
}

function entry({ name, type }: Field, value: Value | undefined): Lines {
  const bits = () => [value].flat().map((layer) => `C.LAYER_${`${layer}`.toUpperCase()}`);
  const text = type === "layer" || type === "mask" ? bits().join(" | ") : JSON.stringify(value);
  return value !== undefined && `${camelCase(name)}: ${text},`;
}

export default function emit(output: Output): void {
  emitTypes(output);
  output.file("js/src/engine/records.ts", [
    'import type * as types from "../types.js";\nimport * as abi from "./abi.js";',
    'import { C } from "./abi.js";\nimport { c } from "./instance.js";',
    'import * as codec from "./struct.js";',
    Object.values(ENUMERATIONS).map(choices),
    C_RECORDS.map(table),
    "\n/** The only defaults in which JavaScript differs from C++. */",
    "export const GAME_DEFAULTS: types.PhysicsOptions = {",
    settings.fields.map((field) => entry(field, field.jsDefault)),
    "};\n\n/** Hz. The `tickRate` of a world that is given none. */",
    `export const DEFAULT_TICK_RATE: number = ${fieldOf(settings, "tick_rate").jsDefault};`,
    "\n/** So that `resolveCharacter` knows them before the engine is loaded. */",
    "export const CHARACTER_DEFAULTS = {",
    character.fields.map((field) => entry(field, defaultOf(field))),
    "};",
  ]);
}
