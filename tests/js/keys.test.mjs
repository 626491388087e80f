// Unknown keys, the two forms of a vector, and the words of a refusal.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics, DEFAULT_TICK_RATE, resolveCharacter, restorePhysics } from "plumb-physics";
import { createSession } from "plumb-physics/net";
import { PhysicsRunner, SceneObject } from "plumb-physics/scene";
import { call, callsOf, populate, Random } from "./support/calls.mjs";
import { cube, near, untyped } from "./support/worlds.mjs";

/** @typedef {Record<string, unknown>} Holder */

/** Every plain object within, but for a player's input. @param {unknown} value @returns {Holder[]} */
function objectsIn(value) {
  if (!Array.isArray(value) && value?.constructor !== Object) return [];
  const holder = /** @type {Holder} */ (value);
  const inner = Object.keys(holder).flatMap((key) =>
    key === "input" ? [] : objectsIn(holder[key]),
  );
  return Array.isArray(value) ? inner : [holder, ...inner];
}

test("each object of each call refuses a misspelt key, offers the right one, and changes nothing", () => {
  for (let seed = 1; seed <= 4; ++seed) {
    const world = populate(createPhysics());
    for (const [method, draw] of Object.entries(callsOf(world, new Random(seed)))) {
      const values = draw();
      const hash = world.stateHash64();
      for (const holder of objectsIn(values).slice(1)) {
        for (const key of Object.keys(holder)) {
          const slip = key.toUpperCase();
          holder[slip] = holder[key];
          const message = new RegExp(`has no key "${slip}". Did you mean "${key}"\\?`);
          assert.throws(() => call(world, method, Object.values(values)), message, method);
          holder[slip] = undefined;
        }
      }
      assert.equal(world.stateHash64(), hash, method);
      call(world, method, Object.values(values));
    }
  }
});

test("Rapier's names are answered with ours, and what is like nothing with all of them", () => {
  const world = populate(createPhysics());
  /** @param {object} keys */
  const body = (keys) => world.addBody({ shape: cube, ...keys });
  /** @param {object} keys */
  const joint = (keys) => world.addJoint({ kind: "ball", a: 7, b: 8, ...keys });
  /** @type {[(keys: object) => unknown, string, string][]} */
  const cases = [
    [body, "translation", "position"],
    [body, "isSensor", "sensor"],
    [body, "linvel", "linearVelocity"],
    [body, "restitutoin", "restitution"],
    [(shape) => body({ shape }), "cuboid", "box"],
    [(part) => body({ shape: { compound: [{ ...cube, ...part }] } }), "translation", "position"],
    [joint, "anchor1", "anchorA"],
    [joint, "anchor2", "anchorB"],
    [createPhysics, "timestep", "tickRate"],
    [resolveCharacter, "maxSlopeClimbAngle", "maxSlopeClimb"],
    [(keys) => restorePhysics(world.snapshot(), keys), "assetFrom", "assetsFrom"],
    [(keys) => untyped(createSession, keys), "inputdelay", "inputDelay"],
    [(keys) => new PhysicsRunner(new SceneObject(), keys), "tickRate", "fixedRate"],
  ];
  for (const [make, theirs, ours] of cases) {
    assert.throws(() => make({ [theirs]: 1 }), new RegExp(`"${theirs}". Did you mean "${ours}"`));
  }
  assert.throws(
    () => body({ colour: "red" }),
    /RangeError: desc has no key "colour". Its keys are type/,
  );
  assert.throws(
    () => untyped(world.addStaticBox.bind(world), [1, 1, 1], [0, 0, 0], { type: "dynamic" }),
    /no key "type"/,
  );
});

test("a step's input may have any keys, and a class's getters count", () => {
  const world = populate(createPhysics());
  const input = { moveX: 1, moveZ: 0, sequence: 7 };
  world.step(new Map([[11, input]]));
  class Crate {
    shape = cube;
    get mass() {
      return 9;
    }
  }
  assert.equal(world.mass(world.addBody(new Crate())), 9);
});

const NO_VECTORS = /^(roundBox|lockTranslation|lockRotation|compound|ids|bodies|exclude)$/;

