import assert from "node:assert/strict";
import { test } from "node:test";
import { cookShape, createPhysics, loadShape } from "plumb-physics";
import { near, withFloor } from "./support/worlds.mjs";

/** @import { PhysicsWorld, ShapeDesc } from "plumb-physics" */

/** A box of 1 m with no lid, as one sheet. */
const tub = {
  vertices: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((at) => [
    (at & 1) - 0.5,
    (at >> 1) & 1,
    (at >> 2) - 0.5,
  ]),
  indices: [
    0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
  ],
};
const field = {
  rows: 3,
  columns: 3,
  heights: new Float32Array(9),
  size: /** @type {const} */ ([20, 1, 20]),
};

/** @type {(world: PhysicsWorld, x: number, z: number) => number | undefined} */
const heightAt = (world, x, z) => world.raycast([x, 9, z], [0, -1, 0], 99)?.point[1];

test("a dynamic mesh holds a ball, with the same bits given, cooked or loaded", () => {
  const cooked = cookShape({ trimesh: tub }, { dynamic: true });
  /** @type {ShapeDesc[]} */
  const shapes = [{ trimesh: tub }, { cooked }, { cooked: loadShape(cooked.bytes()) }];
  const hashes = shapes.map((shape) => {
    const world = withFloor();
    world.addBody({ shape, mass: 5 });
    const ball = world.addBody({ shape: { sphere: 0.2 }, position: [0, 1.5, 0] });
    for (let tick = 0; tick < 90; ++tick) world.step();
    assert.ok(Math.abs(world.position(ball)[1] - 0.2) < 0.035);
    return world.stateHash();
  });
  assert.equal(new Set(hashes).size, 1);
});

test("a cooked shape takes a scale, and outlives its release in a body", () => {
  const world = createPhysics();
  const cooked = cookShape({ cone: [0.5, 1] });
  world.addBody({ type: "static", shape: { cooked, scale: [1, 4, 1] } });
  world.addBody({
    type: "static",
    shape: { compound: [{ cooked, scale: 2, position: [9, 0, 0] }] },
  });
  cooked.release();
  near([heightAt(world, 0.25, 0) ?? 0, heightAt(world, 9.5, 0) ?? 0], [1, 0.5], 1e-4);
  assert.throws(() => world.addBody({ shape: { cooked } }), /cooked is a released shape/);
  assert.throws(() => cooked.bytes(), /released/);
});

test("a height field takes materials, holes and edits", () => {
  const world = createPhysics();
  const materials = [{}, { restitution: 1, restitutionRule: /** @type {const} */ ("max") }];
  const heightfield = { ...field, materials, materialIndices: [0, 1, 0, 0], holes: [3] };
  const ground = world.addBody({ type: "static", shape: { heightfield } });
  const balls = [-5, 5].map((x) => world.addBody({ shape: { sphere: 0.1 }, position: [x, 1, -4] }));
  const rose = [false, false];
  while (world.tick < world.tickRate) {
    world.step();
    for (const [index, ball] of balls.entries()) rose[index] ||= world.velocity(ball)[1] > 2;
  }
  assert.deepEqual(rose, [false, true]);
  world.setHeights(ground, { row: 1, column: 0, rows: 1, columns: 2, heights: [2, 2] });
  assert.deepEqual([heightAt(world, -5, 5), heightAt(world, 5, 5)], [1, undefined]);
});

test("bad shapes and patches are refused by name", () => {
  const world = createPhysics();
  const ground = world.addBody({ type: "static", shape: { heightfield: field } });
  const hash = world.stateHash();
  /** @type {[unknown, RegExp][]} */
  const cases = [
    [{ cooked: {} }, /cooked must be from cookShape/],
    [{ sphere: 1, scale: 2 }, /only a cooked shape/],
    [{ cooked: cookShape({ sphere: 1 }), scale: 0 }, /scale\.x/],
    [{ heightfield: { ...field, holes: [4] } }, /holes\[0\] is 4/],
    [{ heightfield: { ...field, materials: [{}], materialIndices: [0] } }, /materialIndices must/],
    [{ trimesh: { ...tub, materials: [{ frction: 1 }] } }, /friction/],
    [{ trimesh: { ...tub, materials: [{}], materialIndices: [256] } }, /from 0 to 255/],
  ];
  for (const [shape, cause] of cases) {
    assert.throws(() => world.addBody({ shape: /** @type {ShapeDesc} */ (shape) }), cause);
  }
  const patch = { row: 2, column: 0, rows: 2, columns: 1, heights: [1, 1] };
  assert.throws(() => world.setHeights(ground, patch), /rows must be from 1 to 1/);
  assert.throws(() => world.setHeights(ground, { ...patch, heights: [1] }), /count of heights/);
  assert.throws(() => loadShape(world.snapshot()), /not a cooked shape/);
  assert.equal(world.stateHash(), hash);
});
