// Runs one workload on one engine in this process, and prints its figures as JSON, as `plumb-bench`
// does. With no workload, it measures how the engine starts.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { Refusal } from "./driver.mjs";
import { measure } from "./measure.mjs";

/** @import { Workload } from "../workloads.mjs" */
/** @import { Engine } from "./driver.mjs" */

const warmUpMs = 500;

/** @type {Record<string, {name: string, load: () => Promise<Engine>}>} */
const engines = {
  "plumb-js": { name: "plumb-physics", load: () => import("./plumb.mjs") },
  rapier: { name: "@dimforge/rapier3d-deterministic-compat", load: () => import("./rapier.mjs") },
  havok: { name: "@babylonjs/havok", load: () => import("./havok.mjs") },
};

const usage = `usage: run.mjs [WORKLOAD.json] --engine ${Object.keys(engines).join("|")} [--substep-rate N]`;

/** @type {Workload} */
const oneBox = {
  ticks: 1,
  sleep: false,
  bodies: [
    { type: "static", shape: { box: [5, 1, 5] }, position: [0, -1, 0] },
    { type: "dynamic", shape: { box: [1, 1, 1] }, position: [0, 1, 0] },
  ],
};

/**
 * V8 compiles WebAssembly a function at a time, on first use, so the first step is part of starting.
 * @param {(typeof engines)[string]} chosen
 */
async function start({ name, load }) {
  const began = performance.now();
  await import(name);
  const importMs = performance.now() - began;
  const engine = await load();
  const loaded = performance.now();
  await engine.init();
  const ready = performance.now();
  engine.build(oneBox, {}).step();
  const firstStepMs = performance.now() - ready;
  return { engine, times: { importMs, initMs: ready - loaded, firstStepMs } };
}

function readCommandLine() {
  try {
    const { positionals, values } = parseArgs({
      allowPositionals: true,
      options: {
        engine: { type: "string", default: "plumb-js" },
        "substep-rate": { type: "string" },
      },
    });
    if (!Object.hasOwn(engines, values.engine)) throw new Error(`--engine: no "${values.engine}"`);
    const rate = values["substep-rate"];
    if (rate !== undefined && values.engine !== "plumb-js") {
      throw new Error("--substep-rate: the peers run at their default settings");
    }
    return {
      chosen: engines[values.engine],
      options: rate === undefined ? {} : { substepRate: Number(rate) },
      /** @type {Workload | undefined} */
      workload: positionals[0] ? JSON.parse(readFileSync(positionals[0], "utf8")) : undefined,
    };
  } catch (error) {
    throw new Refusal(`${error instanceof Error ? error.message : error}\n${usage}`);
  }
}

async function main() {
  const { chosen, options, workload } = readCommandLine();
  const { engine, times } = await start(chosen);
  if (workload) return measure(workload, () => engine.build(workload, options), warmUpMs);
  const wasm = await engine.wasm();
  return { ...times, wasmBytes: wasm.length, gzippedBytes: gzipSync(wasm, { level: 9 }).length };
}

try {
  console.log(JSON.stringify(await main(), null, 2));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
