import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { resolveCharacter } from "plumb-physics";
import { character, poseStride, Refusal } from "../../bench/js/driver.mjs";
import * as havok from "../../bench/js/havok.mjs";
import { measure } from "../../bench/js/measure.mjs";
import * as plumb from "../../bench/js/plumb.mjs";
import { depthGauge } from "../../bench/js/quality.mjs";
import * as rapier from "../../bench/js/rapier.mjs";
import { report } from "../../bench/js/table.mjs";
import { ground, workloads } from "../../bench/workloads.mjs";

/** @import { Engine } from "../../bench/js/driver.mjs" */
/** @import { Body, Shape, Workload } from "../../bench/workloads.mjs" */

/** @type {Record<string, Engine>} */
const engines = { plumb, rapier, havok };
await Promise.all(Object.values(engines).map((engine) => engine.init()));

/** @type {(engine: Engine, workload: Workload) => ReturnType<typeof measure>} */
const run = (engine, workload) => measure(workload, () => engine.build(workload, {}), 0);

/** @type {(actual: unknown, expected: unknown, tolerance: number) => void} */
function assertNear(actual, expected, tolerance) {
  const close = typeof actual === "number" && Math.abs(actual - Number(expected)) <= tolerance;
  assert.ok(close, `${actual} is not within ${tolerance} of ${expected}`);
}

const ball = { sphere: 0.5 };
const cube = { box: [0.5, 0.5, 0.5] };
/** @type {Body} */
const floor = { type: "static", shape: { box: [50, 1, 50] }, position: [0, -1, 0] };

/** @type {(shape: Shape, position: number[], ticks: number) => Workload} */
const oneBody = (shape, position, ticks) => ({
  ticks,
  sleep: false,
  bodies: [floor, { type: "dynamic", shape, position }],
});

for (const [name, engine] of Object.entries(engines)) {
  describe(name, () => {
    test("falls under gravity with no damping", () => {
      const { drift, lost } = run(engine, oneBody(ball, [100, 0, 0], 120));
      // ½gt², to which a first-order step adds at most ½gt·dt.
      assertNear(drift, 19.62 + 0.08, 0.09);
      assert.equal(lost, 1);
    });

    test("slides a kicked cube as far as the workload's friction allows", () => {
      const kicks = [{ tick: 180, body: 1, velocity: [6, 0, 0] }]; // It is asleep by then.
      const figures = run(engine, { ...oneBody(cube, [0, 0.5, 0], 300), sleep: true, kicks });
      assertNear(figures.drift, (6 * 6) / (2 * 0.6 * 9.81), 0.1);
      assertNear(figures.meanHeight, 0.5, 0.02);
    });

    test("holds jointed bodies together, without a collision", () => {
      const joints = [{ a: 0, b: 1, anchorA: [0, 0.5, 0], anchorB: [0, 0.2, 0] }];
      const { jointGap, drift } = run(engine, { ...oneBody(ball, [0, -0.7, 0], 60), joints });
      assertNear(jointGap, 0, 1e-3);
      assertNear(drift, 0, 1e-3);
    });

    test("carries a compound on a kinematic lift", () => {
      const compound = [-1, 0, 1].map((x) => ({ ...ball, position: [x, 0.5, x === 0 ? 1 : -1] }));
      const workload = oneBody({ compound }, [0, 0, 0], 60);
      workload.bodies = workload.bodies.map((body) => ({ ...body, linearVelocity: [0, 2, 0] }));
      workload.bodies[0].type = "kinematic";
      assertNear(run(engine, workload).meanHeight, 2, 0.02);
    });

    test("reads the moved poses, and nothing static", () => {
      const driver = engine.build(oneBody(cube, [1, 9, 3], 1), {});
      for (let tick = 0; tick < 10; tick++) driver.step();
      const out = new Float32Array(2 * poseStride);
      assert.equal(driver.readMoved(out), 1);
      assert.deepEqual([...out.subarray(0, poseStride)], Array(poseStride).fill(0));
      const asFloats = driver.pose(1).position.map(Math.fround);
      assert.deepEqual([...out.subarray(poseStride, poseStride + 3)], asFloats);
      assertNear(out[poseStride + 1], 8.86, 0.02);
      driver.free();
    });

    test("gives each shape its size, and casts rays as far as asked", () => {
      /** @type {Shape[]} */
      const twoMetresTall = [
        { box: [0.5, 1, 0.5] },
        { sphere: 1 },
        { capsule: [0.75, 0.25] },
        { convexHull: [-1, 1, -1, 1, 1, -1, 0, 1, 1, 0, -1, 0] },
        { trimesh: { vertices: [-1, 1, -1, 0, 1, 1, 1, 1, -1], indices: [0, 1, 2] } },
      ];
      for (const shape of twoMetresTall) {
        const bodies = [{ ...floor, shape, position: [0, 0, 0] }];
        const driver = engine.build({ ticks: 1, sleep: false, bodies }, {});
        driver.step();
        const down = { origin: [0, 5, 0], direction: [0, -1, 0] };
        assertNear(driver.cast({ ...down, maxDistance: 4.1 }), 4, 0.01);
        assert.equal(driver.cast({ ...down, maxDistance: 3.9 }), undefined);
        driver.free();
      }
    });

    if (engine === havok) return;

    test("walks a character up and down a step", () => {
      const workload = oneBody(ball, [0, 0.5, 30], 120);
      workload.bodies.push({ ...floor, shape: { box: [1, 0.125, 5] }, position: [3, 0.125, 0] });
      workload.characters = [{ position: [0, 0.92, 0] }];
      workload.sticks = [{ tick: 30, character: 0, move: [1, 0] }];
      const { characters } = run(engine, workload);
      // 1.5 s at 6 m/s, less 0.25 m for getting up to speed and a little at the step.
      assertNear(characters?.walked, 8.6, 0.3);
      assertNear(characters?.grounded, 1, 0.05);
      assert.equal(characters?.lost, 0);
    });

    test("stops two characters that walk into each other", () => {
      const workload = oneBody(ball, [0, 0.5, 30], 1);
      workload.characters = [-2, 2].map((x) => ({ position: [x, 0.92, 0] }));
      const driver = engine.build(workload, {});
      driver.crowd?.steer(0, 1, 0);
      driver.crowd?.steer(1, -1, 0);
      for (let tick = 0; tick < 30; tick++) driver.step();
      // Rapier's bounce off each other, by a tick's walk.
      assertNear(driver.crowd?.status(0).centre[0], -character.radius, 0.11);
      assertNear(driver.crowd?.status(1).centre[0], character.radius, 0.11);
      driver.free();
    });
  });
}

