// Options and parts that change in place, and bodies that come and go together.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics, Layer } from "plumb-physics";
import { callsOf, populate, Random } from "./support/calls.mjs";
import { near, run, withFloor } from "./support/worlds.mjs";

/** @type {{ box: [number, number, number] }} */
const CUBE = { box: [0.5, 0.5, 0.5] };

test("options read back as they were written, and null gives the mass back to the parts", () => {
  const world = createPhysics();
  const id = world.addBody({ shape: CUBE, density: 3, linearDamping: 0.1, lockRotations: true });
  const first = world.bodyOptions(id);
  assert.deepEqual(
    [first.mass, first.linearDamping, first.lockRotation],
    [null, 0.1, [true, true, true]],
  );
  world.setBodyOptions(id, {
    mass: 7,
    centerOfMass: { x: 0, y: 0.1, z: 0 },
    lockRotations: false,
    group: 2,
  });
  const free = [false, false, false];
  assert.deepEqual(world.bodyOptions(id), {
    ...first,
    mass: 7,
    centerOfMass: [0, 0.1, 0],
    lockRotation: free,
    group: 2,
  });
  world.setBodyOptions(id, first);
  assert.deepEqual([world.bodyOptions(id), world.mass(id)], [first, 3]);
  world.setBodyOptions(id, { lockRotation: [false, true, false] });
  assert.deepEqual(world.bodyOptions(id).lockRotation, [false, true, false]);
});

test("any shape or part that is read can be written back, and changes nothing", () => {
  const world = populate(createPhysics());
  const calls = callsOf(world, new Random(1));
  for (let round = 0; round < 40; ++round) {
    const id = world.addBody(/** @type {any} */ (calls.addBody().desc));
    const hash = world.stateHash64();
    world.setBodyOptions(id, world.bodyOptions(id));
    for (const part of world.colliders(id)) world.setCollider(id, part, world.collider(id, part));
    assert.equal(world.stateHash64(), hash);
    const [bounds, mass] = [world.bounds(id), world.mass(id)];
    world.setShape(id, world.shape(id));
    assert.deepEqual([world.bounds(id), world.mass(id)], [bounds, mass]);
  }
});

test("a shape says only what its parts do not take from the body, and a collider says all", () => {
  const world = createPhysics();
  const id = world.addBody({ density: 500, layer: Layer.Debris });
  assert.deepEqual([world.shape(id), world.colliders(id)], [{ compound: [] }, []]);
  assert.equal(world.addCollider(id, { capsule: [0.4, 0.1] }), 0);
  assert.deepEqual(world.shape(id), { capsule: [0.4, 0.1] });
  /** @type {import("plumb-physics").CompoundPart} */
  const part = { ...CUBE, position: [0.1, 0, 0], density: 7800, sensor: true, userData: 5 };
  assert.equal(world.addCollider(id, part), 1);
  world.removeCollider(id, 0);
  assert.deepEqual(world.shape(id), { compound: [part] });
  const { layer, enabled, friction } = world.collider(id, 1);
  assert.deepEqual([layer, enabled, friction], [Layer.Debris, true, 0.5]);
  assert.throws(() => world.collider(id, 0), { name: "RangeError", message: /no collider 0/ });
});

test("a trigger's event names the parts, and still equals a plain one", () => {
  const world = createPhysics();
  const a = world.addTrigger({ compound: [{ ...CUBE, position: [9, 0, 0] }, CUBE] }, [0, 0, 0]);
  const b = world.addBody({ shape: CUBE });
  const [event] = world.step().events;
  assert.deepEqual(
    [event, event.colliderA, event.colliderB],
    [{ type: "trigger.enter", a, b }, 1, 0],
  );
});

test("the options of a push come last, with or without a point", () => {
  const world = withFloor();
  const id = world.addBody({ shape: CUBE, position: [0, 0.5, 0] });
  run(world, 60);
  world.applyForce(id, [0, 99, 0], { wake: false });
  world.applyForce(id, [0, 99, 0], undefined, { wake: false });
  world.applyImpulse(id, [0, 9, 0], { x: 0, y: 0, z: 0 }, { wake: false });
  world.applyTorque(id, [0, 9, 0], { wake: false });
  world.applyAngularImpulse(id, [0, 9, 0], { wake: false });
  assert.ok(world.isSleeping(id));
  world.applyImpulse(id, [0, 9, 0], { wake: true });
  near(world.velocityAt(id, [5, 5, 5])[1], 9, 1e-5);
});

test("a list of bodies is added or removed whole, and a refusal names its place", () => {
  const [world, singly] = [createPhysics(), createPhysics()];
  /** @type {import("plumb-physics").BodyDesc[]} */
  const chunk = Array.from({ length: 2000 }, (_, x) => ({
    type: "static",
    shape: x % 3 ? CUBE : { sphere: 1 + x },
    position: [x, 0, 0],
  }));
  for (const bad of [{ mass: -1 }, { mas: 1 }, { id: 7 }, { shape: { sphere: 0 } }]) {
    assert.throws(() => world.addBodies([...chunk, bad]), {
      name: "RangeError",
      message: /^bodies\[2000\]: /,
    });
  }
  const ids = world.addBodies(chunk);
  assert.deepEqual(
    ids,
    chunk.map((desc) => singly.addBody(desc)),
  );
  assert.equal(world.stateHash64(), singly.stateHash64());
  assert.throws(() => world.removeBodies([...ids, 9999]), /ids\[2000\]: no body 9999/);
  world.removeBodies(new Uint32Array(ids));
  assert.equal(world.bodyCount, 0);
});
