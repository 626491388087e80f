import type { ShapeDesc } from "./shapes.js";
import type { Bytes } from "./snapshots.js";
import type { Given } from "./values.js";
import { CookedShape } from "./world/cooked-shape.js";
export interface CookOptions {
    /**
     * Also cuts its meshes into the pieces that a dynamic body needs. If not, each world does that
     * when it first needs them. Default false.
     */
    dynamic?: boolean | undefined;
}
/** Checks a shape, and does the slow part of adding it to a world. It needs no world. */
export declare function cookShape(shape: Given<ShapeDesc>, options?: CookOptions): CookedShape;
/** Reads what `bytes()` gave. The bytes may come from anywhere: they are checked in full. */
export declare function loadShape(stored: Bytes): CookedShape;
