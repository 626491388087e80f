// Figures that tell whether an engine bought its speed with a worse result. They are those of
// ../quality.cpp.
import { character, partsOf, quaternion } from "./driver.mjs";

/** @import { Simple, Workload } from "../workloads.mjs" */
/** @import { Crowd, Driver, Pose } from "./driver.mjs" */
/** @typedef {readonly number[]} Point */

const aboveTheFloor = { lower: [-1e30, -1.5, -1e30], upper: [1e30, 1e30, 1e30] };

/** @type {(point: Point, room?: Workload["room"]) => boolean} */
const isLost = (point, { lower, upper } = aboveTheFloor) =>
  !point.every((along, axis) => along >= lower[axis] && along <= upper[axis]);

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
export function measureQuality({ bodies, room }, driver) {
  const positions = bodies.flatMap(({ type }, body) =>
    type === "dynamic" ? [driver.pose(body).position] : [],
  );
  const heights = positions.map(([, y]) => y);
  const last = bodies.length - 1;
  return {
    lost: positions.filter((position) => isLost(position, room)).length,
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

/**
 * Of a square grid about the origin, whose cells are cut from +x to +z.
 * @type {(grid: number[], point: Point) => number}
 */
function groundHeight(grid, point) {
  const side = Math.sqrt(grid.length / 3);
  const [x, z] = [point[0], point[2]].map((along) =>
    Math.min(Math.max((along - grid[0]) / (grid[3] - grid[0]), 0), side - 1.001),
  );
  const cell = Math.floor(z) * side + Math.floor(x);
  const [a, b, c, d] = [0, 1, side, side + 1].map((corner) => grid[3 * (cell + corner) + 1]);
  const [u, v] = [x % 1, z % 1];
  return u + v <= 1 ? a * (1 - u - v) + b * u + c * v : d * (u + v - 1) + b * (1 - v) + c * (1 - u);
}

/**
 * The corners of a shape, or the centres and the radius of its balls.
 * @type {(shape: Simple) => {points: Point[], radius: number}}
 */
function outline(shape) {
  if ("sphere" in shape) return { points: [[0, 0, 0]], radius: shape.sphere };
  if ("capsule" in shape) {
    const [half, radius] = shape.capsule;
    return { points: [half, -half].map((y) => [0, y, 0]), radius };
  }
  if ("box" in shape) {
    const points = Array.from({ length: 8 }, (_, corner) =>
      shape.box.map((half, axis) => (corner & (1 << axis) ? half : -half)),
    );
    return { points, radius: 0 };
  }
  const flat = "convexHull" in shape ? shape.convexHull : shape.trimesh.vertices;
  const points = Array.from({ length: flat.length / 3 }, (_, i) => flat.slice(3 * i, 3 * i + 3));
  return { points, radius: 0 };
}

/**
 * Returns what tells how far the lowest corner or ball of any dynamic body that is not lost is now
 * below the ground. There is nothing, if the workload has no ground.
 * @type {(workload: Workload) => ((driver: Pick<Driver, "pose">) => number) | undefined}
 */
export function depthGauge({ bodies, ground, room }) {
  const mesh = ground === undefined ? undefined : bodies[ground].shape;
  if (!mesh || !("trimesh" in mesh)) return undefined;
  const balls = bodies.map(({ type, shape }) =>
    (type === "dynamic" ? partsOf(shape) : []).flatMap((part) => {
      const { points, radius } = outline(part);
      const pose = { position: part.position, rotation: quaternion(part.rotation) };
      return points.map((point) => ({ local: toWorld(pose, point), radius }));
    }),
  );
  return (driver) =>
    balls.reduce((deepest, own, body) => {
      const pose = driver.pose(body);
      if (isLost(pose.position, room)) return deepest;
      return own.reduce((depth, { local, radius }) => {
        const centre = toWorld(pose, local);
        return Math.max(depth, groundHeight(mesh.trimesh.vertices, centre) - (centre[1] - radius));
      }, deepest);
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
      lost: centres.filter((centre) => isLost(centre)).length,
      grounded: this.#grounded / this.#samples,
      walked: this.#walked / centres.length,
      overlap: deepest,
    };
  }
}
