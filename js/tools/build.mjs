// Builds js/dist from js/src.
//
//   node js/tools/build.mjs [--wasm FILE] [--runner-wasm FILE] [--net-wasm FILE] [--out FOLDER]
//
// dist/ is committed, so that an install from git runs no script and needs no tool. It holds the
// only copy of each WebAssembly module, which stays as it is without its option.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { inlineModule } from "./inline.mjs";

const js = fileURLToPath(new URL("..", import.meta.url));
const { values } = parseArgs({
  options: {
    wasm: { type: "string" },
    "runner-wasm": { type: "string" },
    "net-wasm": { type: "string" },
    out: { type: "string" },
  },
});
const out = values.out ?? join(js, "dist");
const ENTRIES = [
  "index",
  "net/index",
  "scene/index",
  "scene/no-physics",
  "three/index",
  "three/no-physics",
];

/** @type {Map<string, string>} The text of each module that holds WebAssembly. */
const inlined = new Map();
for (const { name, file } of [
  { name: "plumb.wasm", file: values.wasm },
  { name: "plumb-runner.wasm", file: values["runner-wasm"] },
  { name: "plumb-net.wasm", file: values["net-wasm"] },
]) {
  /** @type {Uint8Array<ArrayBuffer>} */
  const wasm = file
    ? readFileSync(file)
    : (await import(pathToFileURL(join(js, "dist", `${name}.js`)).href)).default();
  inlined.set(`${name}.js`, inlineModule(wasm, name));
}

/** @param {string[]} options */
function compile(...options) {
  const tsc = join(js, "../node_modules/typescript/bin/tsc");
  const { status } = spawnSync(process.execPath, [tsc, "-p", js, "--outDir", out, ...options], {
    stdio: "inherit",
  });
  if (status !== 0) process.exit(1);
}

compile("--noEmit");
mkdirSync(out, { recursive: true });
for (const name of readdirSync(out)) {
  if (!inlined.has(name)) rmSync(join(out, name), { recursive: true });
}
for (const [name, text] of inlined) writeFileSync(join(out, name), text);
compile("--declaration", "false", "--stripInternal", "false", "--removeComments");
compile("--emitDeclarationOnly");

// Of each module, only what a user can reach is kept: its code, its declarations, or both.
const declared = [...inlined.keys()].map((name) => name.replace(/js$/, "d.ts"));
for (const name of declared) cpSync(join(js, "src", name), join(out, name));
const wanted = new Set([...inlined.keys(), ...declared]);
/** @param {string} module Without its extension. @param {string} extension */
function keep(module, extension) {
  if (wanted.has(module + extension)) return;
  wanted.add(module + extension);
  const text = readFileSync(join(out, module + extension), "utf8");
  for (const [, path] of text.matchAll(/from "(\..*?)\.js"/g)) {
    keep(join(module, "..", path), extension);
  }
}
for (const entry of ENTRIES) {
  keep(entry, ".js");
  keep(entry, ".d.ts");
}

for (const name of readdirSync(out, { recursive: true, encoding: "utf8" })) {
  if (name.includes(".") && !wanted.has(name)) rmSync(join(out, name));
}
