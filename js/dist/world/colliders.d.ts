import type { ColliderChange, CompoundPart, ResolvedPart } from "../shapes.js";
import type { BodyId, Given } from "../values.js";
import { WorldBodies } from "./bodies.js";
export declare function toPartNumber(collider: unknown): number;
/**
 * A body's parts. Each keeps its number for life, and a change wakes only the body and what the part
 * meets. When the centre of mass moves, the parts keep their velocities.
 */
export declare class WorldColliders extends WorldBodies {
    /** Returns the part's number. What it leaves out comes from the body. */
    addCollider(id: BodyId, part: Given<CompoundPart>): number;
    /** A body may be left with none. */
    removeCollider(id: BodyId, collider: number): void;
    /** A part that keeps its shape keeps its contacts. */
    setCollider(id: BodyId, collider: number, change: Given<ColliderChange>): void;
    /** With every field, so that `addCollider` makes the same part on any body. */
    collider(id: BodyId, collider: number): ResolvedPart;
    /** The numbers of its parts, ascending. */
    colliders(id: BodyId): number[];
}