/** @param {unknown} value @returns {unknown} */
function withNamedParts(value, key = "") {
  if (Array.isArray(value)) {
    if (NO_VECTORS.test(key) || ![3, 4].includes(value.length))
      return value.map((item) => withNamedParts(item));
    return Object.fromEntries(value.map((part, axis) => ["xyzw"[axis], part]));
  }
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, withNamedParts(part, key)]),
  );
}

test("every vector and rotation may have named parts, with the same result", () => {
  const [lists, named] = [populate(createPhysics()), populate(createPhysics())];
  const [first, second] = [callsOf(lists, new Random(3)), callsOf(named, new Random(3))];
  for (const [method, draw] of Object.entries(first)) {
    const values = Object.entries(Reflect.get(second, method)());
    const found = call(
      named,
      method,
      values.map(([key, value]) => withNamedParts(value, key)),
    );
    const expected = call(lists, method, Object.values(draw()));
    if (method !== "save") assert.deepEqual(found, expected, method);
    assert.equal(named.stateHash64(), lists.stateHash64(), method);
  }
  assert.throws(
    () => untyped(lists.setPosition.bind(lists), 5, { x: 1, y: 2 }),
    /position.z must be/,
  );
  const euler = { x: 0, y: 1, z: 0 };
  assert.throws(() => untyped(lists.setRotation.bind(lists), 5, euler), /rotation.w must be/);
});

test("so may those of a runner's components, and of a scene that is given as objects", async () => {
  const rigidBody = { linearVelocity: { x: 6, y: 0, z: 0 }, gravityScale: 0 };
  const collider = {
    shapes: [{ box: { x: 1, y: 1, z: 1 }, rotation: { x: 0, y: 1, z: 0, w: 1 } }],
  };
  const entities = [{ position: { x: 0, y: 5, z: 0 }, rigidBody, collider }];
  const runner = await PhysicsRunner.load({ entities });
  const second = new SceneObject();
  runner.root.add(second);
  runner.set(second, { rigidBody, collider });
  await runner.start();
  runner.step();
  const places = runner.root.children.flatMap(({ position }) => [position.x, position.y]);
  near(places, [0.1, 5, 0.1, 0], 1e-4);
});

test("a step takes any dt", () => {
  const world = createPhysics({ gravity: [0, 0, 0] });
  const body = world.addBody({ shape: cube, linearVelocity: [1, 0, 0] });
  world.step(undefined, 0.25);
  world.step(new Map(), 0);
  world.step();
  near(world.position(body), [0.25 + 1 / DEFAULT_TICK_RATE, 0, 0], 1e-6);
  assert.throws(() => world.step(undefined, -1), /dt must be from 0 to 3600, but is -1/);
  assert.deepEqual([world.tick, world.tickRate], [3, DEFAULT_TICK_RATE]);
});

test("a refusal has the digits that show the fault, and the name that the caller wrote", () => {
  const world = populate(createPhysics());
  const state = world.characterState(11);
  /** @type {[() => unknown, string][]} */
  const cases = [
    [
      () => world.addBody({ shape: { box: [1, 1, 1000000.1] } }),
      "box.z must be from 0.0001 to 1000000, but is 1000000.1",
    ],
    [
      () => world.addBody({ shape: cube, restitution: 1.0000002 }),
      "restitution must be from 0 to 1, but is 1.0000002",
    ],
    [
      () => world.setPosition(5, [1e7 + 1e-6, 0, 0]),
      "position.x must be from -10000000 to 10000000, but is 10000000.000001",
    ],
    [() => world.addStaticBox([0, 1, 1], [0, 0, 0]), "halfExtents.x must"],
    [() => world.addBody({ shape: { compound: [cube, { sphere: 0 }] } }), "compound[1]: sphere"],
    [() => world.setCharacterState(11, { ...state, vx: 1e9 }), "vx must"],
    [() => world.setCharacterState(11, { ...state, groundNormalY: 5 }), "groundNormalY must"],
  ];
  for (const [refused, start] of cases) {
    assert.throws(refused, (failure) => `${failure}`.startsWith(`RangeError: ${start}`), start);
  }
});
