import { error, f64, out, u32 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import type { NewVec3 } from "../values.js";
import { PlumbColoredLine as Line } from "./abi.js";
import { type Link, r } from "./link.js";

/** Laid out as three.js's `LineSegments` takes them. The arrays may have room to spare. */
export interface RunnerLines {
  count: number;
  /** x, y and z of both ends of each line, along the world's axes from the `origin`. */
  positions: Float32Array;
  /** Red, green and blue of both ends, from 0 to 1. */
  colors: Float32Array;
}

/** @internal The arrays are replaced only to grow. */
export function readLines(
  link: Link | undefined,
  lines: RunnerLines,
  origin: Readonly<NewVec3>,
): RunnerLines {
  lines.count = 0;
  if (!link) return lines;
  link.check(r.plumb_runner_debug_lines(link.enter(), out, out + 4, error));
  lines.count = wordAt(out + 4);
  const size = 6 * lines.count;
  if (size > lines.positions.length) {
    lines.positions = new Float32Array(2 * size);
    lines.colors = new Float32Array(2 * size);
  }
  const { positions, colors } = lines;
  for (let next = 0, at = wordAt(out) >>> 2; next < size; at += Line.sizeof / 4) {
    const color = u32[at + Line.color / 4];
    for (let part = 0; part < 6; ++part, ++next) {
      positions[next] = f64[(at >>> 1) + part] - origin[part % 3];
      colors[next] = ((color >> (16 - 8 * (part % 3))) & 0xff) / 0xff;
    }
  }
  return lines;
}
