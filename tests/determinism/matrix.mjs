// The determinism matrix: runs every cell of the given builds, and prints them as a table.
// usage: node matrix.mjs [--missing "BUILD: REASON"]... [--output FOLDER] BUILD_FOLDER...

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { firstDifference, nameOf, play, resume, runTask } from "./cells.mjs";

/** @import { Build, Cell } from "./cells.mjs" */

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    missing: { type: "string", multiple: true, default: [] },
    output: { type: "string", default: "build/matrix" },
  },
});

/**
 * Says where a cell leaves the reference, and saves both worlds there for `plumb diff`.
 * @param {Cell} cell
 * @param {Cell} reference
 */
function compare(cell, reference) {
  const found = firstDifference(cell, reference);
  if (found === undefined) {
    return reference.records
      .filter(({ snapshot }, index) => snapshot !== cell.records[index].snapshot)
      .map(({ scene }) => `${scene} has other snapshot bytes than in ${nameOf(reference)}`);
  }
  const files = [reference, cell].map((one) => {
    const file = `${one.file}.${found.scene}-${found.ticks}.snapshot`;
    runTask(one, ["save", found.scene, `${found.ticks}`], file);
    return file;
  });
  const where = `${found.scene} first differs from ${nameOf(reference)} after ${found.ticks} ticks`;
  return [`${where}; see: plumb diff ${files.join(" ")}`];
}

/**
 * A cell of the next build, so that every build reads another's files and has its own read.
 * @param {Cell} cell
 * @param {Cell[][]} byBuild
 */
function writerFor(cell, byBuild) {
  const own = byBuild.findIndex((cells) => cells.includes(cell));
  const next = byBuild[(own + 1) % byBuild.length];
  return next[(byBuild[own].indexOf(cell) + 1) % next.length];
}

/** @param {Build} build */
function checkLanes({ name, laneCheck: [program, ...words] }) {
  const result = spawnSync(program, words, { encoding: "utf8" });
  return result.status === 0
    ? []
    : [`${name}, lanes: ${result.error ?? result.stdout + result.stderr}`];
}

/** @param {Cell | undefined} cell */
function verdict(cell) {
  if (cell === undefined) return "";
  if (cell.skipped !== undefined) return "skipped";
  return cell.faults.length === 0 ? "ok" : "FAILED";
}

/**
 * @param {Cell[]} cells
 * @param {Map<Build, string[]>} laneFaults
 */
function printTable(cells, laneFaults) {
  const counts = [...new Set(cells.map(({ threads }) => threads))].sort((a, b) => a - b);
  const rows = [["build", "lanes", "simd \\ threads", ...counts.map(String)]];
  for (const [build, faults] of laneFaults) {
    for (const [index, simd] of build.instructionSets.entries()) {
      const row = cells.filter((cell) => cell.build === build && cell.simd === simd);
      const lead = index === 0 ? [build.name, faults.length === 0 ? "ok" : "FAILED"] : ["", ""];
      const verdicts = counts.map((count) => verdict(row.find(({ threads }) => threads === count)));
      rows.push([...lead, simd, ...verdicts]);
    }
  }
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  for (const row of rows) {
    console.log(
      row
        .map((text, column) => text.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    );
  }
}

mkdirSync(options.output, { recursive: true });
/** @type {Build[]} */
const builds = folders.map((folder) =>
  JSON.parse(readFileSync(join(folder, "matrix.json"), "utf8")),
);
const laneFaults = new Map(builds.map((build) => [build, checkLanes(build)]));
const cells = builds.flatMap((build) =>
  build.instructionSets.flatMap((simd) =>
    build.threads.map((threads) => play({ build, simd, threads }, options.output)),
  ),
);

const played = cells.filter(({ records }) => records.length > 0);
const reference = played.find(({ faults }) => faults.length === 0) ?? played[0];
const byBuild = builds
  .map((build) => played.filter((cell) => cell.build === build))
  .filter((own) => own.length > 0);
for (const cell of played) {
  cell.faults.push(...compare(cell, reference), ...resume(cell, writerFor(cell, byBuild)));
}

printTable(cells, laneFaults);
for (const reason of new Set([
  ...cells.flatMap(({ skipped }) => skipped ?? []),
  ...options.missing,
])) {
  console.log(`skipped: ${reason}`);
}
const faults = [
  ...[...laneFaults.values()].flat(),
  ...cells.flatMap((cell) => cell.faults.map((fault) => `${nameOf(cell)}: ${fault}`)),
];
if (played.length < 2) faults.push("fewer than two cells ran, so nothing was compared");
for (const fault of faults) console.log(`FAILED: ${fault}`);
if (faults.length === 0) {
  console.log(
    `${played.length} cells gave the golden hashes of ${reference.records.length} scenes, wrote ` +
      "the same snapshot bytes, and went on alike from another cell's.",
  );
}
process.exitCode = faults.length === 0 ? 0 : 1;
