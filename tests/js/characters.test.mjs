import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics, layerMask, resolveCharacter, restorePhysics } from "plumb-physics";
import { call, Random } from "./support/calls.mjs";
import { cube, FLOOR, near, run, withFloor } from "./support/worlds.mjs";

/** @import { CharacterOptions } from "plumb-physics" */

const HERO = 2;

/** @param {Partial<CharacterOptions>} [options] */
function standing(options) {
  const world = withFloor();
  world.addCharacter({ position: [0, 1, 0], ...options });
  run(world, 10);
  return world;
}

test("the defaults are filled in, and read back as they were written", () => {
  const defaults = {
    ...{ radius: 0.4, halfHeight: 0.5, offset: 0.02, layer: layerMask("Player") },
    mask: layerMask("Level", "Prop", "Enemy", "Player", "Trigger"),
    ...{ maxSlopeClimb: 45, minSlopeSlide: 50, stepHeight: 0.35, stepWidth: 0.2 },
    ...{ stepOverDynamic: false, snapToGround: 0.3, maxSpeed: 6, terminalVelocity: 40 },
    ...{ groundAccel: 60, groundDecel: 80, airAccel: 18, airDecel: 4, gravityScale: 1 },
    ...{ jumpVelocity: 7, jumpCut: 0.45, coyoteTicks: 5, jumpBufferTicks: 5, dashTicks: 0 },
    ...{ dashSpeed: 18, dashCooldownTicks: 30, dashBufferTicks: 5, dashInvulnerable: true },
    ...{ pushBodies: true, mass: 80, pushForce: 1000, motor: true, reportContacts: false },
    ...{ lockZ: false, userData: 0, position: /** @type {const} */ ([1, 2, 3]) },
  };
  assert.deepEqual(resolveCharacter({ position: [1, 2, 3], radius: undefined }), defaults);

  const { position, ...options } = defaults;
  for (const [name, value] of Object.entries(options)) {
    const halved = /Ticks$|^mask$|^userData$/.test(name) ? Number(value) + 1 : Number(value) / 2;
    const change = { [name]: typeof value === "boolean" ? !value : halved };
    const expected = { ...defaults, ...change, id: 1 };
    assert.deepEqual(resolveCharacter({ position, ...change, id: 1 }), expected);
    const [made, changed] = [createPhysics(), createPhysics()];
    made.addCharacter({ position, ...change });
    changed.addCharacter({ position });
    changed.setCharacterOptions(1, change);
    assert.deepEqual(made.characterOptions(1), expected);
    assert.deepEqual({ ...changed.characterOptions(1), position }, expected);
    changed.setCharacterOptions(1, { [name]: value });
    assert.deepEqual({ ...changed.characterOptions(1), position }, { ...defaults, id: 1 });
  }
});

test("input runs, jumps and dashes, and the report and the state say so", () => {
  const world = standing({ dashTicks: 4 });
  assert.deepEqual([world.isCharacter(HERO), world.isCharacter(FLOOR)], [true, false]);
  assert.equal(world.bodyType(HERO), "kinematic");
  const press = (buttons = {}) =>
    world.step(new Map([[HERO, { moveX: 0.6, moveZ: -0.8, ...buttons }]])).characters[0];
  for (let tick = 0; tick < 9; ++tick) press();
  const { x, y, z, vx, vy, vz, facingX, facingZ, grounded, coyote } = world.characterState(HERO);
  assert.deepEqual([[x, y, z], grounded, coyote], [world.position(HERO), true, 5]);
  near([y, vx, vy, vz, facingX, facingZ], [0.92, 3.6, 0, -4.8, 0.6, -0.8]);

  const jump = press({ jump: true });
  assert.deepEqual([jump.jumped, jump.dashed, jump.grounded], [true, false, false]);
  const rising = world.characterState(HERO);
  assert.deepEqual([rising.jumping, rising.invulnerable, rising.buttons], [true, false, 1]);
  assert.equal(press({ dash: true }).dashed, true);
  const dashing = world.characterState(HERO);
  assert.deepEqual([dashing.invulnerable, dashing.buttons, dashing.dashTicks > 0], [true, 2, true]);
  near([dashing.dashX, dashing.dashZ], [0.6, -0.8]);
  assert.equal(Array.from({ length: 30 }, () => press()).filter(({ landed }) => landed).length, 1);
});

