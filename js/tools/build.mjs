// Builds js/dist from js/src and plumb.h.
//
//   node js/tools/build.mjs [--wasm FILE] [--out FOLDER]
//
// dist/ is committed, so that an install from git runs no script and needs no tool. It holds the
// only copy of the WebAssembly, which stays as it is without --wasm.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { abiSource } from "./abi.mjs";
import { inlineModule } from "./inline.mjs";

const js = fileURLToPath(new URL("..", import.meta.url));
const INLINED = "plumb.wasm.js";
const { values } = parseArgs({ options: { wasm: { type: "string" }, out: { type: "string" } } });
const out = values.out ?? join(js, "dist");

/** @type {Uint8Array<ArrayBuffer>} */
const wasm = values.wasm
  ? readFileSync(values.wasm)
  : (await import(pathToFileURL(join(js, "dist", INLINED)).href)).default();
writeFileSync(join(js, "src/engine/abi.ts"), abiSource(wasm));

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
  if (name !== INLINED) rmSync(join(out, name), { recursive: true });
}
writeFileSync(join(out, INLINED), inlineModule(wasm));
compile("--declaration", "false", "--stripInternal", "false", "--removeComments");
compile("--emitDeclarationOnly");

// Of each module, only what a user can reach is kept: its code, its declarations, or both.
cpSync(join(js, "src/plumb.wasm.d.ts"), join(out, "plumb.wasm.d.ts"));
const wanted = new Set([INLINED, "plumb.wasm.d.ts"]);
/** @param {string} module Without its extension. @param {string} extension */
function keep(module, extension) {
  if (wanted.has(module + extension)) return;
  wanted.add(module + extension);
  const text = readFileSync(join(out, module + extension), "utf8");
  for (const [, path] of text.matchAll(/from "(\..*?)\.js"/g)) {
    keep(join(module, "..", path), extension);
  }
}
keep("index", ".js");
keep("index", ".d.ts");
for (const name of readdirSync(out, { recursive: true, encoding: "utf8" })) {
  if (name.includes(".") && !wanted.has(name)) rmSync(join(out, name));
}
