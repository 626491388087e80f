// Characters that wander among props. Their input is fixed beforehand, so it is the same on every
// engine, wherever that engine has put them.

/** @import { Body, Random, Shape, Stick, Workload } from "./workloads.mjs" */

const ticks = 300;
const metresPerTick = 6 / 60;
const spacing = 1.9;

/**
 * The highest vertex within reach of a point, on a square grid of 1 m cells about the origin.
 * @param {number[]} vertices
 * @param {number} x
 * @param {number} z
 */
function groundNear(vertices, x, z) {
  const side = Math.sqrt(vertices.length / 3);
  const [column, row] = [x, z].map((along) => Math.round(along + (side - 1) / 2));
  const heights = [-1, 0, 1].flatMap((i) =>
    [-1, 0, 1].map((k) => vertices[3 * ((row + i) * side + column + k) + 1]),
  );
  return Math.max(...heights);
}

/**
 * Every half second to second and a half, a turn towards some point of the starting square. The
 * turns are planned from where it would be with nothing in its way.
 * @param {number} character
 * @param {number[]} start
 * @param {number} width of the square
 * @param {Random} next
 * @returns {Generator<Stick>}
 */
export function* wander(character, [x, , z], width, next, until = ticks) {
  for (let tick = 0; tick < until; ) {
    const dx = (next() - 0.5) * width - x;
    const dz = (next() - 0.5) * width - z;
    const length = Math.sqrt(dx * dx + dz * dz);
    const move = [dx / length, dz / length];
    yield { tick, character, move };
    const held = 30 + Math.floor(next() * 60);
    tick += held;
    x += move[0] * metresPerTick * held;
    z += move[1] * metresPerTick * held;
  }
}

/**
 * Five characters to every two props, on a grid in the middle of the ground.
 * @param {{vertices: number[], indices: number[]}} ground
 * @param {Shape[]} props
 * @param {number} count of both together
 * @param {Random} next
 * @returns {Workload}
 */
export function crowdOn(ground, props, count, next) {
  const side = Math.ceil(Math.sqrt(count));
  /** @type {Body[]} */
  const bodies = [{ type: "static", shape: { trimesh: ground }, position: [0, 0, 0] }];
  const characters = [];
  for (let i = 0; i < count; i++) {
    const [x, z] = [i % side, Math.floor(i / side)].map((k) => (k - (side - 1) / 2) * spacing);
    const y = groundNear(ground.vertices, x, z);
    if (i % 7 === 1 || i % 7 === 4) {
      const shape = props[Math.floor(next() * props.length)];
      bodies.push({ type: "dynamic", shape, position: [x, y + 0.55, z] });
    } else {
      characters.push({ position: [x, y + 0.95, z] });
    }
  }
  const sticks = characters
    .flatMap(({ position }, index) => [...wander(index, position, side * spacing, next)])
    .sort((a, b) => a.tick - b.tick);
  return { ticks, sleep: false, bodies, characters, sticks };
}
