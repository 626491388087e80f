import type { QueryOptions, RayHit, ShapeHit } from "../queries.js";
import type { ShapeDesc } from "../shapes.js";
import type { BodyId, Vec3 } from "../values.js";
import { type DebugLines, type DebugOptions } from "./debug-lines.js";
import { WorldJoints } from "./joints.js";
/**
 * Queries. They see the present, with no step needed after a change, and change nothing. A
 * direction may have any length but zero, and `maxDistance` runs from 0 to `Infinity`.
 */
export declare class WorldQueries extends WorldJoints {
    /** The nearest hit, or `null`. From inside a solid its distance is 0. */
    raycast(origin: Vec3, direction: Vec3, maxDistance: number, options?: QueryOptions): RayHit | null;
    /** The nearest hit on each body, nearest first, ties by id. */
    raycastAll(origin: Vec3, direction: Vec3, maxDistance: number, options?: QueryOptions): RayHit[];
    /**
     * Where a moving shape first touches. From an overlap, distance 0 and the normal that leads out.
     */
    shapeCast(shape: ShapeDesc, from: Vec3, direction: Vec3, maxDistance: number, options?: QueryOptions): ShapeHit | null;
    /** The bodies that a shape would overlap there, ascending. */
    overlap(shape: ShapeDesc, position: Vec3, options?: QueryOptions): BodyId[];
    /** The world's outlines, for any renderer. */
    debugLines(options?: DebugOptions): DebugLines;
}