test("nothing that a player sends is an error", () => {
  const world = standing();
  const start = world.save();
  /** @param {[unknown, unknown][]} inputs */
  const hashAfter = (...inputs) => {
    world.restore(start);
    call(world, "step", [new Map(inputs)]);
    return world.stateHash64();
  };
  const [still, east] = [hashAfter(), hashAfter([HERO, { moveX: 1, moveZ: 0 }])];
  assert.notEqual(still, east);
  for (const id of [FLOOR, 99, 0, -1, HERO + 0.5, 2 ** 32 + HERO, NaN]) {
    assert.equal(hashAfter([id, { moveX: 1, moveZ: 0 }]), still);
  }
  for (const moveX of [NaN, Infinity, undefined, null, "1", {}]) {
    assert.equal(hashAfter([HERO, { moveX, moveZ: 0 }]), still);
  }
  assert.equal(hashAfter([HERO, undefined]), still);
  assert.equal(hashAfter([HERO, { moveX: 1e300, moveZ: 0 }]), east);
  assert.equal(hashAfter([HERO, { jump: 1 }]), hashAfter([HERO, { jump: true }]));
  assert.throws(() => hashAfter([`${HERO}`, {}]), { name: "RangeError", message: /inputs/ });
});

test("the mover slides, and tells what it met", () => {
  const world = standing({ motor: false });
  const wall = world.addStaticBox([0.5, 3, 9], [2, 3, 0]);
  const { moved, hits, ...ground } = world.moveAndSlide(HERO, [3, -1, 2]);
  near(moved, [1.08, -0.08, 2]);
  assert.deepEqual(ground, {
    grounded: true,
    groundNormal: [0, 1, 0],
    groundBody: FLOOR,
    hitCeiling: false,
  });
  const hit = hits.find(({ body }) => body === wall);
  near([hit?.point[0] ?? NaN, ...(hit?.normal ?? [])], [1.5, -1, 0, 0]);

  world.addStaticBox([9, 0.5, 9], [0, 3, 0]);
  assert.equal(world.resizeCharacter(HERO, { halfHeight: 1 }), false);
  assert.equal(world.resizeCharacter(HERO, { radius: 0.3 }), true);
  near(world.position(HERO)[1], 0.82);
  const { hitCeiling, groundBody } = world.moveAndSlide(HERO, [0, 5, 0]);
  assert.deepEqual([hitCeiling, groundBody], [true, null]);
  assert.throws(() => world.moveAndSlide(wall, [1, 0, 0]), /character/);
});

test("a character drops through a one-way platform, by input or by a call", () => {
  for (const how of ["input", "call", "neither"]) {
    const world = standing();
    world.addStaticBox([2, 0.1, 2], [0, 3, 0], { oneWay: true });
    world.setPosition(HERO, [0, 4.1, 0]);
    run(world, 10);
    if (how === "call") world.dropThrough(HERO);
    world.step(new Map([[HERO, { moveX: 0, moveZ: 0, drop: how === "input" }]]));
    run(world, 40);
    near(world.position(HERO)[1], how === "neither" ? 4.02 : 0.92);
  }
});

test("a state that went through JSON replays to the same bits in another world", () => {
  const server = standing({ dashTicks: 3 });
  server.addStaticBox([2, 0.2, 2], [3, 0.2, 0], { rotation: [0, 0, 0.2, 1] });
  server.addStaticBox([9, 2, 0.5], [0, 2, -3]);
  server.addBody({ type: "static", shape: cube, position: [-2, -0.25, 1] });
  const client = restorePhysics(server.snapshot());
  const random = new Random(5);
  const stick = () => random.pick([-1, -0, 0, 1, random.between(-1, 1)]);
  const rarely = () => random.between(0, 1) < 0.1;
  const ticks = Array.from({ length: 300 }, () => {
    const state = JSON.stringify(server.characterState(HERO));
    const input = { moveX: stick(), moveZ: stick(), jump: rarely(), dash: rarely() };
    const [report] = server.step(new Map([[HERO, input]])).characters;
    return { state, input, report, after: server.characterState(HERO) };
  });
  for (const [first, { state }] of ticks.entries()) {
    client.setCharacterState(HERO, JSON.parse(state));
    for (const { input, report, after } of ticks.slice(first, first + 10)) {
      assert.deepEqual(client.stepCharacter(HERO, input), report);
      assert.deepEqual(client.characterState(HERO), after);
    }
  }
  assert.equal(client.tick, 10);
});

test("a state that went through JSON leaves the hash as it was", () => {
  const world = standing({ dashTicks: 3 });
  const random = new Random(6);
  for (let tick = 0; tick < 200; ++tick) {
    const [moveX, moveZ] = [random.pick([-1, -0, 0, 1]), random.pick([-1, -0, 0, 1])];
    world.step(new Map([[HERO, { moveX, moveZ, jump: tick % 40 > 30, dash: tick % 50 === 0 }]]));
    const hash = world.stateHash64();
    world.setCharacterState(HERO, JSON.parse(JSON.stringify(world.characterState(HERO))));
    assert.equal(world.stateHash64(), hash, `tick ${tick}`);
  }
});