for (const [name, make] of Object.entries(workloads)) {
  test(`${name} starts alike on every engine`, () => {
    const full = make(name === "pyramid" ? 0.2 : 0.05);
    const workload = { ...full, ticks: 3, rays: full.rays?.slice(0, 50) };
    const ours = run(plumb, workload);
    for (const peer of workload.characters ? [rapier] : [rapier, havok]) {
      const theirs = run(peer, workload);
      assert.equal(theirs.lost, 0);
      assert.equal(theirs.rayHits, ours.rayHits);
      assertNear(theirs.meanHeight, ours.meanHeight, 0.02);
      assertNear(theirs.drift, ours.drift, 0.02);
      assertNear(theirs.characters?.walked ?? 0, ours.characters?.walked ?? 0, 0.02);
    }
  });
}

test("the peers' characters have Plumb's default options", () => {
  const defaults = resolveCharacter({ position: [0, 0, 0] });
  for (const [key, value] of Object.entries(character)) {
    assertNear(Reflect.get(defaults, key), value, 1e-6);
  }
});

test("the depth in the ground is that of the lowest corner", () => {
  const { bodies } = oneBody(cube, [1, 0.7, 0], 1);
  bodies[0] = ground(8, 0.5, (x) => x / 2);
  const driver = { pose: (/** @type {number} */ i) => ({ ...bodies[i], rotation: [0, 0, 0, 1] }) };
  assertNear(depthGauge({ ticks: 1, sleep: false, bodies, ground: 0 })?.(driver), 0.55, 1e-9);
});

test("Havok refuses characters", () => {
  assert.throws(() => havok.build(workloads.crowd(0.05), {}), Refusal);
});

test("a restore that gives another state fails the run", () => {
  const workload = oneBody(ball, [0, 9, 0], 1);
  const rollback = { save() {}, restore() {}, snapshotBytes: () => 0 };
  const build = () => Object.assign(rapier.build(workload, {}), { rollback });
  assert.throws(() => measure(workload, build, 0), /another state/);
});

test("the table sets Plumb against each peer that has the figure", () => {
  const text = report([
    { workload: "pile", engine: "plumb-js", rounds: [{ msPerTick: 2, rayMicros: 1 }] },
    { workload: "pile", engine: "rapier", rounds: [{ msPerTick: 9, rayMicros: 3 }] },
    { workload: "pile", engine: "havok", rounds: [{ msPerTick: 1, rayMicros: null }] },
  ]).replaceAll(/ +/g, " ");
  assert.ok(text.includes("| 2.000 | 4.50 (4.50 to 4.50) | 0.50 (0.50 to 0.50) |"), text);
  assert.ok(text.includes("| 1.000 | 3.00 (3.00 to 3.00) | - |"), text);
});

test("a choice that cannot be run is refused with the reason", () => {
  const program = fileURLToPath(new URL("../../bench/compare.mjs", import.meta.url));
  for (const [reason, ...args] of [
    ['No host is named "deno"', "--host", "deno"],
    ['No engine is named "other"', "--engine", "other"],
    ["nothing to run", "--host", "js", "--engine", "jolt"],
    ["nothing to run", "--host", "js", "--threads", "2"],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [program, ...args], {
      encoding: "utf8",
    });
    assert.equal(status, 2);
    assert.ok(stderr.includes(reason), stderr);
  }
});
