// The runner's rules on bodies, time and transforms, as three.js sees them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics, Layer, PhysicsWorld, restorePhysics } from "plumb-physics";
import { colliderHandle, initRunner, PhysicsRunner, parseScene } from "plumb-physics/three";
import * as THREE from "three";
import { box, CRATE, inWorld, near, stage } from "./support/stages.mjs";

await initRunner();

test("components choose the body's type and layer, and there is no implicit floor", () => {
  const { runner, add, run, world, body } = stage();
  const crate = add("crate", [0, 0, 0], CRATE);
  const part = add("part", [2, 0, 0], { collider: box() }, crate);
  const wall = add("wall", [9, 0, 0], { collider: box() });
  const statue = add("statue", [12, 0, 0], { ...CRATE, static: true });
  const lift = add("lift", [15, 0, 0], { rigidBody: { type: "kinematic" }, collider: box() });
  runner.start();
  const types = [crate, wall, statue, lift].map((object) => world().bodyType(body(object)));
  assert.deepEqual(types, ["dynamic", "static", "static", "kinematic"]);
  assert.equal(body(part), body(crate));
  assert.equal(runner.objectOf(body(part)), crate);
  /** @param {number} mask */
  const seen = (mask) => runner.raycast([-5, 0, 0], [1, 0, 0], 99, { mask })?.object;
  assert.deepEqual([seen(Layer.Prop), seen(Layer.Level)], [crate, wall]);
  run(60);
  near(crate.position.y, -9.81 / 2, 0.05);
});

test("nothing is simulated before start, and stop frees the world", async () => {
  const { runner, add, run, world } = stage();
  const crate = add("crate", [0, 5, 0], CRATE);
  runner.frame(1);
  assert.equal(runner.world, null);
  await runner.prewarm();
  runner.frame(1);
  assert.deepEqual([crate.position.y, world().bodyCount, world().tick], [5, 1, 0]);
  run(30);
  const [first, height] = [world(), crate.position.y];
  runner.stop();
  runner.frame(1);
  assert.deepEqual([runner.world, runner.bodyOf(crate), crate.position.y], [null, null, height]);
  assert.throws(() => first.tick, /destroyed/);
  run(1);
  near(crate.position.y, height, 0.01);
  runner.destroy();
  runner.destroy();
  assert.throws(() => runner.start(), /destroyed/);
});

test("a body under a moved, turned and scaled parent is written in its parent's space", () => {
  const { root, add, addFloor, run, world, body } = stage();
  addFloor();
  const parent = add("parent", [3, 4, 0]);
  parent.rotation.z = Math.PI / 2;
  parent.scale.setScalar(2);
  const crate = add("crate", [1, 0, 0], CRATE, parent);
  crate.scale.setScalar(0.7);
  run(180);
  near(inWorld(crate), [3, 0.7, 0]);
  near(world().position(body(crate)), inWorld(crate), 1e-4);
  assert.deepEqual(crate.scale.toArray(), [0.7, 0.7, 0.7]);
  root.position.x = 100;
  run(2);
  near(world().position(body(crate)), [103, 0.7, 0]);
});

test("a root's own ancestors count", () => {
  const { root, add, runner, world, body } = stage();
  const wall = add("wall", [1, 0, 0], { collider: box() });
  new THREE.Group().translateY(7).add(root);
  runner.start();
  near(world().position(body(wall)), [1, 7, 0], 1e-6);
});

test("an object has a body while it is under the root, whichever ancestor comes or goes", () => {
  const { root, runner, add, run, world, body } = stage();
  const group = new THREE.Group();
  const crate = add("crate", [0, 0, 0], CRATE, add("inner", [0, 0, 0], {}, group));
  run(1);
  assert.equal(world().bodyCount, 0);
  root.add(group);
  const first = body(crate);
  root.attach(crate);
  group.attach(crate);
  run(1);
  assert.equal(body(crate), first);
  group.removeFromParent();
  run(1);
  assert.deepEqual([world().bodyCount, runner.bodyOf(crate)], [0, null]);
  root.add(group);
  assert.equal(world().bodyType(body(crate)), "dynamic");
  runner.set(crate, { rigidBody: null });
  assert.equal(world().bodyType(body(crate)), "static");
});

