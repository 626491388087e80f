import assert from "node:assert/strict";
import { test } from "node:test";
import * as physics from "plumb-physics";
import { near, untyped } from "./support/worlds.mjs";

const { ALL_LAYERS, collisionGroups, FixedStepper, Layer, layerMask, layersCollide } = physics;

test("masks and groups are made of the layers' bits", () => {
  assert.deepEqual([ALL_LAYERS, layerMask(), layerMask("Level", Layer.Enemy, 6)], [0xffff, 0, 7]);
  assert.equal(collisionGroups(Layer.User8, ALL_LAYERS), 0x8000_ffff);
  assert.deepEqual(
    [layersCollide(1, 2, 2, 1), layersCollide(1, 2, 2, 2), layersCollide(1, 1, 2, 1)],
    [true, false, false],
  );
});

test("sin, cos, atan2 and rotationAbout are accurate", () => {
  for (let angle = -20; angle < 20; angle += 0.37) {
    const found = [physics.sin(angle), physics.cos(angle), physics.atan2(angle, 2)];
    near(found, [Math.sin(angle), Math.cos(angle), Math.atan2(angle, 2)], 1e-14);
  }
  near(physics.rotationAbout([0, 5, 0], Math.PI / 3), [0, 0.5, 0, Math.sqrt(0.75)], 1e-6);
});

test("a stepper gives whole ticks, and drops those beyond its limit", () => {
  const stepper = new FixedStepper(50, 3);
  assert.deepEqual([stepper.tickRate, stepper.tickMs], [50, 20]);
  assert.deepEqual(stepper.advance(5), { ticks: 0, alpha: 0.25, dropped: 0 });
  assert.deepEqual(stepper.advance(-9), { ticks: 0, alpha: 0.25, dropped: 0 });
  assert.deepEqual(stepper.advance(45), { ticks: 2, alpha: 0.5, dropped: 0 });
  assert.deepEqual(stepper.advance(200), { ticks: 3, alpha: 0.5, dropped: 7 });
  stepper.reset();
  assert.deepEqual(stepper.advance(0), { ticks: 0, alpha: 0, dropped: 0 });
  assert.deepEqual(new FixedStepper(30).advance(1000), { ticks: 8, alpha: 0, dropped: 22 });
});

test("a stepper loses no tick to rounding, at any rate", () => {
  for (const rate of [30, 60, 144, 59.94, 0.5]) {
    for (const frames of [1, 2, 3, 7]) {
      const stepper = new FixedStepper(rate);
      for (let frame = 1; frame <= 10_000; ++frame) {
        const { ticks, alpha } = stepper.advance(1000 / rate / frames);
        assert.equal(ticks, frame % frames === 0 ? 1 : 0);
        assert.ok(alpha >= 0 && alpha < 1);
      }
    }
  }
});

test("each refuses a bad argument by name", () => {
  const bytes = physics.createPhysics().snapshot();
  /** @type {[() => unknown, string][]} */
  const calls = [
    [() => new FixedStepper(0), "tickRate"],
    [() => new FixedStepper(Infinity), "tickRate"],
    [() => new FixedStepper(30, 0), "maxTicksPerAdvance"],
    [() => new FixedStepper(30).advance(NaN), "elapsedMs"],
    [() => untyped(layerMask, "Props"), "layer"],
    [() => collisionGroups(1, 0x10000), "mask"],
    [() => layersCollide(1, 1, 0.5, 1), "layerB"],
    [() => untyped(physics.sin, "1"), "radians"],
    [() => untyped(physics.atan2, 1), "x"],
    [() => physics.rotationAbout([0, 1, 0], NaN), "radians"],
    [() => untyped(physics.createPhysics, null), "options"],
    [() => untyped(physics.createPhysics, { gravity: { x: 0, y: -9 } }), "gravity"],
    [() => untyped(physics.createPhysics, { sleep: 0 }), "sleep"],
    [() => physics.createPhysics({ substepRate: 0 }), "substepRate"],
    [() => untyped(physics.restorePhysics, [...bytes]), "snapshot"],
    [() => untyped(physics.restorePhysics, bytes, { assetsFrom: {} }), "assetsFrom"],
    [() => untyped(physics.diffSnapshots, bytes, "bytes"), "second"],
    [() => untyped(physics.resolveCharacter, { position: [0, 0] }), "position"],
    [() => untyped(physics.resolveCharacter, { motor: 1 }), "motor"],
    [() => physics.resolveCharacter({ halfHeight: -1 }), "halfHeight"],
  ];
  for (const [call, name] of calls) {
    assert.throws(call, { name: "RangeError", message: new RegExp(`^${name}\\b`) });
  }
});
