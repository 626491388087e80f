#!/usr/bin/env node
// Writes the package's WebAssembly as a file of its own, for `initSim({ wasm })`.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const USAGE = `usage: plumb-wasm [--runner] FILE

Writes plumb.wasm to FILE, such as public/plumb.wasm.
With --runner it writes plumb-runner.wasm, for a program that also imports a runner.`;

const words = process.argv.slice(2);
const [file, ...more] = words.filter((word) => word !== "--runner");
if (file === undefined || file.startsWith("-") || more.length > 0) {
  console.error(USAGE);
  process.exit(file === "--help" || file === "-h" ? 0 : 2);
}
const name = words.includes("--runner") ? "plumb-runner" : "plumb";
const { default: decode } = await import(`../dist/${name}.wasm.js`);
try {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, decode());
} catch (failure) {
  console.error(`plumb-wasm: ${failure instanceof Error ? failure.message : failure}`);
  process.exit(2);
}
