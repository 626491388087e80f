#!/usr/bin/env node
// Writes the package's WebAssembly as a file of its own, for `initSim({ wasm })`.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import decode from "../dist/plumb.wasm.js";

const [file, ...more] = process.argv.slice(2);
if (file === undefined || file.startsWith("-") || more.length > 0) {
  console.error("usage: plumb-wasm FILE\n\nWrites plumb.wasm to FILE, such as public/plumb.wasm.");
  process.exit(file === "--help" || file === "-h" ? 0 : 2);
}
try {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, decode());
} catch (failure) {
  console.error(`plumb-wasm: ${failure instanceof Error ? failure.message : failure}`);
  process.exit(2);
}
