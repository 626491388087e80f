// Positions are doubles in every call, and floats for drawing are measured from an origin.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics, restorePhysics } from "plumb-physics";
import { initRunner, PhysicsRunner } from "plumb-physics/three";
import * as THREE from "three";
import { cube, near, run } from "./support/worlds.mjs";

await initRunner();

/** @typedef {[number, number, number]} Point */

/** @type {Point[]} */
const FAR = [
  [5000.123456, -4999.654321, 3000.7],
  [-100_000.37, 99_999.51, 100_000.013],
  [9_999_000.37, 9_998_999.51, -9_999_000.49],
];

/** @param {Point} place */
function about(place) {
  return {
    /** @param {number} x @param {number} y @param {number} z @returns {Point} */
    at: (x, y, z) => [place[0] + x, place[1] + y, place[2] + z],
    /** @param {readonly number[] | undefined} point */
    from: (point) => place.map((part, axis) => Number(point?.[axis]) - part),
  };
}

/** All that a small game about `place` reads, measured from there. @param {Point} place */
function play(place) {
  const { at, from } = about(place);
  const world = createPhysics();
  const floor = world.addStaticBox([9, 0.5, 9], at(0, -0.5, 0));
  const ball = world.addBody({ shape: { sphere: 0.25 }, position: at(0, 1, 0), mass: 1 });
  const bob = world.addBody({ shape: { sphere: 0.1 }, position: at(4, 3, 0) });
  const lift = world.addBody({ type: "kinematic", shape: cube, position: at(-4, 1, 0) });
  const hero = world.addCharacter({ position: at(0, 1, 4) });
  world.addJoint({ kind: "ball", a: floor, b: bob, at: at(3, 4, 0) });
  world.applyImpulse(ball, [0.1, 0, 0], at(0, 1.1, 0));
  world.applyForce(ball, [0, 0, 1], at(0, 0.9, 0));
  world.applyKnockback(ball, at(0.01, 0, 0.02), 0.1);
  world.setKinematicTarget(lift, at(-4, 1.01, 0));
  const landing = run(world, 30).find(({ type }) => type === "contact.start");
  const { x, y, z, groundPositionX, groundPositionY, groundPositionZ } = world.characterState(hero);
  const points = [
    landing?.point,
    ...[ball, bob, lift].map((id) => world.position(id)),
    world.centerOfMass(bob),
    world.contacts(ball)[0].point,
    [x, y, z],
    [groundPositionX, groundPositionY, groundPositionZ].map(Number),
    world.moveAndSlide(hero, [0.1, -0.1, 0]).hits[0].point,
    world.raycast(at(2.001, 1, 0), [0, -1, 0], 2)?.point,
    world.raycastAll(at(2.002, 1, 0), [0, -1, 0], 2)[0].point,
    world.shapeCast({ sphere: 0.1 }, at(2.003, 1, 0), [0, -1, 0], 2)?.point,
  ];
  assert.deepEqual(world.overlap({ sphere: 0.01 }, at(-4.505, 1, 0)), [lift]);
  return [
    ...points.flatMap(from),
    ...world.movedBodies({ origin: place }).poses,
    ...world.debugLines({ origin: place, contacts: false }).positions,
  ];
}

test("a game far out reads what it reads at the origin", () => {
  const home = play([0, 0, 0]);
  for (const place of FAR) near(play(place), home, 1e-3);
});

test("a position comes back to the bit, through states, JSON and snapshots", () => {
  const world = createPhysics();
  const body = world.addBody({ shape: cube });
  const hero = world.addCharacter({ position: [0, 0, 0] });
  for (const place of FAR) {
    world.setPosition(body, place);
    world.setPosition(hero, place);
    const [state, walker] = JSON.parse(
      JSON.stringify([world.bodyState(body), world.characterState(hero)]),
    );
    for (const id of [body, hero]) world.setPosition(id, [0, 0, 0]);
    world.setBodyState(body, state);
    world.setCharacterState(hero, walker);
    const copy = restorePhysics(world.snapshot());
    assert.deepEqual([copy.position(body), copy.characterOptions(hero).position], [place, place]);
  }
});

test("what is beyond the world, and a bad origin, are refused by name", () => {
  const world = createPhysics();
  const beyond = /position\.x must be from .* but is 10000000\.5/;
  assert.throws(() => world.addBody({ shape: cube, position: [1e7 + 0.5, 0, 0] }), beyond);
  assert.throws(() => world.movedBodies({ origin: [0, NaN, 0] }), /origin\[1\]/);
  assert.throws(() => world.debugLines({ origin: [0, 0, Infinity] }), /origin\[2\]/);
});

test("three.js objects far out drift, are found, and have their lines", async () => {
  for (const place of FAR) {
    const { at, from } = about(place);
    const root = new THREE.Group();
    const ship = new THREE.Object3D();
    root.add(ship);
    ship.position.fromArray(place);
    const runner = new PhysicsRunner(root, { gravity: [0, 0, 0] });
    runner.set(ship, { rigidBody: { linearVelocity: [0.01, 0, 0] }, collider: { shapes: [cube] } });
    await runner.start();
    for (let tick = 0; tick < 60; ++tick) runner.step();
    near(from(ship.position.toArray()), [0.01, 0, 0], 1e-6);

    ship.position.y += 0.001;
    runner.step();
    near(from(runner.raycast(at(0.2, 2, 0), [0, -1, 0])?.point), [0.2, 0.501, 0], 1e-6);
    const { count, positions } = runner.debugLines({ origin: ship.position });
    near([...positions.subarray(0, 6 * count)].map(Math.abs), Array(72).fill(0.5), 1e-6);

    const camera = new THREE.Camera();
    camera.matrixWorld.setPosition(ship.position);
    runner.debug = true;
    const overlay = runner.debugOverlay;
    Reflect.apply(overlay.onBeforeRender, overlay, [undefined, root, camera]);
    runner.frame(0);
    const corner = new THREE.Vector3()
      .fromBufferAttribute(overlay.geometry.getAttribute("position"), 0)
      .applyMatrix4(overlay.matrixWorld);
    near(corner.sub(ship.position).toArray().map(Math.abs), [0.5, 0.5, 0.5], 1e-3);
    runner.stop();
  }
});