test("a plain write teleports a dynamic body, and is the target of a kinematic one", () => {
  const { add, run, runner, world, body } = stage({ fixedClock: true, gravity: [0, 0, 0] });
  const crate = add("crate", [0, 0, 0], CRATE);
  const lift = add("lift", [0, 9, 0], { rigidBody: { type: "kinematic" }, collider: box() });
  /** @type {number[]} */
  const path = [];
  run(1);
  runner.addSystem("postPhysics", () => path.push(world().position(body(lift))[0]));
  crate.position.x = 50;
  lift.position.x = 3;
  run(1, 3.5 / 60);
  near(path, [1, 2, 3], 1e-4);
  assert.deepEqual([crate.position.x, world().velocity(body(crate))], [50, [0, 0, 0]]);
});

test("a static object is watched only if it has a script, and otherwise needs moved", () => {
  const { add, run, runner, world, body } = stage();
  const [plain, scenery, scripted] = [false, true, true].map((isStatic, index) =>
    add(`wall ${index}`, [0, 0, 3 * index], { collider: box(), static: isStatic }),
  );
  runner.addScript(scripted, {});
  const places = () => [plain, scenery, scripted].map((wall) => world().position(body(wall))[0]);
  run(1);
  for (const wall of [plain, scenery, scripted]) wall.position.x = 2;
  run(1);
  assert.deepEqual(places(), [2, 0, 2]);
  runner.moved(scenery);
  run(1);
  assert.deepEqual(places(), [2, 2, 2]);
  assert.equal(runner.stepCount, 0);
  add("crate", [9, 0, 0], CRATE);
  run(1);
  assert.equal(runner.stepCount, 1);
});

test("scale is baked again when it changes, and an object in error is named and skipped", () => {
  /** @type {[string, string | undefined][]} */
  const errors = [];
  const { add, run, runner } = stage({
    onError: (error, object) => errors.push([error.message, object?.name]),
  });
  const wall = add("wall", [0, 0, 0], { collider: box() });
  add("egg", [0, 9, 0], { collider: { shapes: [{ sphere: 1 }] } }).scale.y = 2;
  const heavy = add("too_heavy", [0, 20, 0], { rigidBody: { mass: -2.5 }, collider: box() });
  add("nan", [0, 30, 0], { collider: box(Number.NaN) });
  const crate = add("crate", [9, 0, 0], CRATE);
  run(2);
  wall.scale.x = 4;
  run(1);
  near(runner.raycast([-5, 0, 0], [1, 0, 0])?.distance ?? 0, 3, 1e-5);
  assert.deepEqual(errors.map(([, name]) => name).sort(), ["egg", "nan", "too_heavy"]);
  for (const [message, name] of errors)
    assert.ok(message.startsWith(`entity "${name}": `), message);
  assert.match(errors[0][0], /rigidBody\.mass.*-2\.5/);
  assert.match(errors[1][0], /NaN/);
  assert.ok(crate.position.y < 0 && runner.bodyOf(heavy) === null);
  runner.set(heavy, { rigidBody: { mass: 2 } });
  assert.equal(runner.world?.mass(runner.bodyOf(heavy) ?? 0), 2);
});

