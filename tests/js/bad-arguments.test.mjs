// Takes a good call of every method, and spoils each part of each argument in turn.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createPhysics } from "plumb-physics";
import { call, callsOf, populate, Random } from "./support/calls.mjs";
import { membersOf } from "./support/worlds.mjs";

/** @import { PhysicsWorld } from "plumb-physics" */
/** @typedef {Record<string, unknown>} Holder */

/** @param {unknown} value @returns {value is Holder} */
const hasParts = (value) => Array.isArray(value) || value?.constructor === Object;

/**
 * Each value within, with the key that a message should name.
 * @param {Holder} holder
 * @returns {Generator<{ holder: Holder, key: string, name: string }>}
 */
function* partsOf(holder, outer = "") {
  for (const [key, value] of Object.entries(holder)) {
    const name = Array.isArray(holder) ? outer : key;
    yield { holder, key, name };
    // Nothing inside a player's input is an error.
    if (hasParts(value) && name !== "input") yield* partsOf(value, name);
  }
}

/** @param {unknown} good @param {string} name @param {string} method @returns {unknown[]} */
function badValues(good, name, method) {
  const mayBeNull = /^(setJoint(Motor|Limits)|stepCharacter)$/.test(method) && hasParts(good);
  const any = [Symbol("bad"), 1n, () => {}, ...(mayBeNull ? [] : [null])];
  if (typeof good === "boolean") return [...any, "true", 1, []];
  if (typeof good === "string") return [...any, `${good}s`, "constructor", 0, [good]];
  if (Array.isArray(good)) {
    const short = /^(exclude|compound|ids|bodies)$/.test(name) ? [] : [good.slice(1), []];
    return [...any, ...short, "123", 3, { ...good, length: good.length }];
  }
  if (typeof good !== "number")
    return [...any, "text", 3, true, [], ...(hasParts(good) ? [] : [{}])];

  const notNumbers = [...any, `${good}`, true, [good], { valueOf: () => good }];
  if (name === "exclude" || /^(has|hasJoint|isCharacter|removeJoint)$/.test(method))
    return notNumbers;
  const whole = /^(id|a|b|collider|layer|rows|indices|buttons|coyote|.*Ticks)$/.test(name);
  const infinite = name === "maxDistance" ? [] : [Infinity];
  return [
    ...notNumbers,
    NaN,
    -Infinity,
    ...infinite,
    ...(whole ? [good + 0.5, -1, 2 ** 32 + good] : []),
  ];
}

/**
 * @param {PhysicsWorld} world
 * @param {string} method
 * @param {Holder} values
 * @param {string} name
 */
function assertRefused(world, method, values, name) {
  const hash = world.stateHash64();
  assert.throws(
    () => call(world, method, Object.values(values)),
    (failure) => {
      assert.ok(failure instanceof RangeError, `${method}, ${name}: ${failure}`);
      assert.match(failure.message, new RegExp(`\\b${name}\\b`, "i"), `${method}: ${failure}`);
      return true;
    },
    `${method} took a bad ${name}`,
  );
  assert.equal(world.stateHash64(), hash, `${method} changed the world`);
}

/**
 * Visits a good call of each method, for each of several seeds.
 * @param {(world: PhysicsWorld, method: string, values: Holder, random: Random) => void} visit
 */
function forEachCall(visit, seeds = 16) {
  for (let seed = 1; seed <= seeds; ++seed) {
    const world = populate(createPhysics());
    const random = new Random(seed);
    for (const [method, draw] of Object.entries(callsOf(world, random))) {
      visit(world, method, draw(), random);
      world.step();
    }
    world.destroy();
  }
}

test("the calls cover every method", () => {
  const world = createPhysics();
  const methods = membersOf(world).filter((name) => typeof Reflect.get(world, name) === "function");
  assert.deepEqual(
    methods.sort(),
    [...Object.keys(callsOf(world, new Random(1))), "destroy"].sort(),
  );
});

test("a wrong type, or a number that is not finite, is a RangeError that names it", (t) => {
  let refused = 0;
  forEachCall((world, method, values) => {
    for (const { holder, key, name } of partsOf(values)) {
      const good = holder[key];
      for (const bad of badValues(good, name, method)) {
        holder[key] = bad;
        assertRefused(world, method, values, name);
        ++refused;
      }
      holder[key] = good;
    }
    call(world, method, Object.values(values));
  });
  t.diagnostic(`${refused} calls refused`);
});

test("a getter that calls the physics is refused", () => {
  const other = createPhysics();
  forEachCall((world, method, values, random) => {
    const meddle = [() => world.step(), () => world.destroy(), () => other.setGravity([0, 1, 0])];
    for (const { holder, key } of partsOf(values)) {
      if (holder === values) continue;
      const value = holder[key];
      Object.defineProperty(holder, key, { get: random.pick(meddle) });
      assertRefused(world, method, values, "must not call the physics");
      Object.defineProperty(holder, key, { value });
    }
  }, 4);
  const world = populate(createPhysics());
  const input = Object.defineProperty({}, "moveX", { get: () => world.removeBody(11) });
  assertRefused(world, "step", { inputs: new Map([[11, input]]) }, "inputs");
  assertRefused(world, "stepCharacter", { id: 11, input }, "input");
});

test("an unknown id says which, and a destroyed world says so", () => {
  const tolerant = /^(has|hasJoint|isCharacter|removeJoint)$/;
  const destroyed = createPhysics();
  destroyed.destroy();
  forEachCall((world, method, values) => {
    assert.throws(() => call(destroyed, method, Object.values(values)), /destroyed/);
    if (!("id" in values) || tolerant.test(method)) return;
    const hash = world.stateHash64();
    for (const id of [0, 9999, -1, 1.5]) {
      const message = new RegExp(`no ${/joint/i.test(method) ? "joint" : "body"} ${id}`);
      assert.throws(() => call(world, method, Object.values({ ...values, id })), message, method);
    }
    assert.equal(world.stateHash64(), hash);
  }, 1);
});

test("an extreme or missing value is taken, or refused with no change, and nothing traps", () => {
  const extremes = [
    0,
    -0,
    -1,
    1e-45,
    1e-20,
    1e-4,
    255,
    4000,
    1e6,
    -1e6,
    1e15,
    3e38,
    1e300,
    undefined,
  ];
  forEachCall((world, method, values, random) => {
    const parts = [...partsOf(values)];
    const before = world.save();
    for (let round = 0; round < Math.min(12, 3 * parts.length); ++round) {
      const { holder, key } = random.pick(parts);
      const [good, hash] = [holder[key], world.stateHash64()];
      holder[key] = random.pick(extremes);
      try {
        call(world, method, Object.values(values));
        world.step();
        assert.ok(world.bodyIds().every((id) => world.position(id).every(Number.isFinite)));
      } catch (failure) {
        const what = `${method} with ${key} = ${holder[key]}: ${failure}`;
        assert.ok(failure instanceof RangeError || /no (body|joint) \d/.test(`${failure}`), what);
        assert.equal(world.stateHash64(), hash, what);
      }
      holder[key] = good;
      world.restore(before);
    }
  });
});
