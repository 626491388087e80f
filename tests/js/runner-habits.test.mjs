// What those who know three.js write without looking anything up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALL_LAYERS, Layer } from "plumb-physics";
import { initRunner, PhysicsRunner } from "plumb-physics/three";
import * as THREE from "three";
import { box, CRATE, inWorld, near, stage } from "./support/stages.mjs";

await initRunner();

/** @type {import("./support/stages.mjs").Components} */
const PLATFORM = { rigidBody: { type: "kinematic" }, collider: box(3, 0.1, 3) };

test("adding to an angle and a position on each tick gives one result at any frame rate", () => {
  const hashes = [30, 60, 144].map((rate) => {
    const { runner, add, run, world } = stage({ fixedClock: true });
    const platform = add("platform", [0, 0, 0], PLATFORM);
    add("crate", [1, 0.6, 0], CRATE);
    let hash = 0;
    runner.addScript(platform, {
      onFixedUpdate(_api, dt) {
        if (runner.stepCount === 120) {
          hash = world().stateHash();
          near([platform.rotation.y, platform.position.x], [4, 0.6], 1e-9);
        }
        platform.rotation.y += 2 * dt;
        platform.position.x += 0.3 * dt;
      },
    });
    run(2.5 * rate, 1 / rate);
    return hash;
  });
  assert.notEqual(hashes[0], 0);
  assert.deepEqual(hashes, [hashes[0], hashes[0], hashes[0]]);
});

for (const [kind, components] of Object.entries({
  kinematic: PLATFORM,
  fixed: { collider: box() },
})) {
  test(`a script that adds to the pose of a ${kind} body replays exactly after a restore`, () => {
    const { runner, add, run, world } = stage({ fixedClock: true });
    const platform = add("platform", [0.1, 0, 0], components);
    add("crate", [0, 1, 0], CRATE);
    platform.rotation.y = 2;
    runner.addScript(platform, {
      onFixedUpdate(_api, dt) {
        platform.rotation.y += 2 * dt;
        platform.position.x += 0.3 * dt;
      },
    });
    for (const frames of [0, 7]) {
      run(frames);
      const checkpoint = runner.save();
      run(30);
      const hash = world().stateHash();
      runner.restore(checkpoint);
      run(30);
      assert.equal(world().stateHash(), hash);
    }
  });
}

test("with matrixAutoUpdate off, a matrix that was written is the transform", () => {
  const { root, runner, add, addFloor, run, world, body } = stage();
  const [floor, crate] = [addFloor(), add("crate", [0, 0, 0], CRATE)];
  root.matrixAutoUpdate = crate.matrixAutoUpdate = false;
  root.matrix.makeTranslation(0, 10, 0);
  crate.matrix.makeTranslation(2, 3, 0);
  run(150);
  root.updateMatrixWorld(true);
  near(inWorld(crate), [2, 10.5, 0]);
  assert.ok(world().isSleeping(body(crate)), "what physics wrote was taken for a teleport");
  crate.matrix.makeTranslation(-4, 1, 0);
  run(60);
  near(world().position(body(crate)), [-4, 10.5, 0]);
  floor.matrixAutoUpdate = false;
  floor.position.y = -2.5;
  run(2);
  near(runner.raycast([9, 20, 0], [0, -1, 0])?.point ?? [], [9, 8, 0]);
});

test("layers may be bits or names, a ray may exclude objects, and gravity may be a Vector3", () => {
  const { runner, add, addFloor, run, world } = stage({ gravity: new THREE.Vector3(0, -2, 0) });
  const floor = addFloor();
  const ghost = add("ghost", [0, 1, 0], {
    rigidBody: { layer: Layer.Enemy },
    collider: { shapes: [{ sphere: 0.5, mask: ALL_LAYERS & ~Layer.Level }] },
  });
  run(0);
  assert.deepEqual(world().gravity, [0, -2, 0]);
  for (const caster of [runner, runner.api(add("eye", [0, 0, 0]))]) {
    /** @param {import("plumb-physics/three").ObjectQueryOptions<THREE.Object3D>} options */
    const seen = (options) => caster.raycast([0, 5, 0], [0, -1, 0], 9, options)?.object?.name;
    assert.equal(seen({ mask: ["Enemy"] }), "ghost");
    assert.equal(seen({ mask: ["Level", "Prop"] }), "floor");
    assert.equal(seen({ exclude: [ghost, runner.root] }), "floor");
    assert.equal(seen({ exclude: [runner.bodyOf(ghost), floor] }), undefined);
    assert.throws(() => seen({ mask: [Object("Enemy").toLowerCase()] }), /layer/);
  }
  run(120);
  assert.ok(ghost.position.y < -2);
});

