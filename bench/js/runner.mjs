// What the three.js binding adds to a frame, in time and in garbage.
//
//   ./dev bench three
//
// That gives Node a young generation so large that nothing is collected while frames run, so the
// growth of the heap is all that they allocated.

import { getHeapStatistics } from "node:v8";
import { initRunner, PhysicsRunner } from "plumb-physics/three";
import * as THREE from "three";
import { median } from "../table.mjs";

const collect = globalThis.gc;
if (!collect) throw new Error("Run it with ./dev bench three.");
await initRunner();

const collider = /** @type {const} */ ({ shapes: [{ box: [0.4, 0.4, 0.4] }] });
const tumbling = /** @type {const} */ ({ rigidBody: { angularVelocity: [1, 2, 3] }, collider });

/**
 * @param {number} count
 * @param {import("plumb-physics/three").Components} components
 */
function runnerOf(count, components, isInstanced = false) {
  const runner = new PhysicsRunner(new THREE.Scene(), { fixedClock: true });
  const mesh = new THREE.InstancedMesh(undefined, undefined, count);
  runner.root.add(mesh);
  for (let index = 0; index < count; ++index) {
    const object = isInstanced ? runner.instance(mesh, index) : new THREE.Object3D();
    if (!isInstanced) runner.root.add(object);
    object.position.set(3 * (index % 250), 0, 3 * Math.floor(index / 250));
    runner.set(object, components);
  }
  runner.start();
  return runner;
}

/** The median of nine batches, after one to warm up. @param {() => void} act @param {number} times */
function measure(act, times) {
  const batches = Array.from({ length: 10 }, () => {
    collect?.();
    const before = getHeapStatistics().used_heap_size;
    const start = process.threadCpuUsage();
    for (let done = 0; done < times; ++done) act();
    const { user, system } = process.threadCpuUsage(start);
    const bytes = getHeapStatistics().used_heap_size - before;
    return { micros: (user + system) / times, bytes: bytes / times };
  }).slice(1);
  /** @param {"micros" | "bytes"} key */
  const figure = (key) => Number(median(batches.map((batch) => batch[key])).toPrecision(3));
  return { "µs of CPU": figure("micros"), "bytes allocated": figure("bytes") };
}

/** @type {Record<string, object>} */
const rows = {};
/** @param {string} name @param {PhysicsRunner} runner @param {number} frames */
function addRow(name, runner, frames) {
  rows[name] = { ...measure(() => runner.frame(1 / 60), frames), steps: runner.stepCount };
  runner.destroy();
}

for (const count of [500, 50_000]) {
  addRow(`${count} static`, runnerOf(count, { collider, static: true }), 20_000);
}
for (const count of [10_000, 1_000]) {
  addRow(`${count} falling`, runnerOf(count, tumbling), 30);
  addRow(`${count} falling instances`, runnerOf(count, tumbling, true), 30);
}
const { world } = runnerOf(10_000, tumbling);
rows["10000 falling, the world's step alone"] = {
  ...measure(() => world?.step(), 30),
  steps: world?.tick,
};
console.table(rows);
