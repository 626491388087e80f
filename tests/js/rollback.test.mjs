import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics, isSnapshot, restorePhysics, simulationRevision } from "plumb-physics";
import { populate } from "./support/calls.mjs";
import { cube, run, withFloor } from "./support/worlds.mjs";

test("checkpoints restore in any order, ids and tick included", () => {
  const world = populate(createPhysics());
  const history = [0, 1, 2].map(() => {
    const [checkpoint, tick, hash] = [world.save(), world.tick, world.stateHash64()];
    const added = world.addBody({ shape: cube, position: [0, 2, -2] });
    return { checkpoint, tick, hash, added, events: run(world, 15) };
  });
  for (const { checkpoint, tick, hash, added, events } of [1, 0, 2, 0].map((at) => history[at])) {
    world.restore(checkpoint);
    assert.deepEqual([world.tick, checkpoint.tick, world.stateHash64()], [tick, tick, hash]);
    assert.equal(world.addBody({ shape: cube, position: [0, 2, -2] }), added);
    assert.deepEqual(run(world, 15), events);
  }
});

test("a checkpoint is reused, released, and of one world alone", () => {
  const [world, other] = [withFloor(), withFloor()];
  const checkpoint = world.save();
  world.step();
  assert.equal(world.save(checkpoint), checkpoint);
  assert.equal(checkpoint.tick, 1);
  assert.throws(() => other.restore(checkpoint), { name: "RangeError", message: /checkpoint/ });
  checkpoint.release();
  checkpoint.release();
  assert.throws(() => world.restore(checkpoint), { name: "RangeError", message: /released/ });
  world.restore(world.save(checkpoint));
  world.destroy();
  assert.throws(() => other.restore(checkpoint), RangeError);
  checkpoint.release();
});

test("a snapshot makes or replaces a world, from any kind of bytes", () => {
  const world = populate(createPhysics({ tickRate: 60 }));
  run(world, 20);
  const bytes = world.snapshot();
  const inPacket = Buffer.concat([Buffer.of(1, 2, 3), bytes]).subarray(3);
  const report = {};
  const copies = [restorePhysics(bytes, { report }), restorePhysics(bytes.buffer), withFloor()];
  assert.deepEqual([report, copies[2].load(inPacket)], [{ exact: true }, { exact: true }]);
  const events = run(world, 40);
  for (const copy of copies) {
    assert.deepEqual([copy.tick, copy.tickRate], [20, 60]);
    assert.deepEqual(run(copy, 40), events);
    assert.deepEqual(
      [copy.stateHash(), copy.snapshotHash()],
      [world.stateHash(), world.snapshotHash()],
    );
  }

  assert.deepEqual([isSnapshot(bytes), isSnapshot(bytes.subarray(1))], [true, false]);
  assert.ok(simulationRevision() >= 1);
  for (const length of [0, 9, bytes.length - 1]) {
    assert.throws(() => restorePhysics(bytes.subarray(0, length)), RangeError);
    assert.throws(() => copies[0].load(bytes.subarray(0, length)), RangeError);
  }
  assert.equal(copies[0].stateHash64(), world.stateHash64());
});

test("a snapshot without assets takes them from a world", () => {
  const world = withFloor();
  world.addBody({ shape: { convexHull: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] } });
  const bytes = world.snapshot({ assets: false });
  assert.ok(bytes.length < world.snapshot().length);
  assert.throws(() => restorePhysics(bytes), RangeError);
  assert.equal(restorePhysics(bytes, { assetsFrom: world }).stateHash(), world.stateHash());
  world.destroy();
  assert.throws(() => restorePhysics(bytes, { assetsFrom: world }), /destroyed/);
});

test("hashes are unsigned", () => {
  const world = withFloor();
  for (let tick = 0; tick < 40; ++tick) {
    world.step();
    for (const hash of [world.stateHash(), world.snapshotHash()]) assert.equal(hash >>> 0, hash);
    assert.equal(BigInt.asUintN(64, world.stateHash64()), world.stateHash64());
  }
});
