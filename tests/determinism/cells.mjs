// Runs the cells of the determinism matrix, and judges what they print.

import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {object} Build What CMake writes to matrix.json.
 * @property {string} name
 * @property {string[]} instructionSets
 * @property {number[]} threads
 * @property {string[]} sceneHashes A command.
 * @property {string[]} laneCheck A command.
 *
 * @typedef {{ build: Build, simd: string, threads: number }} Place
 * @typedef {Place & { file: string, records: Record[], skipped?: string, faults: string[] }} Cell
 * @typedef {{ scene: string, snapshot: string, golden: string, hash: string, ticks: string[] }} Record
 */

const cannotRunHere = 77;

/** @param {Place} place */
export function nameOf({ build, simd, threads }) {
  return `${build.name}, ${simd}, ${threads} thread${threads === 1 ? "" : "s"}`;
}

/**
 * Through files, because WebAssembly in Node cannot wait on a pipe.
 * @param {Place} place
 * @param {string[]} words The task, and what follows the instruction set and threads.
 * @param {string} output
 * @param {string} [input]
 */
export function runTask({ build, simd, threads }, [task, ...more], output, input) {
  const [program, ...leading] = build.sceneHashes;
  const from = input === undefined ? "ignore" : openSync(input, "r");
  const to = openSync(output, "w");
  const result = spawnSync(program, [...leading, task, simd, `${threads}`, ...more], {
    stdio: [from, to, "pipe"],
    encoding: "utf8",
    timeout: 900_000,
  });
  closeSync(to);
  if (from !== "ignore") closeSync(from);
  const complaint = result.error?.message ?? result.stderr.trim();
  return {
    status: result.status,
    complaint: complaint || `ended by ${result.signal ?? result.status}`,
  };
}

/**
 * @param {string} file
 * @returns {Record[]}
 */
function readRecords(file) {
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => {
    const [scene, snapshot, golden, hash, ...ticks] = line.split(" ");
    return { scene, snapshot, golden, hash, ticks };
  });
}

/**
 * Plays every scene, and expects the golden hashes.
 * @param {Place} place
 * @param {string} folder
 * @returns {Cell}
 */
export function play(place, folder) {
  const file = join(folder, `${nameOf(place).replaceAll(/\W+/g, "-")}.txt`);
  const { status, complaint } = runTask(place, ["play"], file);
  if (status === cannotRunHere)
    return { ...place, file, records: [], skipped: complaint, faults: [] };
  if (status !== 0) return { ...place, file, records: [], faults: [complaint] };

  const records = readRecords(file);
  const faults = records
    .filter(({ hash, golden }) => hash !== golden)
    .map(({ scene, hash, golden }) => `${scene} gives 0x${hash}, not the golden 0x${golden}`);
  if (records.length === 0) faults.push("played no scene");
  return { ...place, file, records, faults };
}

/**
 * The first scene in which two cells part, and after how many ticks.
 * @param {Cell} cell
 * @param {Cell} reference
 */
export function firstDifference(cell, reference) {
  for (const [index, { scene, ticks }] of reference.records.entries()) {
    const tick = ticks.findIndex((hash, at) => hash !== cell.records[index]?.ticks[at]);
    if (tick >= 0) return { scene, ticks: tick + 1 };
  }
  return undefined;
}

/**
 * Has the cell go on from the snapshots in another's file. Returns what went wrong.
 * @param {Cell} cell
 * @param {Cell} writer
 */
export function resume(cell, writer) {
  const file = `${cell.file}.resumed`;
  const { status, complaint } = runTask(cell, ["resume"], file, writer.file);
  if (status !== 0) return [`cannot go on from ${nameOf(writer)}: ${complaint}`];

  const resumed = readRecords(file);
  return writer.records.flatMap(({ scene, snapshot, ticks }, index) => {
    const rest = ticks.slice(Math.floor(ticks.length / 2));
    const same = resumed[index]?.snapshot === snapshot && `${resumed[index].ticks}` === `${rest}`;
    return same ? [] : [`${scene} goes on differently from the snapshot of ${nameOf(writer)}`];
  });
}
