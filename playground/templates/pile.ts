// The one template that is worked out, since its file would be two thousand like lines.

import type { SceneEntity, SceneFile } from "../src/scene/types.ts";

const SIDE = 10;
const LAYERS = 20;
const HALF = 0.25;
const PITCH = 0.62;
const COLORS = ["#5b8ba3", "#6fa8a0", "#a9c5a0", "#e8c48c", "#e0a458", "#d9705b", "#9a86b0"];

/** Every other layer is set off, so that the columns topple. */
function block(index: number): SceneEntity {
  const layer = Math.floor(index / SIDE ** 2);
  const across = (cell: number) => (cell % SIDE) - SIDE / 2 + 0.25 + 0.5 * (layer % 2);
  const rounded = (cells: number) => Math.round(1000 * PITCH * cells) / 1000;
  return {
    name: `block ${index + 1}`,
    position: [
      rounded(across(index)),
      rounded(7 + layer),
      rounded(across(Math.floor(index / SIDE))),
    ],
    rigidBody: { mass: 1 },
    collider: { shapes: [{ box: [HALF, HALF, HALF] }] },
    data: { look: { color: COLORS[Math.floor((layer * COLORS.length) / LAYERS)] } },
  };
}

export function pile(): SceneFile {
  const wall = (x: number, z: number) =>
    ({ box: [x ? 0.2 : 12, 0.8, z ? 0.2 : 11.6], position: [11.8 * x, 0, 11.8 * z] }) as const;
  return {
    version: 1,
    settings: { fixedClock: true, maxStepsPerFrame: 2 },
    entities: [
      {
        name: "floor",
        position: [0, -0.5, 0],
        static: true,
        collider: { shapes: [{ box: [12, 0.5, 12] }] },
        data: { look: { color: "#c4d2cb" } },
      },
      {
        name: "fence",
        position: [0, 0.8, 0],
        static: true,
        collider: { shapes: [wall(-1, 0), wall(1, 0), wall(0, -1), wall(0, 1)] },
        data: { look: { color: "#ece4d4" } },
      },
      {
        name: "pyramid",
        static: true,
        collider: { shapes: [{ convexHull: [-3, 0, 0, 0, 0, 3, 3, 0, 0, 0, 0, -3, 0, 3, 0] }] },
        data: { look: { color: "#8d9ba8" } },
      },
      {
        name: "boulder",
        position: [-8, 1.2, 7],
        rigidBody: { mass: 300, rollingResistance: 0.02 },
        collider: { shapes: [{ sphere: 1.2 }] },
        data: { look: { color: "#4d5f6e" } },
      },
      {
        name: "blocks",
        children: Array.from({ length: SIDE ** 2 * LAYERS }, (_, at) => block(at)),
      },
      { name: "camera", position: [0, 4.5, 0], data: { camera: { offset: [16, 13, 29] } } },
    ],
  };
}
