import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
} from "three";

/** Metres each way. */
const REACH = 20;
const [AXIS, LINE] = [new Color("#a3b1bd").toArray(), new Color("#c9d5dd").toArray()];

/** In pieces of a metre, since software WebGL drops a whole line that ends behind the eye. */
export function makeGrid(): LineSegments {
  const [points, colors]: number[][] = [[], []];
  for (let line = -REACH; line <= REACH; ++line) {
    const color = line === 0 ? AXIS : LINE;
    for (let at = -REACH; at < REACH; ++at) {
      points.push(at, 0, line, at + 1, 0, line, line, 0, at, line, 0, at + 1);
      colors.push(...color, ...color, ...color, ...color);
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(points, 3))
    .setAttribute("color", new Float32BufferAttribute(colors, 3));
  // A backdrop, which would otherwise flicker through a floor at its height.
  const material = new LineBasicMaterial({ vertexColors: true, depthWrite: false });
  const grid = new LineSegments(geometry, material);
  grid.renderOrder = -1;
  return grid;
}
