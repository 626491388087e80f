import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics, diffSnapshots, Layer, PhysicsWorld } from "plumb-physics";
import { cube, FLOOR, near, run, withFloor } from "./support/worlds.mjs";

/** @import { ShapeDesc } from "plumb-physics" */

test("a world has a game's defaults, takes its own, and may be destroyed twice", () => {
  const world = createPhysics();
  assert.ok(world instanceof PhysicsWorld);
  const { tick, tickRate, dt, gravity, bodyCount } = world;
  assert.deepEqual([tick, tickRate, dt, gravity, bodyCount], [0, 30, 1 / 30, [0, -20, 0], 0]);
  world.setGravity([1, -9.81, 0]);
  assert.deepEqual(world.gravity, [1, -9.81, 0]);

  const other = createPhysics({ tickRate: 60, gravity: [0, 0, 1], sleep: false, substepRate: 480 });
  const changed = diffSnapshots(createPhysics().snapshot(), other.snapshot());
  assert.deepEqual(Object.fromEntries(changed.map(({ field, second }) => [field, second])), {
    tickRate: "60",
    gravity: "[0, 0, 1]",
    sleep: "0",
    substepRate: "480",
  });
  for (const tickRate of [0, 241, 29.5, NaN]) {
    assert.throws(() => createPhysics({ tickRate }), { name: "RangeError", message: /tickRate/ });
  }

  world.destroy();
  world.destroy();
  assert.throws(() => world.tick, /destroyed/);
  assert.equal(other.step().tick, 1);
});

test("ids count from 1, are not reused, and may be named", () => {
  const world = withFloor();
  assert.equal(world.addBody({ shape: cube }), 2);
  world.removeBody(2);
  assert.equal(world.addBody({ shape: cube, type: "fixed", userData: 2 ** 53 - 1 }), 3);
  assert.equal(world.addBody({ shape: cube, type: "kinematic", id: 3e9 }), 3e9);
  assert.deepEqual(world.bodyIds(), [1, 3, 3e9]);
  assert.deepEqual([world.bodyType(3), world.bodyType(3e9)], ["static", "kinematic"]);
  assert.equal(world.userData(3), 2 ** 53 - 1);
  for (const id of [0, 2, -1, 1.5, NaN, 2 ** 32 + 1]) assert.equal(world.has(id), false);
  assert.throws(() => world.addBody({ shape: cube, id: 3 }), RangeError);
  assert.throws(() => world.removeBody(2), { name: "Error", message: /no body 2/ });
});

test("each shape has the size that it was given, from plain or typed arrays", () => {
  const corners = [-1, -0.5, -1, 1, -0.5, -1, 0, -0.5, 1, 0, 0.75, 0];
  const faces = [0, 1, 3, 1, 2, 3, 2, 0, 3];
  const heights = [0, 0, 0, 0, 0.25, 0, 0, 0, 0];
  /** @type {[ShapeDesc, top: number, side?: number][]} */
  const shapes = [
    [{ box: [1, 2, 3] }, 2, 1],
    [{ roundBox: [1, 2, 3, 0.5] }, 2, 1],
    [{ sphere: 2 }, 2, 2],
    [{ capsule: [2, 1] }, 3, 1],
    [{ cylinder: [2, 1] }, 2, 1],
    [{ convexHull: corners }, 0.75],
    [{ convexHull: new Float64Array(corners) }, 0.75],
    [{ trimesh: { vertices: new Float32Array(corners), indices: new Uint16Array(faces) } }, 0.75],
    [{ trimesh: { vertices: corners.slice(0, 9) } }, -0.5],
    [{ heightfield: { rows: 3, columns: 3, heights, size: [4, 2, 4] } }, 0.5],
    [
      {
        compound: [{ sphere: 1 }, { box: [2, 1, 1], position: [0, 3, 0], rotation: [0, 0, 1, 1] }],
      },
      5,
      1,
    ],
  ];
  for (const [shape, top, side] of shapes) {
    const world = createPhysics();
    world.addBody({ type: "static", shape });
    near(world.raycast([0, 9, 0], [0, -1, 0], 20)?.point, [0, top, 0]);
    if (side) near(world.raycast([9, 0, 0], [-1, 0, 0], 20)?.point, [side, 0, 0]);
  }
  /** @type {[ShapeDesc, RegExp][]} */
  const refused = [
    [{ sphere: 0 }, /sphere/],
    [{ roundBox: [1, 1, 1, 2] }, /roundBox/],
    [{ sphere: 1, box: [1, 1, 1] }, /exactly one of .* but has box, sphere|but has sphere, box/],
    [{ convexHull: new Array(3e8) }, /convexHull\[0\]/],
    [{ trimesh: { vertices: corners, indices: [0, 1, 4] } }, /indices has 4/],
    [{ heightfield: { rows: 3, columns: 2, heights, size: [1, 1, 1] } }, /rows × columns/],
    [{ heightfield: { rows: 3, columns: 3, heights, size: [0, 1, 1] } }, /heightfield size/],
  ];
  for (const [shape, message] of refused) {
    assert.throws(() => createPhysics().addBody({ shape }), { name: "RangeError", message });
  }
});