test("a bad argument is refused by name", () => {
  const { root, runner, add } = stage();
  const crate = add("crate", [0, 0, 0], CRATE);
  /** @type {[() => unknown, RegExp][]} */
  const calls = [
    [() => new PhysicsRunner(root, { fixedRate: 0 }), /fixedRate/],
    [() => new PhysicsRunner(root, Object({ tickRate: 30 })), /"tickRate"/],
    [() => new PhysicsRunner(Object({})), /root/],
    [() => runner.set(crate, Object({ rigidbody: {} })), /"rigidbody".*rigidBody/],
    [() => runner.addScript(crate, Object({ onUpdate: 1 })), /onUpdate/],
    [() => runner.addSystem(Object("late"), () => {}), /phase/],
    [() => runner.frame(Number.NaN), /dt/],
    [() => Object.assign(runner, { timeScale: -1 }), /timeScale/],
    [() => runner.api(crate).setVelocity([Number.NaN, 0, 0]), /"crate".*velocity/i],
    [() => runner.restore(Object({})), /checkpoint/],
  ];
  runner.start();
  for (const [call, message] of calls) assert.throws(call, { name: "RangeError", message });
});

test("frames at 30, 60 and 144 Hz give one hash at tick 590, and catching up is capped", () => {
  const hashes = [30, 60, 144].map((rate) => {
    const { runner, add, addFloor, run, world } = stage({ fixedClock: true, sleep: false });
    addFloor();
    for (let index = 0; index < 4; ++index) add("crate", [0.2 * index, 1 + 1.1 * index, 0], CRATE);
    const paddle = add("paddle", [-3, 0.5, 0], { collider: box() });
    runner.addScript(paddle, {
      onFixedUpdate(_, dt) {
        paddle.position.x += dt / 2;
      },
    });
    let hash = 0;
    runner.addSystem("postPhysics", () => {
      if (runner.tick === 590) hash = world().stateHash();
    });
    run(10 * rate, 1 / rate);
    const before = runner.tick;
    run(1, 20);
    assert.equal(runner.tick - before, 5);
    return hash;
  });
  assert.notEqual(hashes[0], 0);
  assert.equal(new Set(hashes).size, 1);
});

test("without the fixed clock a frame is one step of at most 1/30 s, times timeScale", () => {
  const { runner, add, run } = stage();
  const crate = add("crate", [0, 0, 0], CRATE);
  /** @type {Record<string, number[]>} */
  const { steps, updates, ticks } = { steps: [], updates: [], ticks: [] };
  runner.addSystem("physics", (dt) => steps.push(dt));
  runner.addScript(crate, {
    onUpdate: (_, dt) => updates.push(dt),
    onFixedUpdate: (_, dt) => ticks.push(dt),
  });
  run(1, 1);
  runner.timeScale = 0.5;
  run(1, 0.01);
  runner.api(crate).timeScale = 0;
  const height = crate.position.y;
  run(1, 1);
  near(steps, [1 / 30, 0.005], 1e-7);
  assert.deepEqual([...updates, ticks[0]], [1, 0.005, 0, 1 / 60]);
  assert.deepEqual([steps.length, ticks.length, crate.position.y], [2, 5, height]);
});

test("drawn poses are blended by alpha, which never feeds the simulation", () => {
  const [blended, plain] = [true, false].map((interpolate) => {
    const made = stage({ fixedClock: true, interpolate, gravity: [0, 0, 0] });
    const rigidBody = /** @type {const} */ ({ linearVelocity: [60, 0, 0] });
    const crate = made.add("crate", [0, 0, 0], { rigidBody, collider: box() });
    made.run(9, 1 / 240);
    return { ...made, crate };
  });
  near(
    [blended.runner.alpha, blended.crate.position.x, plain.crate.position.x],
    [0.25, 1.25, 2],
    1e-4,
  );
  assert.equal(blended.world().stateHash(), plain.world().stateHash());
  blended.crate.position.x = -40;
  blended.run(1, 1 / 240);
  assert.equal(blended.crate.position.x, -40);
});

test("in 2D a body stays in its plane", () => {
  const { add, addFloor, run } = stage({ "2d": true });
  addFloor();
  const wheel = add("wheel", [0, 2, 0], {
    rigidBody: { linearVelocity: [2, 0, 3], angularVelocity: [1, 1, 0] },
    collider: { shapes: [{ shape2d: { circle: 0.5 } }] },
  });
  run(90);
  near([wheel.position.z, wheel.quaternion.x, wheel.quaternion.y], [0, 0, 0], 1e-6);
  assert.ok(wheel.position.x > 1 && Math.abs(wheel.quaternion.z) > 0.01);
});

