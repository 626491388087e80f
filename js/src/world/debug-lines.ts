import { C, PlumbDebugLine as Line } from "../engine/abi.js";
import { option, toBoolean } from "../engine/arguments.js";
import { c, error, f64, list, out } from "../engine/instance.js";
import { checkOptions } from "../engine/keys.js";
import { wordAt } from "../engine/results.js";
import { ORIGIN_KEYS, type OriginOptions, originOf } from "./origin.js";

/** What to draw. Each switch is true by default. */
export interface DebugOptions extends OriginOptions {
  /** They seldom change, and may be millions of lines. */
  staticColliders?: boolean | undefined;
  movingColliders?: boolean | undefined;
  contacts?: boolean | undefined;
  joints?: boolean | undefined;
}

/** Laid out as three.js's `LineSegments` takes them. */
export interface DebugLines {
  /** x, y and z of both ends of each line, along the world's axes from the `origin`. */
  positions: Float32Array;
  /** Red, green and blue of both ends, from 0 to 1. */
  colors: Float32Array;
  /** The body of each line. For a contact or a joint, one of its two. */
  bodies: Uint32Array;
}

const WITHOUT: Record<Exclude<keyof DebugOptions, "origin">, number> = {
  staticColliders: C.DEBUG_WITHOUT_STATIC_COLLIDERS,
  movingColliders: C.DEBUG_WITHOUT_MOVING_COLLIDERS,
  contacts: C.DEBUG_WITHOUT_CONTACTS,
  joints: C.DEBUG_WITHOUT_JOINTS,
};

/** @internal */
export function debugLinesOf(world: number, options: unknown): DebugLines {
  checkOptions(options, [...Object.keys(WITHOUT), ...ORIGIN_KEYS]);
  let flags = 0;
  for (const [name, bit] of Object.entries(WITHOUT)) {
    if (!toBoolean(option(options, name, true), name)) flags |= bit;
  }
  const origin = originOf(options);
  const first = list(Line.sizeof, (items, room) =>
    c.plumb_world_debug_lines(world, flags, items, Line.sizeof, room, out, error),
  );
  const count = wordAt(out);
  const positions = new Float32Array(6 * count);
  const colors = new Float32Array(6 * count);
  const bodies = new Uint32Array(count);
  for (let index = 0; index < count; ++index) {
    const line = first + index * Line.sizeof;
    const color = c.plumb_debug_color(wordAt(line + Line.kind));
    bodies[index] = wordAt(line + Line.body);
    for (let axis = 0, next = 6 * index; axis < 3; ++axis, ++next) {
      positions[next] = f64[((line + Line.from) >>> 3) + axis] - origin[axis];
      positions[next + 3] = f64[((line + Line.to) >>> 3) + axis] - origin[axis];
      colors[next] = colors[next + 3] = ((color >> (16 - 8 * axis)) & 0xff) / 0xff;
    }
  }
  return { positions, colors, bodies };
}
