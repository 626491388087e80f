// What follows from the C headers: each WebAssembly module's exports, and their offsets and
// constants in TypeScript. It runs last, so that it sees the headers with their regions filled.

import { type Header, parseHeaders } from "../header.ts";
import type { Lines, Output } from "../output.ts";
import { camelCase } from "../text.ts";

/** The compiler puts each member of a `const enum` in place as a number. */
function abi(header: Header, constantsName: string, moreExports: readonly string[]): Lines {
  const block = (opening: string, lines: readonly string[]) =>
    `\nexport ${opening} {\n  ${lines.join("\n  ")}\n}`;
  const members = (values: [string, number][]) => values.map(([name, n]) => `${name} = ${n},`);
  const signatures = header.functions.map(({ name, result, parameters }) => {
    const typed = parameters.map(({ name }) => `${camelCase(name)}: number`).join(", ");
    return `${name}(${typed}): ${result === "void" ? "void" : "number"};`;
  });
  return [
    block("interface Exports", [...moreExports, ...signatures]),
    block(`const enum ${constantsName}`, members(Object.entries(header.constants))),
    Object.entries(header.layouts).map(([struct, fields]) =>
      block(`const enum ${struct}`, [
        ...members(Object.entries(fields).map(([name, { offset }]) => [camelCase(name), offset])),
        `sizeof = ${header.sizes[struct]},`,
      ]),
    ),
  ];
}

const WASM_TYPES: Record<string, string> = {
  float: "f32",
  double: "f64",
  int64_t: "i64",
  uint64_t: "i64",
};

/** A function that returns a status is exported through a guard: see src/capi/guards.cpp. */
function emitExports(output: Output, folder: string, headers: readonly Header[]): void {
  const functions = headers.flatMap((header) => header.functions);
  const guarded = functions.filter(({ result }) => result === "PlumbStatus");
  const guards = guarded.map(({ name, parameters }) => {
    const types = parameters.map(({ type }) => WASM_TYPES[type] ?? "i32").join(", ");
    const passed = parameters.map((_, index) => `PLUMB_PASS(${index})`);
    return `PLUMB_GUARD("${name}", "${types}", ${passed.join(" ")}, ${passed.at(-1)})`;
  });
  output.file(`${folder}/guarded_exports.inc`, guards);
  const plain = functions.filter((entry) => !guarded.includes(entry)).map(({ name }) => `_${name}`);
  output.file(`${folder}/plain_exports.txt`, plain);
}

export default function emit(output: Output): void {
  // A macro is in no syntax tree, so the two that JavaScript needs are given as constants too.
  const [core, runner] = parseHeaders([
    `${output.read("include/plumb/plumb.h")}enum { INTERFACE_VERSION = PLUMB_INTERFACE_VERSION };\n`,
    `${output.read("include/plumb/scene/runner.h")}enum : uint32_t { NO_ENTITY = PLUMB_NO_ENTITY };\n`,
  ]);
  const ofModule = ["memory: { buffer: ArrayBuffer };", "_initialize(): void;"];
  output.file("js/src/engine/abi.ts", abi(core, "C", ofModule));
  output.file("js/src/scene/abi.ts", abi(runner, "R", ["plumb_runner_host_hook(): number;"]));
  emitExports(output, "src/capi", [core]);
  emitExports(output, "src/scene/capi", [core, runner]);
  const functions = core.functions.map(({ name }) => name);
  output.file("tests/capi/header.json", JSON.stringify({ ...core, functions }));
}
