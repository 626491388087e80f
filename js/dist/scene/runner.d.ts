import type { BodyId, Given } from "../values.js";
import type { PhysicsWorld } from "../world/world.js";
import { type Components } from "./components.js";
import { type RunnerLines } from "./debug-lines.js";
import type { Entity } from "./objects.js";
import type { BodyRegistry } from "./registry.js";
import type { ObjectHit, ObjectQueryOptions, Phase, Script, ScriptApi, System, VectorLike } from "./scripts.js";
/** A scene file's text or bytes, or what `JSON.parse` would make of it. */
export type SceneSource = string | ArrayBuffer | ArrayBufferView | object;
/** A past state of one runner and its world. It is freed by `release` or by garbage collection. */
export declare class RunnerCheckpoint {
    release(): void;
}
/** What the runners of `plumb-physics/scene` and `plumb-physics/three` share. */
export declare abstract class Runner<O extends Entity> {
    readonly registry: BodyRegistry<O>;
    get root(): O;
    /**
     * Copies components onto an object, which has physics while it is under the root. If the engine
     * refuses one, `onError` is told and the object has no body until you fix it.
     */
    set(object: O, components: Given<Components>): void;
    /** An object may have many. Returns what removes it. */
    addScript(object: O, script: Script<O>): () => void;
    /** Returns what removes it. */
    addSystem(phase: Phase, system: System<O>): () => void;
    /** Adds a copy of one of the scene file's prefabs. `position` is relative to the parent. */
    spawn(prefab: string, position?: VectorLike, parent?: O): O;
    /** Waits for the WebAssembly, if any object needs it, and makes the world and its bodies. */
    prewarm(): Promise<void>;
    /**
     * Acts at once, and is harmless if started. Without the WebAssembly yet, scripts run and the world
     * follows. The result says when, and may be ignored: it never rejects.
     */
    start(): Promise<void>;
    /** Runs `dt` seconds: the ticks that are due, physics and the hooks. Before `start`, nothing. */
    frame(dt: number): void;
    /** A frame of exactly one tick and one step, whatever the clock and `timeScale`. */
    step(): void;
    /** Frees the world. Components and scripts stay, for another `start`. */
    stop(): void;
    /** Stops for good, and lets go of the objects. It may be called twice. */
    destroy(): void;
    get isStarted(): boolean;
    /** Multiplies each frame's `dt`. 0 pauses. */
    get timeScale(): number;
    set timeScale(scale: number);
    /** How far the clock is from the last fixed tick to the next, from 0 to 1. */
    get alpha(): number;
    /** Fixed ticks since `start`. */
    get tick(): number;
    /** Physics steps since `start`. */
    get stepCount(): number;
    /** Says that the transform of a static object was written. */
    moved(object: O): void;
    /** Takes in every change now, and re-poses the fixed colliders that moved. A frame ends so. */
    syncColliderPoses(): void;
    /** What the object's hooks are given. It works between frames too. */
    api(object: O): ScriptApi<O>;
    /** The nearest hit with its object, or `null`. */
    raycast(origin: VectorLike, direction: VectorLike, maxDistance?: number, options?: ObjectQueryOptions<O>): ObjectHit<O> | null;
    /** For whatever components do not express. Null until `prewarm` or `start` has made it. */
    get world(): PhysicsWorld | null;
    /** The body that the object has, or that its collider joined. */
    bodyOf(object: O): BodyId | null;
    /** The object that follows the body. */
    objectOf(body: BodyId): O | null;
    /** The world, the clock, inputs, ragdolls, and the objects' bodies and transforms. */
    save(): RunnerCheckpoint;
    /** Any number of times, until `stop`. Which objects are under the root is yours to roll back. */
    restore(checkpoint: RunnerCheckpoint): void;
    /**
     * Moving bodies in yellow, triggers in cyan, blockers in green, and what scripts have drawn. The
     * result is the runner's, and good until the next call. Its floats are measured from `origin`.
     */
    debugLines({ origin }?: {
        origin?: VectorLike | undefined;
    }): RunnerLines;
}
