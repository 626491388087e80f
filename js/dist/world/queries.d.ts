import type { QueryOptions, RayHit, ShapeHit } from "../queries.js";
import type { ShapeDesc } from "../shapes.js";
import type { BodyId, Given, VectorLike } from "../values.js";
import { type DebugLines, type DebugOptions } from "./debug-lines.js";
import { WorldJoints } from "./joints.js";
/**
 * Queries. They see the present, with no step needed after a change, and change nothing. A
 * direction may have any length but zero, and `maxDistance` runs from 0 to `Infinity`.
 */
export declare class WorldQueries extends WorldJoints {
    /** The nearest hit, or `null`. From inside a solid its distance is 0. */
    raycast(origin: VectorLike, direction: VectorLike, maxDistance: number, options?: Given<QueryOptions>): RayHit | null;
    /** The nearest hit on each body, nearest first, ties by id. */
    raycastAll(origin: VectorLike, direction: VectorLike, maxDistance: number, options?: Given<QueryOptions>): RayHit[];
    /**
     * Where a moving shape first touches. From an overlap, distance 0 and the normal that leads out.
     */
    shapeCast(shape: Given<ShapeDesc>, from: VectorLike, direction: VectorLike, maxDistance: number, options?: Given<QueryOptions>): ShapeHit | null;
    /** The bodies that a shape would overlap there, ascending. */
    overlap(shape: Given<ShapeDesc>, position: VectorLike, options?: Given<QueryOptions>): BodyId[];
    /** The world's outlines, for any renderer. */
    debugLines(options?: DebugOptions): DebugLines;
}
