import type { BodySettingsChange, BodyState, BodyType, KnockbackOptions, MaterialChange, PushOptions } from "../bodies.js";
import type { HeightPatch, ShapeDesc } from "../shapes.js";
import type { BodyId, Given, RotationLike, VectorLike } from "../values.js";
import { WorldColliders } from "./colliders.js";
/** Changing and pushing bodies. Each call wakes the body, unless it changes nothing. */
export declare class WorldChanges extends WorldColliders {
    /** Teleports a body of any type, and wakes what it leaves or meets. Velocity is kept. */
    setPosition(id: BodyId, position: VectorLike): void;
    /** A teleport, as `setPosition` is. */
    setRotation(id: BodyId, rotation: RotationLike): void;
    /** m/s. No effect on a static body, or along a locked axis. */
    setLinearVelocity(id: BodyId, velocity: VectorLike): void;
    /** rad/s. No effect on a static body, or about a locked axis. */
    setAngularVelocity(id: BodyId, velocity: VectorLike): void;
    /** Applies what `bodyState` gave. It carries no contacts: only a snapshot makes worlds equal. */
    setBodyState(id: BodyId, state: Given<BodyState>): void;
    /** The kinematic body gets there over the next step, and then stands. */
    setKinematicTarget(id: BodyId, position: VectorLike, rotation?: RotationLike): void;
    /** Wakes the body and all that it touches. */
    wake(id: BodyId): void;
    /** Stops the body and puts it to sleep, until an awake body touches it. */
    sleep(id: BodyId): void;
    /** A body that becomes static stops. Between the other two types, velocity is kept. */
    setBodyType(id: BodyId, type: BodyType): void;
    /** Joints, contacts and their forces stay. Of a character, only `userData` and `group` change. */
    setBodyOptions(id: BodyId, options: Given<BodySettingsChange>): void;
    /** The new parts are numbered from 0. What they leave out comes from the body. */
    setShape(id: BodyId, shape: Given<ShapeDesc>): void;
    /**
     * Edits the height field of a body that is not dynamic: the given part, or else its first. It
     * wakes only the bodies at the cells that move. Other bodies of the same shape do not change.
     */
    setHeights(id: BodyId, patch: HeightPatch, collider?: number): void;
    /** For one part, or else for all of them and for those to come. */
    setMaterial(id: BodyId, change: Given<MaterialChange>, collider?: number): void;
    /** For one part, or else for all of them and for those to come. */
    setLayers(id: BodyId, layer: number, mask: number, collider?: number): void;
    /**
     * A disabled body keeps its id, pose, velocities and joints, and can be read and set. It does not
     * move, ignores pushes, and nothing meets or finds it.
     */
    setEnabled(id: BodyId, enabled: boolean): void;
    /** Whether these two pass through each other, with no contact and no trigger event. */
    setPairIgnored(a: BodyId, b: BodyId, ignored: boolean): void;
    /**
     * N·s, at a point in the world or else at the centre of mass. It moves a character too, and does
     * nothing to a static or plain kinematic body.
     */
    applyImpulse(id: BodyId, impulse: VectorLike, point?: VectorLike | PushOptions, options?: PushOptions): void;
    /** N·m·s, in world space. */
    applyAngularImpulse(id: BodyId, impulse: VectorLike, options?: PushOptions): void;
    /** N, at a point in the world or else at the centre of mass. It lasts one step. */
    applyForce(id: BodyId, force: VectorLike, point?: VectorLike | PushOptions, options?: PushOptions): void;
    /** N·m, in world space. It lasts one step. */
    applyTorque(id: BodyId, torque: VectorLike, options?: PushOptions): void;
    /**
     * Adds `strength` m/s along the horizontal direction from `from` to the body, or along −z if
     * there is none. It moves a character too, and a lift takes it off the ground.
     */
    applyKnockback(id: BodyId, from: VectorLike, strength: number, options?: KnockbackOptions): void;
}