test("the registry links objects, bodies and colliders", () => {
  const { runner, add, run, world, body } = stage();
  const { registry } = runner;
  const crate = add("crate", [0, 0, 0], CRATE);
  const part = add("part", [2, 0, 0], { collider: box() }, crate);
  const ball = add("ball", [0, 0, 0]);
  runner.start();
  const entry = { object: part, body: body(crate), collider: colliderHandle(body(crate), 1) };
  assert.deepEqual(
    [registry.get(part), registry.getByColliderHandle(entry.collider)],
    [entry, entry],
  );
  const made = world().addBody({ shape: { sphere: 1 }, position: [9, 0, 0] });
  registry.add(ball, made, made);
  run(30);
  near(ball.position, world().position(made), 1e-6);
  assert.deepEqual(
    registry.entries().map(({ object }) => object),
    [crate, part, ball],
  );
  assert.deepEqual(
    [registry.remove(ball), registry.remove(ball), world().has(made)],
    [true, false, true],
  );
  registry.clear();
  assert.deepEqual([registry.entries(), registry.get(crate)], [[], undefined]);
});

test("runner.world is a PhysicsWorld, and works beside those of the plain entry", () => {
  const { runner, add, run, world, body } = stage();
  const hook = add("hook", [0, 5, 0], { collider: box(0.1) });
  const bob = add("bob", [2, 5, 0], CRATE);
  const plain = createPhysics();
  runner.addScript(bob, { onUpdate: () => plain.step() });
  runner.start();
  assert.ok(world() instanceof PhysicsWorld);
  world().addJoint({ kind: "ball", a: body(hook), b: body(bob), at: [0, 5, 0] });
  run(40);
  near(bob.position.distanceTo(hook.position), 2);
  assert.equal(plain.tick, 40);
  assert.equal(restorePhysics(world().snapshot()).stateHash(), world().stateHash());
  const lent = restorePhysics(world().snapshot({ assets: false }), { assetsFrom: world() });
  assert.equal(lent.stateHash(), world().stateHash());
  assert.throws(() => world().restore(plain.save()), /another world/);
  assert.equal(world().save(plain.save()).tick, world().tick);
});

test("a restore brings back the world, the clock, the transforms and the map", () => {
  const { root, runner, add, addFloor, run, world, body } = stage({ fixedClock: true });
  addFloor();
  const [kept, lost] = [1, 2.2].map((y) => add("crate", [0.3 * y, y, 0], CRATE));
  const state = () => [
    world().stateHash(),
    runner.tick,
    body(lost),
    ...kept.position,
    ...lost.position,
  ];
  run(10);
  const checkpoint = runner.save();
  run(50);
  const expected = state();
  lost.removeFromParent();
  run(7);
  root.add(lost);
  runner.restore(checkpoint);
  run(50);
  assert.deepEqual(state(), expected);
  checkpoint.release();
  assert.throws(() => runner.restore(checkpoint), /released/);
});

