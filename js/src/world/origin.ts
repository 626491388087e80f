import { option, reading, toFinite, toTuple } from "../engine/arguments.js";
import type { NewVec3, Vec3 } from "../values.js";

/** For results that are floats, which hold only a millimetre at 10 km. */
export interface OriginOptions {
  /** The point that positions are measured from, such as the camera's. Default `[0, 0, 0]`. */
  origin?: Vec3 | undefined;
}

const ZERO: Readonly<NewVec3> = [0, 0, 0];

/** @internal */
export function originOf(options: unknown): Readonly<NewVec3> {
  const origin = option(options, "origin");
  if (origin === undefined) return ZERO;
  return reading("origin", () => {
    const parts = toTuple(origin, "origin", 3, "numbers");
    const along = (axis: number) => toFinite(parts[axis], `origin[${axis}]`);
    return [along(0), along(1), along(2)];
  });
}
