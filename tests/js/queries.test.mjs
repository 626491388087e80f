import assert from "node:assert/strict";
import { test } from "node:test";
import { Layer } from "plumb-physics";
import { cube, FLOOR, near, withFloor } from "./support/worlds.mjs";

/** @import { QueryOptions } from "plumb-physics" */

const eye = /** @type {const} */ ([0, 10, 0]);
const down = /** @type {const} */ ([0, -5, 0]);

test("a ray sees the present, or a checkpoint, through each option", () => {
  const world = withFloor();
  const box = world.addBody({ shape: cube, position: [0, 7, 0] });
  const past = world.save();
  world.setPosition(box, [0, 2, 0]);
  const trigger = world.addTrigger(cube, [0, 4, 0]);
  const hit = { body: box, point: [0, 2.5, 0], normal: [0, 1, 0], distance: 7.5 };
  assert.deepEqual(world.raycast(eye, down, Infinity), { ...hit, collider: 0, triangle: 0 });

  /** @type {[QueryOptions, body: number, distance: number][]} */
  const cases = [
    [{ includeSensors: true }, trigger, 5.5],
    [{ mask: Layer.Level }, FLOOR, 10],
    [{ exclude: [99, -1, box] }, FLOOR, 10],
    [{ exclude: [box + 0.5] }, box, 7.5],
    [{ at: past }, box, 2.5],
  ];
  for (const [options, body, distance] of cases) {
    const found = world.raycast(eye, down, 20, options);
    assert.deepEqual([found?.body, found?.distance], [body, distance]);
  }
  assert.equal(world.raycast(eye, down, 0), null);
  assert.equal(world.raycast([0, 2, 0], down, 0)?.distance, 0);
  const all = world.raycastAll(eye, down, 20, { includeSensors: true });
  assert.deepEqual(
    all.map(({ body }) => body),
    [trigger, box, FLOOR],
  );
  assert.throws(() => world.raycast(eye, [0, 0, 0], 1), {
    name: "RangeError",
    message: /direction/,
  });
});

test("a hit names the part and the triangle", () => {
  const world = withFloor();
  const trimesh = { vertices: [5, 1, 5, 6, 1, 5, 5, 1, 6, -1, 1, -1, 1, 1, -1, 0, 1, 1] };
  world.addBody({
    type: "static",
    shape: { compound: [{ sphere: 0.1 }, { sphere: 0.2 }, { trimesh }] },
  });
  const hit = world.raycast(eye, down, 20);
  assert.deepEqual([hit?.collider, hit?.triangle], [2, 1]);
});

test("a shape is cast and overlapped, turned as asked", () => {
  const world = withFloor();
  const pole = { capsule: /** @type {const} */ ([2, 0.5]) };
  const rotation = /** @type {const} */ ([0, 0, 1, 1]);
  near(world.shapeCast(pole, eye, down, 20)?.distance, 7.5);
  near(world.shapeCast(pole, eye, down, 20, { rotation })?.distance, 9.5);
  assert.equal(world.shapeCast(pole, eye, down, 7), null);
  assert.deepEqual(world.overlap(pole, [0, 2, 0]), [FLOOR]);
  assert.deepEqual(world.overlap(pole, [0, 2, 0], { rotation }), []);
});

test("debug lines outline what is asked for", () => {
  const world = withFloor();
  const box = world.addBody({ shape: cube, position: [0, 9, 0] });
  const { positions, colors, bodies } = world.debugLines({ staticColliders: false });
  assert.deepEqual([...bodies], new Array(12).fill(box));
  assert.deepEqual(new Set(positions), new Set([-0.5, 0.5, 8.5, 9.5]));
  assert.ok(colors.length === 72 && colors[3] > 0.8 && colors[4] > 0.7 && colors[5] < 0.3);
  assert.equal(world.debugLines().bodies.length, 24);
});
