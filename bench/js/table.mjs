// The tables of the JavaScript benchmark.
import {
  crowdTable,
  figure,
  qualityColumns,
  ratio,
  refusals,
  rollbackMicros,
  table,
} from "../table.mjs";

/** @import { Column, Read, Series } from "../table.mjs" */

/** Named like a workload: loading an engine, and its size. */
export const startup = "startup";

/** @type {(name: string, read: Read) => Column[]} */
const ratios = (name, read) => ["rapier", "havok"].map((peer) => ratio(name, peer, read));

/** @type {Column[]} */
const stepColumns = [
  ["rounds", ({ rounds }) => String(rounds.length)],
  figure("ms/tick", 3, (f) => f.msPerTick),
  ...ratios("speed", (f) => f.msPerTick),
  ...qualityColumns,
];

const readColumns = [
  figure("poses", 0, (f) => f.posesRead),
  figure("poses µs", 1, (f) => f.posesMicros),
  ...ratios("poses", (f) => f.posesMicros),
  figure("ray µs", 3, (f) => f.rayMicros),
  ...ratios("rays", (f) => f.rayMicros),
];

const rollbackColumns = [
  figure("save µs", 1, (f) => f.saveMicros),
  figure("restore µs", 1, (f) => f.restoreMicros),
  ratio("rollback", "rapier", rollbackMicros),
  figure("snapshot KB", 0, (f) => f.snapshotBytes, 1e3),
];

const startupColumns = [
  figure("import ms", 1, (f) => f.importMs),
  figure("init ms", 1, (f) => f.initMs),
  figure("first step ms", 1, (f) => f.firstStepMs),
  ratio("init", "rapier", (f) => f.initMs),
  ...ratios("all three", (f) => Number(f.importMs) + Number(f.initMs) + Number(f.firstStepMs)),
  figure("wasm KB", 0, (f) => f.wasmBytes, 1e3),
  figure("gzipped KB", 0, (f) => f.gzippedBytes, 1e3),
];

/** @param {Series[]} all */
export function report(all) {
  const ran = all.filter(({ rounds }) => rounds.length > 0);
  const stepped = ran.filter(({ workload }) => workload !== startup);
  return [
    `JavaScript, in Node ${process.versions.node}:`,
    table(stepped, stepColumns),
    crowdTable(stepped),
    table(stepped, readColumns),
    table(
      stepped.filter(({ rounds }) => rounds[0].snapshotBytes),
      rollbackColumns,
    ),
    table(
      ran.filter(({ workload }) => workload === startup),
      startupColumns,
    ),
    refusals(all),
  ]
    .filter(Boolean)
    .join("\n\n");
}
