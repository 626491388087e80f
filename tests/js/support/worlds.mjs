// What most tests start with. Importing this loads the WebAssembly.

import assert from "node:assert/strict";
import { createPhysics, initSim } from "plumb-physics";

/** @import { PartShape, PhysicsOptions, PhysicsWorld } from "plumb-physics" */

await initSim();

/** @type {PartShape} */
export const cube = { box: [0.5, 0.5, 0.5] };
export const FLOOR = 1;

/** Its top is y = 0. @param {PhysicsOptions} [options] */
export function withFloor(options) {
  const world = createPhysics(options);
  world.addStaticBox([30, 0.5, 30], [0, -0.5, 0]);
  return world;
}

/** Returns all their events. @param {PhysicsWorld} world @param {number} ticks */
export function run(world, ticks) {
  return Array.from({ length: ticks }, () => world.step()).flatMap(({ events }) => events);
}

/**
 * @param {number | readonly number[] | undefined} actual
 * @param {number | number[]} expected
 */
export function near(actual, expected, within = 0.01) {
  const [found, wanted] = [[actual ?? NaN].flat(), [expected].flat()];
  const close = wanted.every((value, index) => Math.abs(found[index] - value) <= within);
  assert.ok(close && found.length === wanted.length, `${actual} is not ${expected} ± ${within}`);
}

/**
 * Calls a function with arguments that its types forbid.
 * @param {Function} call
 * @param {unknown[]} values
 */
export function untyped(call, ...values) {
  return Reflect.apply(call, undefined, values);
}

/** The names of a world's public methods and getters. @param {PhysicsWorld} world */
export function membersOf(world) {
  const names = [];
  let topic = Object.getPrototypeOf(world);
  for (; topic !== Object.prototype; topic = Object.getPrototypeOf(topic)) {
    names.push(...Object.getOwnPropertyNames(topic));
  }
  return names.filter((name) => !["constructor", "enter", "info"].includes(name));
}
