// Writes the C headers as TypeScript. The compiler puts each `const enum` in place as a number.

import { constants, core, interfaceVersion, layouts, readHeader, sizes } from "./header.mjs";

/** @param {string} name */
const camelCase = (name) => name.replaceAll(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} opening @param {string[]} lines */
const block = (opening, lines) => `export ${opening} {\n  ${lines.join("\n  ")}\n}\n`;

/** The shortest decimal that makes a float. @param {number} float */
function shortest(float) {
  const decimals = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digits) => Number(float.toPrecision(digits)));
  return decimals.find((decimal) => Math.fround(decimal) === float);
}

/**
 * Asks the engine, so that `resolveCharacter` knows them before it is loaded.
 * @param {WebAssembly.Exports} exports
 */
function characterDefaults({ memory, ...exports }) {
  const c = /** @type {Record<string, (...words: number[]) => number>} */ (exports);
  const size = sizes.PlumbCharacterDesc;
  c._initialize();
  const address = c.plumb_allocate(size);
  if (c.plumb_character_desc_init(address, size, 0) !== constants.OK) throw stale("its structs");
  const view = new DataView(/** @type {WebAssembly.Memory} */ (memory).buffer, address);
  const { size: _, id, position, reserved, ...fields } = layouts.PlumbCharacterDesc;
  return Object.entries(fields).map(([name, { offset, type }]) => {
    if (type === "float") return `${camelCase(name)}: ${shortest(view.getFloat32(offset, true))},`;
    const value = type === "double" ? view.getFloat64(offset, true) : view.getInt32(offset, true);
    return `${camelCase(name)}: ${value},`;
  });
}

/** @param {string} what */
const stale = (what) =>
  new Error(`The package's WebAssembly differs from its header in ${what}: run ./dev wasm.`);

/**
 * @param {typeof core} header
 * @param {WebAssembly.Exports} exports
 * @param {{ members: string[], enumName: string, values: string[] }} more
 */
function declare({ name: file, functions, constants, layouts }, exports, more) {
  for (const { name, parameters } of functions) {
    const found = exports[name];
    if (typeof found !== "function" || found.length !== parameters.length) throw stale(name);
  }
  const signatures = functions.map(({ result, name, parameters }) => {
    const typed = parameters.map((parameter) => `${camelCase(parameter)}: number`).join(", ");
    return `${name}(${typed}): ${result === "void" ? "void" : "number"};`;
  });
  return [
    `// Written from include/plumb/${file} by js/tools/abi.mjs.\n`,
    block("interface Exports", [...more.members, ...signatures]),
    block(`const enum ${more.enumName}`, [
      ...more.values,
      ...Object.entries(constants).map(([name, value]) => `${name} = ${value},`),
    ]),
    ...Object.entries(layouts).map(([struct, fields]) =>
      block(`const enum ${struct}`, [
        ...Object.entries(fields).map(([name, { offset }]) => `${camelCase(name)} = ${offset},`),
        `sizeof = ${sizes[struct]},`,
      ]),
    ),
  ];
}

/** @param {Uint8Array<ArrayBuffer>} wasm */
export function abiSource(wasm) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm));
  return [
    ...declare(core, exports, {
      members: ["memory: { buffer: ArrayBuffer };", "_initialize(): void;"],
      enumName: "C",
      values: [`INTERFACE_VERSION = ${interfaceVersion},`],
    }),
    block("const CHARACTER_DEFAULTS =", characterDefaults(exports)),
  ].join("\n");
}

/** @param {Uint8Array<ArrayBuffer>} wasm */
export function runnerAbiSource(wasm) {
  const imports = { host: { hook() {} } };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), imports);
  return declare(readHeader("scene/runner.h"), exports, {
    members: ["plumb_runner_host_hook(): number;"],
    enumName: "R",
    values: [`NO_ENTITY = ${2 ** 32 - 1},`],
  }).join("\n");
}
