import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createPhysics, initSim, restorePhysics } from "plumb-physics";
import { call, callsOf, populate, Random } from "./support/calls.mjs";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

/** @type {WebAssembly.Memory} */
let memory;
const { instantiate } = WebAssembly;
Object.assign(WebAssembly, {
  /** @param {WebAssembly.Module} module */
  async instantiate(module) {
    const instance = await instantiate(module);
    memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    return instance;
  },
});
await initSim();

async function collect() {
  for (let pass = 0; pass < 3; ++pass) {
    gc();
    await setImmediate();
  }
}

/**
 * The WebAssembly's memory never shrinks, so a leak shows only once it has used up what is free.
 * @param {number} rounds @param {() => unknown} round
 */
async function assertFlat(rounds, round) {
  for (let count = 0; count < 10; ++count) await round();
  await collect();
  const [wasm, heap] = [memory.buffer.byteLength, process.memoryUsage().heapUsed];
  for (let count = 0; count < rounds; ++count) await round();
  await collect();
  assert.equal(memory.buffer.byteLength, wasm);
  assert.ok(process.memoryUsage().heapUsed < heap + 1e6);
}

test("memory is flat over 20,000 rollbacks, with a checkpoint reused or released", async () => {
  const world = populate(createPhysics());
  const inputs = new Map([[11, { moveX: 1, moveZ: 0, jump: true }]]);
  const reused = world.save();
  const hashes = new Set();
  await assertFlat(20_000, () => {
    const fresh = world.save();
    world.save(reused);
    world.addBody({ shape: { convexHull: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] } });
    world.removeBody(7);
    assert.ok(world.step(inputs).events.length > 0);
    hashes.add(world.stateHash());
    world.restore(fresh);
    world.restore(reused);
    fresh.release();
  });
  assert.equal(hashes.size, 1);
});

test("snapshots, large arguments and refused calls leave nothing behind", async () => {
  const world = populate(createPhysics());
  const convexHull = new Float32Array(60_000);
  await assertFlat(500, () => {
    restorePhysics(world.snapshot()).destroy();
    assert.throws(() => world.addBody({ shape: { convexHull }, mass: -1 }), RangeError);
  });
});

test("dropped checkpoints are freed", async () => {
  const world = populate(createPhysics({ sleep: false }));
  await assertFlat(30, async () => {
    for (let count = 0; count < 100; ++count) {
      world.step();
      world.save();
    }
    await collect();
  });
});

test("dropped worlds are freed, and the one that is kept works on", async () => {
  const [kept, twin] = [populate(createPhysics()), populate(createPhysics())];
  // Its buffers grow to what its coming steps need, which is no leak.
  const start = kept.save();
  while (kept.tick < 40) kept.step();
  kept.restore(start);
  /** @type {unknown[]} */
  const outlivingTheirWorlds = [];
  await assertFlat(30, async () => {
    for (let count = 0; count < 10; ++count) {
      const world = populate(createPhysics());
      outlivingTheirWorlds[count] = [world.step(), world.save(), world.movedBodies()];
    }
    kept.step();
    await collect();
  });
  while (twin.tick < kept.tick) twin.step();
  assert.equal(kept.stateHash64(), twin.stateHash64());
});

test("worlds that take turns give what each gives alone", () => {
  /** @param {number[]} seeds */
  const hashesOf = (seeds) => {
    const games = seeds.map((seed) => {
      const world = populate(createPhysics());
      return { world, calls: Object.entries(callsOf(world, new Random(seed))) };
    });
    for (const turn of games[0].calls.keys()) {
      for (const { world, calls } of games) {
        const [method, draw] = calls[turn];
        call(world, method, Object.values(draw()));
        world.step();
      }
    }
    return games.map(({ world }) => world.stateHash64());
  };
  const seeds = [...new Array(20).keys()];
  assert.deepEqual(
    hashesOf(seeds),
    seeds.flatMap((seed) => hashesOf([seed])),
  );
});
