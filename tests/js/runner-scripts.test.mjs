// Hooks, systems and the script API.

import assert from "node:assert/strict";
import { test } from "node:test";
import { initRunner } from "plumb-physics/three";
import * as THREE from "three";
import { box, CRATE, near, stage } from "./support/stages.mjs";

await initRunner();

const ZONE = { collider: { shapes: [{ sphere: 0.5, sensor: true }] } };

/**
 * A script that notes each of its contact hooks.
 * @param {string[]} log
 * @returns {import("plumb-physics/three").Script<THREE.Object3D>}
 */
function witness(log) {
  return {
    onCollisionEnter: (api, other) => log.push(`${api.object.name} hits ${other?.name}`),
    onCollisionExit: (api, other) => log.push(`${api.object.name} leaves ${other?.name}`),
    onTriggerEnter: (api, other) => log.push(`${api.object.name} enters ${other?.name}`),
    onTriggerExit: (api, other) => log.push(`${api.object.name} exits ${other?.name}`),
  };
}

test("a frame runs its ticks and their phases, then onUpdate with the new poses, then contacts", () => {
  const { runner, add, addFloor, run, body } = stage({ fixedClock: true });
  const floor = addFloor();
  const rigidBody = /** @type {const} */ ({ linearVelocity: [0, -6, 0] });
  const crate = add("crate", [0, 0.55, 0], { rigidBody, collider: box() });
  /** @type {string[]} */
  const log = [];
  for (const phase of /** @type {const} */ (["postPhysics", "physics", "prePhysics"])) {
    runner.addSystem(phase, () => log.push(phase));
  }
  runner.addScript(crate, {
    onFixedUpdate: () => log.push("fixed"),
    onUpdate: () => log.push(`update ${crate.position.y < 0.52}`),
    onCollisionEnter(_, other, contact) {
      log.push(`hit ${other?.name}`);
      assert.deepEqual([contact.body, contact.otherBody], [body(crate), body(floor)]);
      near([...contact.normal, contact.speed], [0, -1, 0, 6], 0.4);
    },
  });
  run(1, 2 / 60);
  const tick = ["fixed", "prePhysics", "physics", "postPhysics"];
  assert.deepEqual(log, [...tick, ...tick, "update true", "hit floor"]);
});

test("both objects hear of a pair, a character too, and an exit names one that has left", () => {
  const { runner, add, addFloor, run } = stage();
  addFloor();
  const zone = add("zone", [2, 1, 0], ZONE);
  const hero = add("hero", [0, 0.92, 0], { character: {} });
  /** @type {string[]} */
  const log = [];
  for (const object of [zone, hero]) runner.addScript(object, witness(log));
  runner.addScript(hero, {
    onFixedUpdate: (api) => api.setInput({ moveX: 1, moveZ: 0 }),
    onTriggerEnter: (_, other) => other?.removeFromParent(),
  });
  run(60);
  assert.deepEqual(log, ["zone enters hero", "hero enters zone", "hero exits zone"]);
  assert.equal(runner.api(hero).report()?.grounded, true);
});

for (const briefContacts of [false, true]) {
  test(`a pair that starts and stops in one frame, with briefContacts ${briefContacts}`, () => {
    const { runner, add, run } = stage({ fixedClock: true, briefContacts });
    const zone = add("zone", [2, 0, 0], ZONE);
    add("shot", [0, 0, 0], { rigidBody: { linearVelocity: [90, 0, 0] }, collider: box(0.1) });
    /** @type {Record<string, string[]>} */
    const { log, raw } = { log: [], raw: [] };
    runner.addScript(zone, witness(log));
    runner.addSystem("postPhysics", (_, events) => {
      for (const { type, objectA, objectB } of events) {
        raw.push(`${type} ${objectA?.name} ${objectB?.name}`);
      }
    });
    run(1, 5 / 60);
    assert.deepEqual(raw, ["trigger.enter zone shot", "trigger.exit zone shot"]);
    assert.deepEqual(log, briefContacts ? ["zone enters shot", "zone exits shot"] : []);
  });
}

test("a scripted door pushes a crate, and a scripted floor carries a character", () => {
  const { runner, add, addFloor, run } = stage({ fixedClock: true });
  addFloor();
  const door = add("door", [-1, 1, 0], { collider: box(0.2, 1, 1) });
  const crate = add("crate", [0, 0.5, 0], CRATE);
  const raft = add("raft", [0, 3, 9], { collider: box(1, 0.1, 1) });
  const hero = add("hero", [0, 4.02, 9], { character: {} });
  run(30);
  for (const object of [door, raft]) {
    runner.addScript(object, {
      onFixedUpdate(_, dt) {
        object.position.x += dt;
      },
    });
  }
  run(180);
  near([crate.position.x, hero.position.x, hero.position.y], [2.7, 3, 4.02], 0.1);
});

