// `Math.sin` and its kin differ between browsers. These give the same bits everywhere.

import { toFinite, toNumber, vec3 } from "./engine/arguments.js";
import { begin, c, check, error, loaded, out } from "./engine/instance.js";
import { quatAt } from "./engine/results.js";
import type { NewQuat, VectorLike } from "./values.js";

/** The same bits on every machine, unlike `Math.sin`. It needs `initSim`. */
export function sin(radians: number): number {
  return loaded("sin").plumb_sin(toNumber(radians, "radians"));
}

/** The same bits on every machine, unlike `Math.cos`. It needs `initSim`. */
export function cos(radians: number): number {
  return loaded("cos").plumb_cos(toNumber(radians, "radians"));
}

/** The same bits on every machine, unlike `Math.atan2`. It needs `initSim`. */
export function atan2(y: number, x: number): number {
  return loaded("atan2").plumb_atan2(toNumber(y, "y"), toNumber(x, "x"));
}

/** A turn about an axis of any length, with the same bits on every machine. A zero axis is none. */
export function rotationAbout(axis: VectorLike, radians: number): NewQuat {
  loaded("rotationAbout");
  begin();
  check(c.plumb_rotation_about(vec3(axis, "axis"), toFinite(radians, "radians"), out, error));
  return quatAt(out);
}
