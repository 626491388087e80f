// Figures that tell whether an engine bought its speed with a worse result. They are those of
// ../quality.cpp.
import { character } from "./driver.mjs";

/** @import { Workload } from "../workloads.mjs" */
/** @import { Crowd, Driver, Pose } from "./driver.mjs" */
/** @typedef {readonly number[]} Point */

/** @param {number} height */
const isLost = (height) => height < -1.5 || !Number.isFinite(height);

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** @type {(a: Point, b: Point) => Point} */
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(pose: Pose, local: Point) => Point} */
function toWorld({ position, rotation }, local) {
  const once = cross(rotation, local);
  const twice = cross(rotation, once);
  return position.map((p, i) => p + local[i] + 2 * (rotation[3] * once[i] + twice[i]));
}

/**
 * Of two upright capsules, by their centres. Negative if they are apart.
 * @type {(a: Point, b: Point) => number}
 */
function overlap(a, b) {
  const above = Math.max(Math.abs(a[1] - b[1]) - 2 * character.halfHeight, 0);
  return 2 * character.radius - Math.hypot(a[0] - b[0], above, a[2] - b[2]);
}

/**
 * @param {Workload} workload
 * @param {Pick<Driver, "pose">} driver
 */
export function measureQuality({ bodies }, driver) {
  const heights = bodies.flatMap(({ type }, body) =>
    type === "dynamic" ? [driver.pose(body).position[1]] : [],
  );
  const last = bodies.length - 1;
  return {
    lost: heights.filter(isLost).length,
    drift: distance(driver.pose(last).position, bodies[last].position),
    meanHeight: heights.length > 0 ? heights.reduce((a, b) => a + b) / heights.length : null,
  };
}

/** @type {(workload: Workload, driver: Pick<Driver, "pose">) => number} */
export function widestJointGap({ bodies, joints = [] }, driver) {
  const poses = bodies.map((_, body) => driver.pose(body));
  return joints.reduce((widest, { a, b, anchorA, anchorB }) => {
    return Math.max(widest, distance(toWorld(poses[a], anchorA), toWorld(poses[b], anchorB)));
  }, 0);
}

/** Follows a workload's characters from tick to tick. */
export class CrowdWatch {
  /** @type {Point[]} */
  #centres;
  #samples = 0;
  #grounded = 0;
  #walked = 0;

  /** @param {Workload} workload */
  constructor({ characters = [] }) {
    this.#centres = characters.map(({ position }) => position);
  }

  /** @param {Pick<Crowd, "status">} crowd */
  tickFinished(crowd) {
    this.#centres = this.#centres.map((before, index) => {
      const { centre, grounded } = crowd.status(index);
      this.#walked += Math.hypot(centre[0] - before[0], centre[2] - before[2]);
      if (grounded) this.#grounded++;
      this.#samples++;
      return centre;
    });
  }

  quality() {
    const centres = this.#centres;
    if (this.#samples === 0) return null;
    let deepest = 0;
    for (let a = 0; a < centres.length; a++) {
      for (let b = 0; b < a; b++) deepest = Math.max(deepest, overlap(centres[a], centres[b]));
    }
    return {
      lost: centres.filter((centre) => isLost(centre[1])).length,
      grounded: this.#grounded / this.#samples,
      walked: this.#walked / centres.length,
      overlap: deepest,
    };
  }
}