test("objects and scripts come and go inside hooks", () => {
  const { runner, add, addFloor, run, world, body } = stage({ fixedClock: true });
  const floor = addFloor();
  const door = add("door", [9, 0, 0], { collider: box() });
  let hits = 0;
  const stopSpawning = runner.addScript(floor, {
    onFixedUpdate() {
      const crate = add("crate", [-1.5 * runner.tick, 0.6, 0], CRATE);
      runner.addScript(crate, { onCollisionEnter: () => crate.removeFromParent() });
      runner.addScript(crate, { onCollisionEnter: () => assert.fail("it has left") });
      if (runner.tick === 5) stopSpawning();
    },
  });
  runner.addScript(floor, {
    onCollisionEnter() {
      door.position.y = ++hits;
    },
  });
  while (hits < 5 && runner.tick < 60) run(1);
  assert.deepEqual([hits, world().bodyCount, world().position(body(door))[1]], [5, 2, 5]);
});

test("stop inside a hook ends the frame, and a frame cannot start inside one", () => {
  const { runner, add, run } = stage();
  const crate = add("crate", [0, 0, 0], CRATE);
  runner.addScript(crate, {
    onFixedUpdate() {
      assert.throws(() => runner.frame(1), /inside a hook/);
      runner.stop();
    },
    onUpdate: () => assert.fail("the runner has stopped"),
  });
  run(2);
  assert.deepEqual([runner.isStarted, runner.world, crate.position.y], [false, null, 0]);
});

test("a script that throws is reported with its object, and the frame goes on", (t) => {
  const logged = t.mock.method(console, "error", () => {});
  const { runner, add, run } = stage({ onError: undefined });
  const [bad, good] = ["bad", "good"].map((name, index) => add(name, [3 * index, 0, 0], CRATE));
  const cause = new TypeError("oops");
  const fail = () => {
    throw cause;
  };
  let updates = 0;
  runner.addScript(bad, { onFixedUpdate: fail });
  runner.addSystem("prePhysics", fail);
  for (const object of [bad, good]) runner.addScript(object, { onFixedUpdate: () => ++updates });
  run(1);
  const errors = logged.mock.calls.map((call) => call.arguments[0]);
  assert.deepEqual(
    errors.map((error) => error.message),
    ['entity "bad": onFixedUpdate threw: oops', "a prePhysics system threw: oops"],
  );
  assert.deepEqual([errors[0].cause, updates, runner.stepCount], [cause, 2, 1]);
});

test("what onError throws comes out of frame, and the runner works on", () => {
  const { runner, add, run } = stage();
  const remove = runner.addScript(add("crate", [0, 0, 0], CRATE), {
    onUpdate: () => assert.fail("once"),
  });
  assert.throws(() => run(1), /once/);
  remove();
  run(1);
  assert.equal(runner.stepCount, 2);
});

test("moveAndSlide makes a character of a capsule, or else of what is drawn", () => {
  const { root, runner, add, addFloor, run, world, body } = stage();
  addFloor();
  add("wall", [3, 1, 0], { collider: box(0.5, 1, 9) });
  const walker = add("walker", [0, 2, 0], { collider: { shapes: [{ capsule: [0.3, 0.2] }] } });
  const drawn = new THREE.Mesh(new THREE.BoxGeometry(1, 3, 1).translate(0, 1.5, 0));
  root.add(drawn.translateZ(4).translateY(1));
  for (const object of [walker, drawn]) {
    runner.addScript(object, {
      onUpdate(api) {
        const x = object.position.x;
        near(
          api.moveAndSlide(new THREE.Vector3(0.1, -0.1, 0)).moved[0],
          object.position.x - x,
          1e-5,
        );
        object.rotation.y += 0.05;
      },
    });
  }
  run(60);
  near([...walker.position, ...drawn.position], [2.28, 0.52, 0, 1.98, 0.02, 4]);
  near(walker.rotation.y, 3, 1e-9);
  assert.ok(world().isCharacter(body(walker)));
});

test("in a scene with no physics, moveAndSlide needs no shape", () => {
  const { runner, add, run } = stage();
  const ghost = add("ghost", [0, 0, 0]);
  runner.addScript(ghost, { onUpdate: (api) => api.moveAndSlide([1, 0, 0]) });
  run(3);
  assert.equal(ghost.position.x, 3);
});

test("the API's ray skips its own object, and its pushes act on its body", () => {
  const { runner, add, addFloor, run } = stage({ gravity: [0, 0, 0] });
  const floor = addFloor();
  const crate = add("crate", [0, 3, 0], { rigidBody: { mass: 6 }, collider: box() });
  runner.start();
  const api = runner.api(crate);
  const hit = api.raycast(crate.position, [0, -1, 0], 9);
  assert.deepEqual([hit?.object, hit?.distance], [floor, 3]);
  api.setVelocity([1, 0, 0]);
  api.applyImpulse([0, 12, 0]);
  api.applyForce([0, 0, 6 * 60 * 3]);
  api.setAngularVelocity([0, 1, 0]);
  api.applyAngularImpulse([0, 2, 0]);
  api.applyTorque([0, 60 * 4, 0]);
  run(2);
  near([...api.velocity(), ...api.angularVelocity()], [1, 2, 3, 0, 7, 0], 1e-3);
  crate.removeFromParent();
  assert.throws(() => api.velocity(), /"crate" is not under/);
});
