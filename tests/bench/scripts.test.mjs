import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { report } from "../../bench/table.mjs";
import { workloadJson, workloads } from "../../bench/workloads.mjs";

/** @import { Figures } from "../../bench/table.mjs" */

const folder = mkdtempSync(join(tmpdir(), "plumb-bench-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * Runs three ticks of a small workload.
 * @param {string} name
 * @param {string[]} options
 */
function bench(name, ...options) {
  const workload = JSON.parse(workloadJson(name, 0.25));
  const file = join(folder, `${name}.json`);
  writeFileSync(file, JSON.stringify({ ...workload, ticks: 3, rays: workload.rays.slice(0, 50) }));
  const program = process.env.PLUMB_BENCH ?? "build/plumb-bench";
  return spawnSync(program, [file, ...options], { encoding: "utf8" });
}

for (const name of Object.keys(workloads)) {
  test(`${name} starts alike on both engines`, () => {
    /** @type {Figures} */
    const jolt = JSON.parse(bench(name, "--engine", "jolt").stdout);
    assert.equal(jolt.lost, 0);
    /** @type {Figures} */
    const plumb = JSON.parse(bench(name).stdout);
    assert.equal(plumb.rayHits, jolt.rayHits);
    assert.ok(Math.abs(Number(plumb.meanHeight) - Number(jolt.meanHeight)) < 0.02);
    assert.match(plumb.hash, /^[0-9a-f]{16}$/);
    assert.ok(Object.keys(plumb.stages ?? {}).length > 0);
  });
}

test("a bad option is refused by name", () => {
  for (const options of [
    ["--simd", "mmx"],
    ["--threads", "0"],
    ["--engine", "other"],
    ["--substep-rate", "480", "--engine", "jolt"],
  ]) {
    const { status, stderr } = bench("pile", ...options);
    assert.equal(status, 2);
    assert.ok(stderr.includes(options[0]), stderr);
  }
});

test("the table gives medians, ratios within each round, and refusals", () => {
  /** @param {number[]} times */
  const rounds = (...times) =>
    times.map((msPerTick) => /** @type {Figures} */ ({ simd: "avx2", msPerTick, rayMicros: null }));
  const text = report([
    { workload: "pile", engine: "plumb", rounds: rounds(1, 10, 2) },
    { workload: "pile", engine: "jolt", rounds: rounds(3, 50, 16) },
    { workload: "chains", engine: "plumb", rounds: [], refusal: "no joints" },
  ]).replaceAll(/ +/g, " ");
  assert.ok(text.includes("| pile | plumb | avx2 | 2.000 | 5.00 (3.00 to 8.00) | - |"), text);
  assert.ok(text.includes("| pile | jolt | avx2 | 16.000 | - |"), text);
  assert.ok(text.includes("chains did not run on plumb: no joints"), text);
});
