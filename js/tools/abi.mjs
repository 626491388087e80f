// Writes plumb.h as TypeScript. The compiler puts each `const enum` in place as a number.

import { constants, functions, interfaceVersion, layouts, sizes } from "./header.mjs";

/** @param {string} name */
const camelCase = (name) => name.replaceAll(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} opening @param {string[]} lines */
const block = (opening, lines) => `export ${opening} {\n  ${lines.join("\n  ")}\n}\n`;

/** @param {string} what */
const stale = (what) =>
  new Error(`The package's WebAssembly differs from plumb.h in ${what}: run ./dev wasm.`);

/** @param {Uint8Array<ArrayBuffer>} wasm */
export function abiSource(wasm) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm));
  for (const { name, parameters } of functions) {
    const found = exports[name];
    if (typeof found !== "function" || found.length !== parameters.length) throw stale(name);
  }
  const signatures = functions.map(({ result, name, parameters }) => {
    const typed = parameters.map((parameter) => `${camelCase(parameter)}: number`).join(", ");
    return `${name}(${typed}): ${result === "void" ? "void" : "number"};`;
  });
  return [
    "// Written from include/plumb/plumb.h by js/tools/abi.mjs.\n",
    block("interface Exports", [
      "memory: { buffer: ArrayBuffer };",
      "_initialize(): void;",
      ...signatures,
    ]),
    block("const enum C", [
      `INTERFACE_VERSION = ${interfaceVersion},`,
      ...Object.entries(constants).map(([name, value]) => `${name} = ${value},`),
    ]),
    ...Object.entries(layouts).map(([struct, fields]) =>
      block(`const enum ${struct}`, [
        ...Object.entries(fields).map(([name, { offset }]) => `${camelCase(name)} = ${offset},`),
        `sizeof = ${sizes[struct]},`,
      ]),
    ),
  ].join("\n");
}
