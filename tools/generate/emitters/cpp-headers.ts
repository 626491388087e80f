// The members of the public C++ structs and enumerations, and the limits.

import { LAYERS } from "../../../records/collider.ts";
import { type Enumeration, floatLiteral } from "../../../records/field.ts";
import { ENUMERATIONS, RECORDS } from "../../../records/index.ts";
import { LIMITS } from "../../../records/limits.ts";
import { commented, cppMembers } from "../cpp.ts";
import type { Lines, Output } from "../output.ts";
import { pascalCase } from "../text.ts";
import { TYPES } from "../types.ts";

const HEADERS = ["body", "character", "joints", "shapes", "world"].map(
  (name) => `include/plumb/${name}.hpp`,
);

function enumerators({ values, aliases = {} }: Enumeration): Lines {
  return [
    Object.entries(values).map(([name, doc]) => commented(`${pascalCase(name)},`, doc)),
    Object.entries(aliases).map(([alias, name]) => `${pascalCase(alias)} = ${pascalCase(name)},`),
  ];
}

export default function emit(output: Output): void {
  for (const record of RECORDS) output.region(HEADERS, record.name, cppMembers(record.fields));
  for (const type of Object.values(ENUMERATIONS)) {
    output.region(HEADERS, type.name, enumerators(type));
  }
  const layers = LAYERS.map((name, bit) => `${name} = 1U << ${bit}U,`);
  output.region("include/plumb/layers.hpp", "Layer", layers);
  const limits = Object.entries(LIMITS).map(([name, [type, value, doc]]) => {
    const literal = type === "float" ? floatLiteral(value) : value.toLocaleString("en");
    const code = `inline constexpr ${TYPES[type].cpp} ${name} = ${literal.replaceAll(",", "'")};`;
    return commented(code, doc, 0);
  });
  output.region("include/plumb/limits.hpp", "limits", limits);
}
