import type { KnockbackOptions, PushOptions } from "../bodies.js";
import type { CharacterInput, CharacterMove, CharacterReport } from "../characters.js";
import type { StepEvent } from "../events.js";
import type { LayerName } from "../layers.js";
import type { QueryOptions, RayHit } from "../queries.js";
import type { BodyId, NewVec3, Optional, Vec3, VectorLike } from "../values.js";
import type { Entity } from "./objects.js";
export type { VectorLike };
/** 0xRRGGBB, "#rrggbb", `[r, g, b]` from 0 to 1, or three.js's `Color`. */
export type ColorLike = number | `#${string}` | Vec3 | {
    getHex(): number;
};
export interface ObjectQueryOptions<O> extends Omit<QueryOptions, "mask" | "exclude"> {
    /** The layers to find, as bits or by name. Default all. */
    mask?: number | readonly LayerName[] | undefined;
    /** Bodies, or objects whose bodies are meant, to pass over. */
    exclude?: readonly (BodyId | O | null)[] | undefined;
}
export interface RunnerSettings<O extends Entity = Entity> extends Optional<{
    /**
     * Whether a frame steps physics on each fixed tick, or once by the frame's own time. Default
     * false.
     */
    fixedClock: boolean;
    /** Hz. Fixed ticks a second. From 1 to 240. Default 60. */
    fixedRate: number;
    /** The most fixed ticks that a frame runs. Beyond them the game slows down. From 1. Default 5. */
    maxStepsPerFrame: number;
    /** Dynamic bodies and characters keep their z, and turn only about z. Default false. */
    "2d": boolean;
    /** m/s². Default `[0, -9.81, 0]`. */
    gravity: VectorLike;
    /** Whether bodies at rest go to sleep. Default true. */
    sleep: boolean;
    /** Hz. A higher rate buys stiffer stacks and chains. From 1. Default 240. */
    substepRate: number;
    /** Multiplies the time of each frame. 0 pauses. Default 1. */
    timeScale: number;
    /** With the fixed clock, a frame leaves poses blended between ticks. Default true. */
    interpolate: boolean;
    /** A pair that starts and stops in one frame enters, then exits. Default false. */
    briefContacts: boolean;
    /** False acts as a build without physics. Default true. */
    physics: boolean;
    /** Told of each object in error and each script that throws. Default `console.error`. */
    onError: (error: Error, object: O | null) => void;
}> {
}
/** A pair of bodies, as one of the two sees it. All but the ids are 0 unless a collision begins. */
export interface Contact {
    body: BodyId;
    otherBody: BodyId;
    point: NewVec3;
    /** From this body to the other. */
    normal: NewVec3;
    speed: number;
    impulse: number;
    collider: number;
    otherCollider: number;
}
export interface ObjectHit<O> extends RayHit {
    /** Null for a body that was added through `runner.world`. */
    object: O | null;
}
/** It goes to the limb nearest the point, or else to all by mass. */
export interface RagdollBlow {
    impulse?: VectorLike | undefined;
    point?: VectorLike | undefined;
}
/**
 * Acts on one object, in world space. While there is no WebAssembly `raycast` gives `null`,
 * `moveAndSlide` moves unobstructed, and the other calls on physics do nothing.
 */
export interface ScriptApi<O extends Entity = Entity> {
    readonly object: O;
    /** The runner's. 0 pauses. */
    timeScale: number;
    /** The first call makes the object a character with no motor, if it is not one. */
    moveAndSlide(displacement: VectorLike): CharacterMove;
    /** For a character's motor, until it is set again. */
    setInput(input: Readonly<CharacterInput>): void;
    /** What the last step did to the object's character. */
    report(): CharacterReport | null;
    /** Skips this object's body and ragdoll. `maxDistance` is `Infinity` by default. */
    raycast(origin: VectorLike, direction: VectorLike, maxDistance?: number, options?: ObjectQueryOptions<O>): ObjectHit<O> | null;
    velocity(): NewVec3;
    angularVelocity(): NewVec3;
    setVelocity(velocity: VectorLike): void;
    setAngularVelocity(velocity: VectorLike): void;
    applyImpulse(impulse: VectorLike, point?: VectorLike | PushOptions, options?: PushOptions): void;
    applyAngularImpulse(impulse: VectorLike, options?: PushOptions): void;
    /** Lasts one physics step, as does a torque. */
    applyForce(force: VectorLike, point?: VectorLike | PushOptions, options?: PushOptions): void;
    applyTorque(torque: VectorLike, options?: PushOptions): void;
    /** As the world's: `strength` m/s, horizontally away from `from`. */
    applyKnockback(from: VectorLike, strength: number, options?: KnockbackOptions): void;
    /** On, physics takes over the bones. Off, it lets go, and puts the object at the hips. */
    ragdoll(on: boolean, blow?: RagdollBlow): void;
    isRagdoll(): boolean;
    /** Lasts until the next frame begins. The colour is white by default. */
    debugLine(from: VectorLike, to: VectorLike, color?: ColorLike): void;
}
/** `other` is null for a body that no object has. On an exit, it may have left the root. */
export interface Script<O extends Entity = Entity> {
    onFixedUpdate?(api: ScriptApi<O>, dt: number): void;
    onUpdate?(api: ScriptApi<O>, dt: number): void;
    onCollisionEnter?(api: ScriptApi<O>, other: O | null, contact: Contact): void;
    onCollisionExit?(api: ScriptApi<O>, other: O | null, contact: Contact): void;
    onTriggerEnter?(api: ScriptApi<O>, other: O | null, contact: Contact): void;
    onTriggerExit?(api: ScriptApi<O>, other: O | null, contact: Contact): void;
}
/** Around every physics step. The step itself comes at the end of "physics". */
export type Phase = "prePhysics" | "physics" | "postPhysics";
export type ObjectEvent<O> = StepEvent & {
    objectA: O | null;
    objectB: O | null;
};
/** `dt` is the step's. In "postPhysics", `events` has every raw event of the step. */
export type System<O> = (dt: number, events: readonly ObjectEvent<O>[]) => void;
