import { option, toVector } from "../engine/arguments.js";
import { keysOf } from "../engine/keys.js";
import type { NewVec3, VectorLike } from "../values.js";

/** For results that are floats, which hold only a millimetre at 10 km. */
export interface OriginOptions {
  /** The point that positions are measured from, such as the camera's. Default `[0, 0, 0]`. */
  origin?: VectorLike | undefined;
}

const ZERO: Readonly<NewVec3> = [0, 0, 0];

/** @internal */
export const ORIGIN_KEYS = keysOf<OriginOptions>({ origin: 0 });

/** @internal */
export function originOf(options: unknown): Readonly<NewVec3> {
  const origin = option(options, "origin");
  return origin === undefined ? ZERO : toVector(origin, "origin");
}
