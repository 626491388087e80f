// The same 500 boxes with and without a large level, to show what a level adds to the cost of
// saving, restoring and hashing; and one very large mesh, to show what cooking costs.

/** @import { Body, Workload } from "./workloads.mjs" */

/** @type {(type: "static" | "dynamic", half: number, position: number[]) => Body} */
const cube = (type, half, position) => ({ type, shape: { box: [half, half, half] }, position });

/**
 * A mesh 640 m square, with two triangles for each of `cells` × `cells`.
 * @param {number} cells
 * @param {number} roughness in m
 * @returns {Body}
 */
function floor(cells, roughness = 0) {
  const vertices = [];
  const indices = [];
  for (let z = 0; z <= cells; z++) {
    for (let x = 0; x <= cells; x++) {
      vertices.push(
        (x / cells - 0.5) * 640,
        (((x * z) % 7) / 7) * roughness,
        (z / cells - 0.5) * 640,
      );
      const i = z * (cells + 1) + x;
      const below = i + cells + 1;
      if (x < cells && z < cells) indices.push(i, below, i + 1, i + 1, below, below + 1);
    }
  }
  return { type: "static", shape: { trimesh: { vertices, indices } }, position: [0, 0, 0] };
}

/**
 * The scenery is made in between the boxes, as a game that streams its level would make it.
 * @param {number} sceneryPerBox
 * @param {number} floorCells
 */
function boxesBeside(sceneryPerBox, floorCells) {
  const bodies = [floor(floorCells)];
  for (let i = 0; i < 500; i++) {
    bodies.push(
      cube("dynamic", 0.4, [
        (i % 10) * 2,
        0.4 + Math.floor(i / 100) * 0.8,
        (Math.floor(i / 10) % 10) * 2,
      ]),
    );
    for (let k = i * sceneryPerBox; k < (i + 1) * sceneryPerBox; k++) {
      bodies.push(cube("static", 0.5, [22 + (k % 150) * 2, 0.5, Math.floor(k / 150) * 2]));
    }
  }
  return { ticks: 60, sleep: false, bodies };
}

/** @type {Record<string, (scale?: number) => Workload>} */
export const levelWorkloads = {
  bare: () => boxesBeside(0, 1),
  crowded: (scale = 1) => boxesBeside(Math.round(40 * scale), Math.round(317 * Math.sqrt(scale))),
  cooking: (scale = 1) => ({
    ticks: 2,
    sleep: false,
    bodies: [floor(Math.round(1000 * Math.sqrt(scale)), 0.3), cube("dynamic", 0.4, [0, 1, 0])],
  }),
};
