// What a C header declares, as wasm32 lays it out. No struct has padding: were that untrue, the
// WebAssembly would refuse the sizes worked out here.

import { readFileSync } from "node:fs";

/** @type {Record<string, number>} Any other type takes four bytes. */
export const sizes = { char: 1, uint8_t: 1, double: 8, uint64_t: 8 };

/** @param {string} name In include/plumb. Read it after those that it includes. */
export function readHeader(name) {
  const header = readFileSync(
    new URL(`../../include/plumb/${name}`, import.meta.url),
    "utf8",
  ).replaceAll(/\/\/.*/g, "");

  const functions = [...header.matchAll(/(\S+) (plumb_\w+)\((.*?)\);/gs)].map(
    ([, result, name, parameters]) => ({
      result,
      name,
      parameters: parameters === "void" ? [] : (parameters.match(/\w+(?=,|$)/g) ?? []),
    }),
  );

  /** @type {Record<string, number>} Without `PLUMB_`. */
  const constants = {};
  for (const [, body] of header.matchAll(/enum \{(.*?)\}/gs)) {
    for (const [index, entry] of body.split(",").entries()) {
      const [name, value = `${index}`] = entry.trim().split(" = ");
      const [base, shift = 0] = value.split(" << ").map(Number);
      constants[name.replace("PLUMB_", "")] = base << shift;
    }
  }

  /** @type {Record<string, Record<string, { offset: number, type: string }>>} */
  const layouts = {};
  for (const [, struct, body] of header.matchAll(/struct (\w+) \{(.*?)\}/gs)) {
    layouts[struct] = {};
    let offset = 0;
    for (const line of body.split(";").slice(0, -1)) {
      const pointer = line.match(/\* ?(\w+)/);
      const [type, ...names] = pointer ? ["pointer", pointer[1]] : line.trim().split(/,? +/);
      for (const [name, count = "1"] of names.map((text) => text.split(/[[\]]/))) {
        layouts[struct][name] = { offset, type };
        offset += (sizes[type] ?? 4) * Number(count);
      }
    }
    sizes[struct] = offset;
  }
  return { name, header, functions, constants, layouts };
}

export const core = readHeader("plumb.h");
export const { functions, constants, layouts } = core;
export const interfaceVersion = Number(core.header.match(/PLUMB_INTERFACE_VERSION (\d+)/)?.[1]);