test("a debug line takes a colour in any usual form", () => {
  const { runner, run } = stage();
  const api = runner.api(runner.root);
  run(1);
  /** @type {import("plumb-physics/three").ColorLike[]} */
  const colors = [0xff00ff, "#FF00ff", [1, 0, 1], new THREE.Color("magenta")];
  for (const color of colors) api.debugLine([0, 0, 0], [1, 0, 0], color);
  const lines = runner.debugLines();
  assert.deepEqual([...lines.colors.subarray(0, 24)], Array(8).fill([1, 0, 1]).flat());
  assert.throws(() => api.debugLine([0, 0, 0], [1, 0, 0], "#f"), /color/);
});

test("a script knocks its body back, and the registry takes 0 for a body's first collider", () => {
  const { runner, add, run, world } = stage();
  const ball = add("ball", [0, 0, 0]);
  run(0);
  const id = world().addBody({ type: "dynamic", shape: { sphere: 1 } });
  runner.registry.add(ball, id, 0);
  runner.api(ball).applyKnockback(new THREE.Vector3(-1, 0, 0), 3, { lift: 2 });
  near(world().velocity(id), [3, 2, 0]);
});

test("what belongs to the runner or to the world, given to the other, says which it needs", () => {
  const { runner, addFloor, run, world, body } = stage();
  const floor = addFloor();
  run(0);
  const [ofRunner, ofWorld] = [Object(runner.save()), Object(world().save())];
  assert.throws(() => runner.restore(ofWorld), /from a runner's save/);
  assert.throws(() => world().restore(ofRunner), /from a world's save/);
  assert.throws(() => runner.raycast([0, 1, 0], [0, -1, 0], 9, { at: ofRunner }), /a world's save/);

  const shape = { sphere: 1 };
  const { layer, mask } = Object({ layer: "Pickup", mask: ["Player"] });
  for (const byName of [
    () => world().addBody({ shape, layer }),
    () => world().addBody({ shape, mask }),
    () => world().setLayers(body(floor), layer, ALL_LAYERS),
    () => world().overlap(shape, [0, 0, 0], { mask }),
  ]) {
    assert.throws(byName, /(layer|mask) must be a number from Layer or layerMask/);
  }
});

test("a component's mask may be the complement of a layer, as a world's may", () => {
  const { add, addFloor, run } = stage();
  addFloor();
  const [ghost, crate] = [~Layer.Level, ~Layer.Player].map((mask, index) =>
    add("crate", [3 * index, 0.5, 0], { rigidBody: { mask }, collider: box() }),
  );
  run(60);
  assert.ok(ghost.position.y < -2);
  near(crate.position.y, 0.5);
});

test("a remover that is called twice leaves another use of its script or system", () => {
  const { runner, add, run } = stage();
  const crate = add("crate", [0, 0, 0], CRATE);
  const calls = { script: 0, system: 0 };
  const [script, system] = [{ onUpdate: () => ++calls.script }, () => ++calls.system];
  const use = () => [runner.addScript(crate, script), runner.addSystem("physics", system)];
  const removers = use();
  use();
  for (const remove of [...removers, ...removers]) remove();
  run(1);
  assert.deepEqual(calls, { script: 1, system: 1 });
});

test("what is no instanced mesh, or no parent, is refused by name", async () => {
  const runner = await PhysicsRunner.load({ entities: [], prefabs: { crate: CRATE } });
  assert.throws(() => runner.setInstances(Object(new THREE.Group()), CRATE), /mesh must be/);
  assert.throws(() => runner.spawn("crate", [0, 0, 0], Object({})), /parent must be/);
});

test("a destroyed runner says that it is, and changes nothing", async () => {
  const runner = await PhysicsRunner.load({ entities: [CRATE], prefabs: { crate: CRATE } });
  runner.start();
  const api = runner.api(runner.root.children[0]);
  runner.destroy();
  for (const call of [
    () => api.velocity(),
    () => api.moveAndSlide([1, 0, 0]),
    () => runner.spawn("crate"),
    () => Object.assign(runner, { timeScale: 2 }),
  ]) {
    assert.throws(call, /this runner is destroyed/);
  }
  assert.deepEqual([runner.root.children.length, runner.timeScale], [1, 1]);
});
