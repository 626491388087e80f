import type { CharacterInput } from "../characters.js";
import type { PhysicsStepResult } from "../events.js";
import type { PhysicsOptions } from "../settings.js";
import type { Bytes } from "../snapshots.js";
import type { BodyId, Given } from "../values.js";
import { WorldCharacters } from "./characters.js";
import { Checkpoint } from "./checkpoint.js";
import { type MovedBodies } from "./moved.js";
import type { OriginOptions } from "./origin.js";
export interface SnapshotOptions {
    /** Without them, meshes and hulls come from the loading world or `assetsFrom`. Default true. */
    assets?: boolean | undefined;
}
export interface LoadReport {
    /**
     * False if another simulation revision wrote the bytes. The world is whole, but its contacts were
     * found afresh, so it does not go on with the bits of the one that was saved.
     */
    exact: boolean;
}
export interface RestoreOptions {
    /** Lends the meshes and hulls that the snapshot leaves out. */
    assetsFrom?: PhysicsWorld | undefined;
    /** Filled in on success. */
    report?: Partial<LoadReport> | undefined;
}
/**
 * A simulation. The same calls give the same bits on every machine, and a call that throws has
 * changed nothing. Units are metres, kilograms, seconds and radians.
 */
export declare class PhysicsWorld extends WorldCharacters {
    /**
     * Advances by `dt` seconds, which by default is the world's. A step of 0 moves nothing, and keeps
     * forces and targets. A character that is not in `inputs` gets neutral input, and input for
     * anything but a character is ignored.
     */
    step(inputs?: ReadonlyMap<BodyId, Readonly<CharacterInput>>, dt?: number): PhysicsStepResult;
    /**
     * The ids and poses of all that the last step or restore moved. Nothing is allocated for a body:
     * the result and its arrays are this world's, and stay good until its next `movedBodies`.
     */
    movedBodies(options?: OriginOptions): MovedBodies;
    /**
     * Costs what has changed since the last save or restore, however large the world. Given a
     * checkpoint that is no longer needed, it saves into that one and returns it.
     */
    save(reuse?: Checkpoint): Checkpoint;
    /**
     * Returns this world to one of its checkpoints, in place, any number of times and in any order.
     * Bodies made or removed since, the id counters and the tick all go back.
     */
    restore(checkpoint: Checkpoint): void;
    /** Portable bytes, which are equal for equal worlds. */
    snapshot(options?: SnapshotOptions): Uint8Array;
    /** Replaces this world's state with a snapshot's. Its checkpoints stay good. */
    load(snapshot: Bytes): LoadReport;
    /** An unsigned 32-bit hash of all that later steps depend on. It costs what has changed. */
    stateHash(): number;
    /** The 64-bit form of `stateHash`. */
    stateHash64(): bigint;
    /** An unsigned 32-bit hash of the bytes of `snapshot()`. */
    snapshotHash(): number;
}
/** An empty world. It needs `await initSim()` first. */
export declare function createPhysics(options?: Given<PhysicsOptions>): PhysicsWorld;
/** A new world from the bytes of `snapshot()`, which may come from anywhere. */
export declare function restorePhysics(snapshot: Bytes, options?: RestoreOptions): PhysicsWorld;
