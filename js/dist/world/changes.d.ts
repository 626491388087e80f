import type { BodyState, BodyType, KnockbackOptions, MaterialChange } from "../bodies.js";
import type { ShapeDesc } from "../shapes.js";
import type { BodyId, Quat, Vec3 } from "../values.js";
import { WorldBodies } from "./bodies.js";
/** Changing and pushing bodies. Each call wakes the body, unless it changes nothing. */
export declare class WorldChanges extends WorldBodies {
    /** Teleports a body of any type, and wakes what it leaves or meets. Velocity is kept. */
    setPosition(id: BodyId, position: Vec3): void;
    /** A teleport, as `setPosition` is. */
    setRotation(id: BodyId, rotation: Quat): void;
    /** m/s. No effect on a static body, or along a locked axis. */
    setLinearVelocity(id: BodyId, velocity: Vec3): void;
    /** rad/s. No effect on a static body, or about a locked axis. */
    setAngularVelocity(id: BodyId, velocity: Vec3): void;
    /** Applies what `bodyState` gave. It carries no contacts: only a snapshot makes worlds equal. */
    setBodyState(id: BodyId, state: BodyState): void;
    /** The kinematic body gets there over the next step, and then stands. */
    setKinematicTarget(id: BodyId, position: Vec3, rotation?: Quat): void;
    /** Wakes the body and all that it touches. */
    wake(id: BodyId): void;
    /** Stops the body and puts it to sleep, until an awake body touches it. */
    sleep(id: BodyId): void;
    /** A body that becomes static stops. Between the other two types, velocity is kept. */
    setBodyType(id: BodyId, type: BodyType): void;
    /** What the new parts leave out comes from the body's present first part. */
    setShape(id: BodyId, shape: ShapeDesc): void;
    /** For one part of a compound, or for all. */
    setMaterial(id: BodyId, change: MaterialChange, collider?: number): void;
    /** For one part of a compound, or for all. */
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
    applyImpulse(id: BodyId, impulse: Vec3, point?: Vec3): void;
    /** N·m·s, in world space. */
    applyAngularImpulse(id: BodyId, impulse: Vec3): void;
    /** N, at a point in the world or else at the centre of mass. It lasts one step. */
    applyForce(id: BodyId, force: Vec3, point?: Vec3): void;
    /** N·m, in world space. It lasts one step. */
    applyTorque(id: BodyId, torque: Vec3): void;
    /**
     * Adds `strength` m/s along the horizontal direction from `from` to the body, or along −z if
     * there is none. It moves a character too, and a lift takes it off the ground.
     */
    applyKnockback(id: BodyId, from: Vec3, strength: number, options?: KnockbackOptions): void;
}
