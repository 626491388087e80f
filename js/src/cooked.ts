import { C } from "./engine/abi.js";
import { bytes, option, toBoolean } from "./engine/arguments.js";
import { begin, c, check, error, loaded, out } from "./engine/instance.js";
import { checkOptions, keysOf } from "./engine/keys.js";
import type { ShapeDesc } from "./shapes.js";
import type { Bytes } from "./snapshots.js";
import type { Given } from "./values.js";
import { CookedShape } from "./world/cooked-shape.js";
import { shapeOf } from "./world/shape-writer.js";

export interface CookOptions {
  /**
   * Also cuts its meshes into the pieces that a dynamic body needs. If not, each world does that
   * when it first needs them. Default false.
   */
  dynamic?: boolean | undefined;
}

const COOK_KEYS = keysOf<CookOptions>({ dynamic: 0 });

/** Checks a shape, and does the slow part of adding it to a world. It needs no world. */
export function cookShape(shape: Given<ShapeDesc>, options?: CookOptions): CookedShape {
  loaded("cookShape");
  begin();
  checkOptions(options, COOK_KEYS);
  const flags = toBoolean(option(options, "dynamic", false), "dynamic") ? C.COOK_DYNAMIC : 0;
  check(c.plumb_cook_shape(shapeOf(shape), flags, out, error));
  return new CookedShape();
}

/** Reads what `bytes()` gave. The bytes may come from anywhere: they are checked in full. */
export function loadShape(stored: Bytes): CookedShape {
  loaded("loadShape");
  begin();
  const { address, length } = bytes(stored, "bytes");
  check(c.plumb_load_shape(address, length, out, error));
  return new CookedShape();
}