test("a static box is on Level and a trigger on Trigger, unless told otherwise", () => {
  const world = withFloor();
  const trigger = world.addTrigger(cube, [0, 0, 0], { userData: 7 });
  const pickup = world.addTrigger(cube, [0, 0, 0], { layer: Layer.Pickup });
  const found = (mask = 0) => world.overlap(cube, [0, 0, 0], { mask, includeSensors: true });
  assert.deepEqual([Layer.Level, Layer.Trigger, Layer.Pickup].map(found), [
    [1],
    [trigger],
    [pickup],
  ]);
  assert.deepEqual(world.overlap(cube, [0, 0, 0]), [FLOOR]);
  assert.deepEqual([world.bodyType(trigger), world.userData(trigger)], ["static", 7]);
});

test("pushes change velocity as the mass says, and leave the level alone", () => {
  const world = withFloor({ gravity: [0, 0, 0] });
  const ball = world.addBody({ shape: { sphere: 1 }, position: [3, 5, 4], mass: 5 });
  const rest = world.save();
  /** @type {[(id: number) => void, velocity: number[], spin: number[]][]} Its inertia is 2. */
  const pushes = [
    [(id) => world.applyImpulse(id, [5, 0, 0]), [1, 0, 0], [0, 0, 0]],
    [(id) => world.applyImpulse(id, [5, 0, 0], [3, 6, 4]), [1, 0, 0], [0, 0, -2.5]],
    [(id) => world.applyAngularImpulse(id, [0, 4, 0]), [0, 0, 0], [0, 2, 0]],
    [(id) => world.applyForce(id, [150, 0, 0], [3, 6, 4]), [1, 0, 0], [0, 0, -2.5]],
    [(id) => world.applyTorque(id, [60, 0, 0]), [0, 0, 0], [1, 0, 0]],
    [(id) => world.applyKnockback(id, [0, 9, 0], 5, { lift: 2 }), [3, 2, 4], [0, 0, 0]],
    [(id) => world.applyKnockback(id, [3, 0, 4], 5, { byMass: true }), [0, 0, -1], [0, 0, 0]],
    [(id) => world.setLinearVelocity(id, [1, 2, 3]), [1, 2, 3], [0, 0, 0]],
    [(id) => world.setAngularVelocity(id, [1, 2, 3]), [0, 0, 0], [1, 2, 3]],
  ];
  for (const [push, velocity, spin] of pushes) {
    world.restore(rest);
    push(FLOOR);
    push(ball);
    run(world, 2);
    near([...world.velocity(ball), ...world.angularVelocity(ball)], [...velocity, ...spin]);
    assert.deepEqual(world.velocity(FLOOR), [0, 0, 0]);
  }
});

test("a body is moved, put to sleep, changed and read", () => {
  const world = withFloor();
  const box = world.addBody({ shape: cube, mass: 2, centerOfMass: [0.25, 0, 0] });
  world.setPosition(box, [1, 0.5, 2]);
  world.setRotation(box, [0, 2, 0, 0]);
  assert.deepEqual(
    [world.rotation(box), world.centerOfMass(box)],
    [
      [0, 1, 0, 0],
      [0.75, 0.5, 2],
    ],
  );
  run(world, 3);
  assert.deepEqual(world.counts(), { awakeBodies: 1, contacts: 1 });
  const contacts = world.contacts(box);
  assert.deepEqual(
    contacts.map(({ other }) => other),
    [1, 1, 1, 1],
  );
  near(contacts[0].normal, [0, -1, 0]);
  near(
    contacts.reduce((sum, { impulse }) => sum + impulse, 0),
    (world.mass(box) * 20) / 30,
    0.05,
  );

  world.sleep(box);
  const asleep = world.bodyState(box);
  world.wake(box);
  assert.deepEqual([asleep.sleeping, world.isSleeping(box)], [true, false]);
  world.setPosition(box, [9, 9, 9]);
  world.setBodyState(box, asleep);
  assert.deepEqual(world.bodyState(box), asleep);

  for (const fallThrough of [
    () => world.setPairIgnored(box, FLOOR, true),
    () => world.setLayers(box, Layer.Debris, Layer.Player),
    () => world.setEnabled(FLOOR, false),
  ]) {
    const before = world.save();
    fallThrough();
    run(world, 20);
    assert.ok(world.position(box)[1] < -1);
    world.restore(before);
  }
  assert.equal(world.isEnabled(FLOOR), true);

  world.setShape(box, { sphere: 3 });
  world.setBodyType(box, "kinematic");
  world.setKinematicTarget(box, [0, 5, 0], [0, 1, 0, 0.1]);
  run(world, 2);
  near(world.raycast([0, 10, 0], [0, -1, 0], 9)?.distance, 2);
  near(world.rotation(box), [0, 0.995, 0, 0.0995]);
});
