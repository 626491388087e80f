import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chart } from "../../bench/chart.mjs";
import { measure } from "../../bench/js/measure.mjs";
import * as npmPackage from "../../bench/js/plumb.mjs";
import { report } from "../../bench/table.mjs";
import { workloadJson, workloads } from "../../bench/workloads.mjs";

/** @import { Figures, Series } from "../../bench/table.mjs" */

const folder = mkdtempSync(join(tmpdir(), "plumb-bench-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * Three ticks of a small workload.
 * @param {string} name
 */
function small(name) {
  const workload = JSON.parse(workloadJson(name, 0.25));
  return { ...workload, ticks: 3, rays: workload.rays.slice(0, 50) };
}

/**
 * @param {string} name
 * @param {string[]} options
 */
function bench(name, ...options) {
  const file = join(folder, `${name}.json`);
  writeFileSync(file, JSON.stringify(small(name)));
  const program = process.env.PLUMB_BENCH ?? "build/plumb-bench";
  return spawnSync(program, [file, ...options], { encoding: "utf8" });
}

test("the serial share is measured on the same world", () => {
  /** @type {Figures[]} */
  const [alone, inTurn] = [[], ["--threads", "8", "--in-turn"]].map((options) =>
    JSON.parse(bench("crowd", ...options).stdout),
  );
  assert.equal(inTurn.hash, alone.hash);
  assert.equal(alone.serialShare, null);
  assert.ok(Number(inTurn.serialShare) > 0);
  assert.deepEqual(Object.keys(inTurn.serialStages ?? {}), Object.keys(alone.stages ?? {}));
  assert.equal(bench("crowd", "--in-turn").status, 2);
});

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

  test(`${name} is the same world, and scores the same, in JavaScript`, async () => {
    await npmPackage.init();
    const workload = small(name);
    const js = measure(workload, () => npmPackage.build(workload, {}), 0);
    /** @type {Figures} */
    const native = JSON.parse(bench(name).stdout);
    assert.equal(js.hash, native.hash);
    /** @param {Figures} figures */
    const scores = ({ lost, drift, meanHeight, jointGap, sunk, rayHits, characters }) =>
      [lost, drift, meanHeight, jointGap, sunk, rayHits, ...Object.values(characters ?? {})].map(
        Number,
      );
    assert.equal(scores(js).length, scores(native).length);
    scores(native).forEach((score, i) => {
      assert.ok(Math.abs(scores(js)[i] - score) < 1e-4, `${scores(js)} and ${scores(native)}`);
    });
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

test("the chart has a bar, to scale, for each figure that both engines gave", () => {
  /** @type {(workload: string, engine: string, msPerTick: number, rayMicros?: number) => Series} */
  const series = (workload, engine, msPerTick, rayMicros) => ({
    workload,
    engine,
    rounds: [{ msPerTick, rayMicros }],
  });
  const drawing = chart(
    [
      ...[series("pile", "plumb", 1), series("pile", "jolt", 8)],
      ...[series("arena", "plumb", 1, 2), series("arena", "jolt", 4, 1)],
      series("bare", "plumb", 1),
    ],
    "A <fast> CPU",
  );
  const widths = [...drawing.matchAll(/<rect x=.*? width="(.*?)"/g)].map(([, width]) => +width);
  assert.deepEqual(widths, [180, 90, 11.3]);
  const texts = [...drawing.matchAll(/<text.*?>(.*?)</g)].map(([, text]) => text);
  assert.deepEqual(texts.slice(0, 7), [
    ...["pile", "arena", "arena rays"],
    ...["Native, over Jolt", "8.0×", "4.0×", "0.5×"],
  ]);
  assert.equal(texts.at(-1), "A &#60;fast&#62; CPU");
});
