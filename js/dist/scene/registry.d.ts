import type { BodyId } from "../values.js";
import type { Entity } from "./objects.js";
/** One collider of one body. That of a body's first collider equals the body's id. */
export type ColliderHandle = number;
export interface BodyEntry<O> {
    object: O;
    body: BodyId;
    /** The object's first. */
    collider: ColliderHandle;
}
/** `index` is what hits and events call `collider`. */
export declare function colliderHandle(body: BodyId, index?: number): ColliderHandle;
/** A runner's map between objects and bodies. It is empty while there is no world. */
export declare class BodyRegistry<O extends Entity> {
    /**
     * Gives an object that has no body one that you made in `runner.world`. The object goes to the
     * body and follows it, and the body goes when the object leaves the root. A `collider` of
     * 0 is the body's first.
     */
    add(object: O, body: BodyId, collider?: ColliderHandle): void;
    /** Also for an object whose collider joined an ancestor's body. */
    get(object: O): BodyEntry<O> | undefined;
    /** The object that the collider came from. */
    getByColliderHandle(handle: ColliderHandle): BodyEntry<O> | undefined;
    /** Forgets the object's body, which stays in the world and is yours. False if it had none. */
    remove(object: O): boolean;
    /** By body, then collider. */
    entries(): BodyEntry<O>[];
    /** Removes every entry. */
    clear(): void;
}
