// The two places where engines are compared, and how to run one engine once in each.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { report as jsReport } from "./js/table.mjs";
import { report as nativeReport } from "./table.mjs";
import { workloadJson } from "./workloads.mjs";

/** @import { Series } from "./table.mjs" */

/**
 * @typedef {object} Host
 * @property {string[]} engines Plumb first.
 * @property {string[]} command Takes a workload's file and `--engine`, and prints its figures.
 * @property {("threads" | "simd" | "substep-rate")[]} plumbOptions Those that it passes on.
 * @property {"threads"[]} peerOptions
 * @property {number} patienceSeconds Unless `--rounds` is given, no round of a workload starts later.
 * @property {(all: Series[]) => string} report
 */

/** @param {string} path */
const near = (path) => fileURLToPath(new URL(path, import.meta.url));

export const processor = cpus()[0]?.model ?? "Unknown CPU";

/** @type {(...choice: Parameters<typeof workloadJson>) => string} Returns the file's path. */
export function writeWorkload(name, scale, from) {
  const folder = near("../build/workloads");
  mkdirSync(folder, { recursive: true });
  const file = join(folder, scale === 1 ? `${name}.json` : `${name}-${scale}.json`);
  writeFileSync(file, workloadJson(name, scale, from));
  return file;
}

/** @type {Record<string, Host>} */
export const hosts = {
  native: {
    engines: ["plumb", "jolt"],
    command: [near("../build/plumb-bench")],
    plumbOptions: ["threads", "simd", "substep-rate"],
    peerOptions: ["threads"],
    patienceSeconds: Number.POSITIVE_INFINITY,
    report: nativeReport,
  },
  js: {
    engines: ["plumb-js", "rapier", "havok"],
    command: [process.execPath, near("js/run.mjs")],
    plumbOptions: ["substep-rate"],
    peerOptions: [],
    patienceSeconds: 15,
    report: jsReport,
  },
};

export const exitFailed = 1;
export const exitBadInput = 2;

export class Failure extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Adds the figures of one fresh process to a series, or the engine's reason to refuse.
 * @param {Host} host
 * @param {Series} series
 * @param {string[]} args
 * @param {string} engine
 */
export function runRound({ command: [program, ...first] }, series, args, engine = series.engine) {
  const run = spawnSync(program, [...first, ...args, "--engine", engine], { encoding: "utf8" });
  if (run.status === 0) {
    series.rounds.push(JSON.parse(run.stdout));
  } else if (run.status === exitBadInput && series.rounds.length === 0) {
    series.refusal = run.stderr.split("\n")[0].replace("plumb-bench: ", "");
  } else {
    const cause = run.error?.message ?? (run.stderr.trim() || run.signal);
    throw new Failure(`${series.workload} failed on ${series.engine}: ${cause}`, exitFailed);
  }
}