test("a restore gives its body back to an object that has left and returned since", () => {
  const { root, runner, add, addFloor, run, world, body } = stage({ fixedClock: true });
  addFloor();
  const crate = add("crate", [0, 3, 0], CRATE);
  add("handle", [1, 0, 0], { collider: box() }, crate);
  run(10);
  const checkpoint = runner.save();
  run(50);
  const expected = [world().stateHash(), body(crate)];
  crate.removeFromParent();
  run(3);
  const newcomer = add("newcomer", [5, 3, 0], CRATE);
  root.add(crate);
  run(3);
  newcomer.removeFromParent();
  runner.restore(checkpoint);
  run(50);
  assert.deepEqual([world().stateHash(), body(crate)], expected);

  const other = stage();
  other.addFloor();
  other.run(1);
  assert.throws(() => runner.restore(other.runner.save()), /another runner's/);
  assert.deepEqual([world().stateHash(), body(crate)], expected);
});

test("a restore gives an object that had left its old turn among the scripts", () => {
  const { root, runner, add, run } = stage({ fixedClock: true });
  let order = "";
  const objects = ["a", "b", "c"].map((name, at) => add(name, [3 * at, 0, 0], CRATE));
  for (const object of objects) {
    runner.addScript(object, {
      onFixedUpdate() {
        order += object.name;
      },
    });
  }
  run(1);
  const checkpoint = runner.save();
  objects[0].removeFromParent();
  run(1);
  root.add(objects[0]);
  runner.restore(checkpoint);
  run(1);
  assert.equal(order, "abc" + "bc" + "abc");
});

test("after a restore, an exit still names the object that had just left", () => {
  const { runner, add, addFloor, run } = stage({ fixedClock: true });
  const floor = addFloor();
  const crate = add("crate", [0, 0.5, 0], CRATE);
  /** @type {unknown[]} */
  const others = [];
  runner.addScript(crate, { onCollisionExit: (_, other) => others.push(other) });
  run(5);
  floor.removeFromParent();
  const checkpoint = runner.save();
  run(5);
  runner.restore(checkpoint);
  run(5);
  assert.deepEqual(others, [floor, floor]);
});

test("parseScene gives a file as plain JSON, or refuses it as load does", async () => {
  const text = '\ufeff{ "entities": [{ "name": "a // b" },] } // The end.';
  assert.deepEqual(await parseScene(text), { entities: [{ name: "a // b" }] });
  const message = /^x\.json:1:3: .*Did you mean "entities"/;
  await assert.rejects(parseScene('{ "entitys": [] }', "x.json"), { message });
});

test("moving a fixed collider's ancestor wakes what rests on it", () => {
  const { add, run, world, body } = stage();
  const room = add("room", [0, 0, 0]);
  add("shelf", [0, -0.5, 0], { collider: box(), static: true }, room);
  const crate = add("crate", [0, 0.5, 0], CRATE);
  run(60);
  assert.ok(world().isSleeping(body(crate)));
  room.position.x = 5;
  run(60);
  assert.ok(crate.position.y < -3);
});

test("in 2D a one-way platform lets a body and a character up, and then holds them", () => {
  const { runner, add, run } = stage({ "2d": true, fixedClock: true });
  add("ledge", [0, 2, 0], { collider: { shapes: [{ shape2d: { box: [9, 0.1] }, oneWay: true }] } });
  const crate = add("crate", [-3, 0, 0], CRATE);
  const hero = add("hero", [3, 0, 0], { character: {} });
  runner.start();
  for (const object of [crate, hero]) runner.api(object).setVelocity([0, 9, 0]);
  run(180);
  near([crate.position.y, hero.position.y], [2.6, 3.02]);
});

test("a body's settings change in place, so a joint that the game made stays", () => {
  const { runner, add, run, world, body } = stage();
  const hook = add("hook", [0, 5, 0], { rigidBody: { type: "fixed" } });
  const lamp = add("lamp", [0, 3, 0], { rigidBody: {}, collider: box() });
  runner.start();
  const rope = world().addJoint({ kind: "rope", a: body(hook), b: body(lamp) });
  const changes = {
    mass: 9,
    linearDamping: 1,
    gravityScale: 2,
    lockRotations: true,
    ccd: true,
    group: 3,
  };
  const rigidBody = {};
  for (const [key, value] of Object.entries(changes)) {
    runner.set(lamp, { rigidBody: { ...Object.assign(rigidBody, { [key]: value }) } });
    run(20);
    assert.ok(world().hasJoint(rope), key);
    near(lamp.position.y, 3, 0.01);
  }
  assert.deepEqual([world().mass(body(lamp)), world().bodyOptions(body(lamp)).group], [9, 3]);
});
