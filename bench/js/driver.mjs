// What the JavaScript benchmark asks of an engine, and what all workloads have in common.
// Bodies and characters go by their index in the workload.

/** @import { Placed, Shape, Simple, Workload } from "../workloads.mjs" */

/**
 * @typedef {[x: number, y: number, z: number]} Vector
 * @typedef {[x: number, y: number, z: number, w: number]} Quaternion
 * @typedef {{position: readonly number[], rotation: readonly number[]}} Pose
 * @typedef {NonNullable<Workload["rays"]>[number]} Ray
 *
 * @typedef {object} Rollback
 * @property {(slot?: number) => void} save Replaces the slot's state, and may reuse its memory.
 * @property {(slot?: number) => void} restore
 * @property {() => number} snapshotBytes
 *
 * @typedef {object} Crowd
 * @property {(character: number, moveX: number, moveZ: number) => void} steer For every later step.
 * @property {(character: number) => {centre: readonly number[], grounded: boolean}} status
 *
 * @typedef {object} Driver
 * @property {() => void} step
 * @property {(body: number, velocity: number[]) => void} setVelocity Wakes the body.
 * @property {(body: number) => Pose} pose
 * @property {(out: Float32Array) => number} readMoved Copies the pose of each body that may have
 *   moved to its place in `out`, position first, and returns how many it copied. Characters follow
 *   the bodies.
 * @property {(ray: Ray) => number | undefined} cast The distance of the nearest hit.
 * @property {() => void} free
 * @property {() => string} [hash] The engine's own, of its whole state.
 * @property {Rollback} [rollback]
 * @property {Crowd} [crowd]
 *
 * @typedef {{substepRate?: number}} DriverOptions
 *
 * What each engine's module exports.
 * @typedef {object} Engine
 * @property {() => Promise<unknown>} init
 * @property {() => Promise<Uint8Array>} wasm Its bytes, to weigh them.
 * @property {(workload: Workload, options: DriverOptions) => Driver} build May throw a `Refusal`.
 */

/** Input that is wrong, or that the chosen engine cannot run. */
export class Refusal extends Error {}

export const tickRate = 60;
export const gravity = -9.81;
export const friction = 0.6;
export const density = 1000;

/** Plumb's defaults, for the engines that must be told. Slopes are in degrees. */
export const character = {
  radius: 0.4,
  halfHeight: 0.5,
  offset: 0.02,
  maxSlopeClimb: 45,
  minSlopeSlide: 50,
  stepHeight: 0.35,
  stepWidth: 0.2,
  snapToGround: 0.3,
  mass: 80,
  maxSpeed: 6,
  groundAccel: 60,
  airAccel: 18,
};

/** Floats for each body in `readMoved`: room for a position and a 3 × 3 rotation. */
export const poseStride = 12;

/** @type {(numbers?: readonly number[]) => Vector} */
export const vector = ([x, y, z] = [0, 0, 0]) => [x, y, z];

/** @type {(shape: Shape) => (Simple & Placed)[]} */
export const partsOf = (shape) =>
  "compound" in shape ? shape.compound : [{ ...shape, position: [0, 0, 0] }];

/** @type {(numbers?: readonly number[]) => Quaternion} */
export const quaternion = ([x, y, z, w] = [0, 0, 0, 1]) => [x, y, z, w];
