// Between the structs of plumb.h and those of C++.

import type { Declaration } from "../../../records/field.ts";
import { LIMITS } from "../../../records/limits.ts";
import { C_RECORDS, type CField, cFields, cInitName, cName, ownFlags } from "../c.ts";
import { cppValueType } from "../cpp.ts";
import type { Lines, Output } from "../output.ts";
import { TYPES } from "../types.ts";

const isSet = (flag: string | undefined): string => `has(from.flags, PLUMB_${flag})`;

function reading(field: CField, prefix = ""): Lines {
  const { name, type, has, ifTrue, ifFalse, axes } = field;
  if (field.shortFor) return false;
  if (axes) return `to.${name} = {${axes.map(isSet)}};`;
  if (ifTrue && ifFalse) {
    const [yes, no] = [ifTrue, ifFalse].map((flag) => flag.split("_").slice(1).join("_"));
    const fail = `call.fail(PLUMB_BAD_ARGUMENT, "${prefix}flags", "cannot have both ${yes} and ${no}")`;
    return [
      `if (${isSet(ifTrue)} && ${isSet(ifFalse)}) { return ${fail}; }`,
      `to.${name} = if_set(from.flags, PLUMB_${ifTrue} | PLUMB_${ifFalse}, ${isSet(ifTrue)});`,
    ];
  }
  if (!field.isMember) return `to.${name} = ${ifTrue ? isSet(ifTrue) : `!${isSet(ifFalse)}`};`;
  const isAlike = ["float", "double", "int", "uint"].includes(type);
  const value = isAlike ? `from.${name}` : `converted<${cppValueType(field)}>(from.${name})`;
  const refused = `!call.at_most(from.${name}, all_layers, "${prefix}${name}")`;
  return [
    TYPES[type].alignment === 2 && `if (${has ? `${isSet(has)} && ` : ""}${refused}) return false;`,
    `to.${name} = ${has ? `if_set(from.flags, PLUMB_${has}, ${value})` : value};`,
  ];
}

function writing(field: CField): Lines {
  const { name, has, ifTrue, ifFalse, axes = [] } = field;
  const set = (flag: string | undefined, condition: string) =>
    flag && `to.flags |= flag_if(${condition}, PLUMB_${flag});`;
  return [
    field.isMember && `to.${name} = to_c(from.${name});`,
    set(has, `from.${name}.has_value()`),
    set(ifTrue, field.optional ? `from.${name}.value_or(false)` : `from.${name}`),
    set(ifFalse, field.optional ? `!from.${name}.value_or(true)` : `!from.${name}`),
    axes.map((flag, axis) => set(flag, `from.${name}.${"xyz"[axis]}`)),
  ];
}

const readHead = (record: Declaration): string =>
  `bool read(Call& call, const ${cName(record)}* given, ${record.name}& to, const char* name)`;
const writeHead = (record: Declaration): string =>
  `${cName(record)} to_c(const ${record.name}& from)`;

function conversions(record: Declaration): Lines {
  const fields = cFields(record);
  const lastFlag = fields.flatMap(ownFlags).at(-1);
  const knowsFlags = lastFlag && ` || !call.knows_flags_of(name, given->flags, PLUMB_${lastFlag})`;
  return [
    `${readHead(record)} {`,
    `if (!call.has_size(given, name)${knowsFlags ?? ""}) { return false; }`,
    `const ${cName(record)}& from = *given;`,
    fields.map((field) => reading(field, record.c?.prefix)),
    "return true;\n}\n",
    `${writeHead(record)} {\n${cName(record)} to{};`,
    fields.map(writing),
    "return to;\n}\n",
  ];
}

function init(record: Declaration): Lines {
  const name = record.c?.init;
  return (
    name &&
    `PlumbStatus ${cInitName(record)}(${cName(record)}* ${name}, uint32_t size, PlumbError* error) {
      Call call(error);
      call.write(to_c(${record.name}{}), ${name}, size, "${name}");
      return call.status();
    }\n`
  );
}

export default function emit(output: Output): void {
  output.file("src/capi/records.hpp", [
    '#pragma once\n\n#include "capi/call.hpp"\n\nnamespace plumb::capi {\n',
    "// Each refuses only what C can get wrong and C++ cannot. A shape or a motor is left as it is.\n",
    C_RECORDS.map((record) => `${readHead(record)};`),
    "\n// `Call::write` sets the size.\n",
    C_RECORDS.map((record) => `${writeHead(record)};`),
    "\n}",
  ]);
  output.file("src/capi/records.cpp", [
    '#include "capi/records.hpp"\n\nnamespace plumb::capi {\n',
    C_RECORDS.map(conversions),
    "}\n\nusing namespace plumb;\nusing namespace plumb::capi;\n",
    C_RECORDS.map(init),
    "PlumbStatus plumb_limits(PlumbLimits* limits, PlumbError* error) {\nPlumbLimits all{};",
    Object.keys(LIMITS).map((name) => `all.${name} = plumb::limits::${name};`),
    'Call call(error);\ncall.write(all, limits, "limits");\nreturn call.status();\n}',
  ]);
}
