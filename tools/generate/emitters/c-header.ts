// The structs, flags and constants of plumb.h.

import { LAYERS } from "../../../records/collider.ts";
import type { Declaration, Field, TypeName } from "../../../records/field.ts";
import { ENUMERATIONS } from "../../../records/index.ts";
import { LIMITS } from "../../../records/limits.ts";
import { C_RECORDS, cFields, cInitName, cName, ownFlags } from "../c.ts";
import { commented } from "../cpp.ts";
import type { Lines, Output } from "../output.ts";
import { docOf } from "../text.ts";
import { TYPES } from "../types.ts";

const HEADER = "include/plumb/plumb.h";
const WORDS: Partial<Record<TypeName, number>> = {
  double: 2,
  limits: 2,
  vec3: 3,
  position: 6,
  quat: 4,
};

const hasDoubles = ({ type }: Field): boolean => TYPES[type].alignment === 8;

function constants(entries: readonly (readonly [code: string, doc?: string])[]): Lines {
  const lines = entries.map(([code, doc]) => commented(`PLUMB_${code},`, doc));
  return entries.length > 0 && ["enum {", lines, "};"];
}

function flags(record: Declaration): Lines {
  const fields = cFields(record);
  const bits = fields.flatMap(ownFlags);
  if (bits.length > 31) throw new Error(`${cName(record)} has more flags than a word can hold`);
  const entries = fields.flatMap((field): [string, string][] => {
    const axes = fields.find(({ name }) => name === field.shortFor)?.axes;
    if (axes) return [[`${field.ifTrue} = 7 << ${bits.indexOf(axes[0])}`, docOf(field)]];
    return ownFlags(field).map((name) => [
      `${name} = 1 << ${bits.indexOf(name)}`,
      name === field.ifFalse ? `\`${field.name}\` is false.` : field.isMember ? "" : docOf(field),
    ]);
  });
  return entries.length > 0 && [constants(entries), ""];
}

function struct(record: Declaration): Lines {
  const { flags: prefix, init, first, members } = record.c ?? {};
  const name = cName(record);
  const fields = cFields(record).filter((field) => field.isMember);
  // No struct has padding, for which a binding in another language would have to allow.
  const leads = (field: Field) => (field.name === first ? 2 : Number(hasDoubles(field)));
  fields.sort((a, b) => leads(b) - leads(a));
  const words = fields.reduce((sum, { type }) => sum + (WORDS[type] ?? 1), prefix ? 2 : 1);
  const member = (field: Field) => commented(`${TYPES[field.type].c} ${field.name};`, docOf(field));
  const isWide = members || fields.some(hasDoubles);
  return [
    flags(record),
    record.doc && `/// ${record.doc}`,
    `typedef struct ${name} {`,
    "uint32_t size;",
    prefix && `uint32_t flags;  ///< Of \`PLUMB_${prefix}_\`.`,
    // A pointer has four bytes on some targets.
    fields.filter(leads).map(member),
    members,
    fields.filter((field) => !leads(field)).map(member),
    isWide && words % 2 === 1 && "uint32_t reserved;  ///< Ignored.",
    `} ${name};`,
    init && [
      "",
      `PlumbStatus ${cInitName(record)}(${name}* ${init}, uint32_t size, PlumbError* error);`,
    ],
  ];
}

export default function emit(output: Output): void {
  for (const record of C_RECORDS) output.region(HEADER, cName(record), struct(record));
  for (const { name, c, values } of Object.values(ENUMERATIONS)) {
    const entries = Object.entries(values);
    const named = entries.map(([value, doc]) => [`${c}_${value.toUpperCase()}`, doc] as const);
    output.region(HEADER, name, constants(named));
  }
  const layers = LAYERS.map((name, bit) => `PLUMB_LAYER_${name.toUpperCase()} = 1 << ${bit},`);
  output.region(HEADER, "Layer", layers);
  const limits = Object.entries(LIMITS).map(([name, [type, , doc]]) =>
    commented(`${TYPES[type].c} ${name};`, doc),
  );
  output.region(HEADER, "limits", limits);
}
