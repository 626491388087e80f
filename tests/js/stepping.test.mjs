import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics } from "plumb-physics";
import { cube, FLOOR, near, run, withFloor } from "./support/worlds.mjs";

test("events equal plain objects, and a contact's details are getters", () => {
  const world = withFloor();
  const trigger = world.addTrigger(cube, [0, 2.5, 0]);
  const shape = { compound: [{ sphere: 0.1 }, { sphere: 0.5 }] };
  const ball = world.addBody({ shape, position: [0.25, 5.5, 0], mass: 2 });
  const events = run(world, 40);
  world.removeBody(ball);
  assert.deepEqual(events.concat(run(world, 1)), [
    { type: "trigger.enter", a: trigger, b: ball },
    { type: "trigger.exit", a: trigger, b: ball },
    { type: "contact.start", a: FLOOR, b: ball },
    { type: "contact.end", a: FLOOR, b: ball },
  ]);
  const { point, normal, speed, impulse, colliderA, colliderB } = events[2];
  near(point, [0.25, 0, 0]);
  near(speed, Math.sqrt(2 * 20 * 5), 0.7);
  near(impulse, 2 * Math.sqrt(2 * 20 * 5), 3);
  assert.deepEqual([normal, colliderA, colliderB], [[0, 1, 0], 0, 1]);
  assert.equal(events[0].speed, undefined);
});

test("a result is the caller's to keep, read or not", () => {
  const world = withFloor();
  const box = world.addBody({ shape: cube, position: [0, 0.49, 0] });
  const hero = world.addCharacter({ position: [5, 3, 0] });
  const first = world.step();
  world.removeBody(box);
  run(world, 30);
  world.destroy();
  const still = { landed: false, jumped: false, dashed: false, hitCeiling: false };
  assert.deepEqual(first, {
    tick: 1,
    events: [{ type: "contact.start", a: FLOOR, b: box }],
    characters: [{ id: hero, grounded: false, ...still, groundNormal: [0, 1, 0] }],
  });
  assert.equal(first.events, first.events);
  assert.deepEqual(structuredClone(first), { ...first });
  assert.deepEqual(createPhysics().step(), { tick: 1, events: [], characters: [] });
});

test("a result's lists can be replaced, whether or not the step had anything to report", () => {
  const busy = withFloor();
  busy.addBody({ shape: cube, position: [0, 0.49, 0] });
  busy.addCharacter({ position: [5, 3, 0] });
  for (const world of [busy, withFloor()]) {
    const result = world.step();
    result.events = [{ type: "trigger.exit", a: 7, b: 8 }];
    result.characters = [];
    const events = [{ type: "trigger.exit", a: 7, b: 8 }];
    assert.deepEqual(result, { tick: 1, events, characters: [] });
  }
});

test("lists of any length come back whole", () => {
  const world = createPhysics();
  world.addStaticBox([1e4, 0.5, 1e4], [0, -0.5, 0]);
  const ids = Array.from({ length: 20_000 }, (_, index) =>
    world.addBody({ shape: { sphere: 0.2 }, position: [index / 2 - 5000, 0.19, 0] }),
  );
  assert.deepEqual(world.bodyIds(), [FLOOR, ...ids]);
  assert.deepEqual(
    world.step().events.map(({ b }) => b),
    ids,
  );
  assert.equal(world.contacts(FLOOR).length, ids.length);
  assert.deepEqual(
    world.raycastAll([-6000, 0.2, 0], [1, 0, 0], Infinity).map(({ body }) => body),
    ids,
  );
  assert.deepEqual(world.overlap({ box: [1e4, 1, 1] }, [0, 0, 0], { exclude: ids }), [FLOOR]);
  world.destroy();
});

test("moved bodies are those of the last step or restore, in arrays that are used again", () => {
  const world = withFloor();
  const boxes = [1, 2, 3].map((y) => world.addBody({ shape: cube, position: [2 * y, y, 0] }));
  const posesOf = ({ ids, poses } = world.movedBodies()) =>
    new Map([...ids].map((id, index) => [id, [...poses.subarray(7 * index, 7 * index + 7)]]));
  const present = () =>
    new Map(
      boxes.map((id) => [id, [...world.position(id).map(Math.fround), ...world.rotation(id)]]),
    );
  const start = world.save();
  world.step();
  const { ids, poses, count } = world.movedBodies();
  assert.deepEqual([count, posesOf()], [3, present()]);

  // Any world can make the memory grow, which empties every view of it.
  assert.throws(() => createPhysics().load(new Uint8Array(2e8)), /snapshot/);
  assert.deepEqual(posesOf({ ids, poses, count }), present());
  world.step();
  assert.deepEqual(posesOf(), present());
  assert.ok(world.movedBodies().ids === ids && world.movedBodies().poses === poses);

  run(world, 90);
  assert.deepEqual([world.movedBodies().count, posesOf()], [0, new Map()]);
  world.restore(start);
  assert.deepEqual(posesOf(), present());
});
