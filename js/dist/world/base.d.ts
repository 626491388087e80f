import type { PhysicsOptions } from "../settings.js";
import type { Given, NewVec3, VectorLike } from "../values.js";
export interface WorldCounts {
    awakeBodies: number;
    /** Pairs of colliders that the last step solved. */
    contacts: number;
}
/**
 * A world's lifetime and settings. Each file of this folder adds one topic, up to `PhysicsWorld`.
 */
export declare class WorldBase {
    /** The same as `createPhysics`. */
    constructor(options?: Given<PhysicsOptions>);
    private info;
    /** The count of steps so far. A restore or a load brings it back. */
    get tick(): number;
    /** Steps in a second. */
    get tickRate(): number;
    /** Seconds in a step. */
    get dt(): number;
    /** m/s². */
    get gravity(): NewVec3;
    /** Of every type, triggers and characters included. */
    get bodyCount(): number;
    /** What a step has to work on. */
    counts(): WorldCounts;
    /** A change wakes every dynamic body. */
    setGravity(gravity: VectorLike): void;
    /**
     * Frees the world and its checkpoints now, and may be called twice. A world that is merely
     * dropped is freed when the garbage collector finds it.
     */
    destroy(): void;
}
