// The same 500 boxes with and without a large level, to show what a level adds to the cost of
// saving, restoring and hashing.

/** @import { Body, Workload } from "./workloads.mjs" */

/** @type {(type: "static" | "dynamic", half: number, position: number[]) => Body} */
const cube = (type, half, position) => ({ type, shape: { box: [half, half, half] }, position });

/**
 * The scenery is made in between the boxes, as a game that streams its level would make it.
 * @param {number} sceneryPerBox
 */
function boxesBeside(sceneryPerBox) {
  const bodies = [cube("static", 500, [0, -500, 0])];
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
  bare: () => boxesBeside(0),
  crowded: (scale = 1) => boxesBeside(Math.round(40 * scale)),
};
