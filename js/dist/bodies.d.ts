import type { Material, ShapeDesc } from "./shapes.js";
import type { BodyId, NewQuat, NewVec3, Optional, Quat, Vec3 } from "./values.js";
/**
 * A dynamic body is moved by gravity, forces and contacts, and a kinematic one by its velocity or
 * target alone. A static one is the level, and "fixed" is another name for it.
 */
export type BodyType = "dynamic" | "kinematic" | "static" | "fixed";
/** For the world's x, y and z. */
export type AxisLocks = readonly [x: boolean, y: boolean, z: boolean];
interface BodySettings extends Material {
    rotation: Quat;
    /** m/s, of the centre of mass. */
    linearVelocity: Vec3;
    /** rad/s. */
    angularVelocity: Vec3;
    /** kg. It wins over `density`, which then only distributes it. */
    mass: number;
    /** 1/s: speed decays as e^(−damping × time). Default 0. */
    linearDamping: number;
    /** 1/s. Default 0. */
    angularDamping: number;
    /** Default 1. */
    gravityScale: number;
    /** From `Layer`. Default `Layer.Prop`. */
    layer: number;
    /** The layers that it meets. Default all. */
    mask: number;
    /** A trigger: it reports what overlaps it, and blocks nothing. */
    sensor: boolean;
    /** Never pass through moving bodies. No body passes through static ones. */
    ccd: boolean;
    /** Short for locking all three axes of rotation. */
    lockRotations: boolean;
    lockTranslation: AxisLocks;
    lockRotation: AxisLocks;
    /** Solid only to what comes from the body's own +y. */
    oneWay: boolean;
    /** Default true. */
    canSleep: boolean;
    /** Default true. See `setEnabled`. */
    enabled: boolean;
    /** In the body's frame. */
    centerOfMass: Vec3;
    /** kg·m², about the body's axes through its centre of mass. */
    inertia: Vec3;
    /** Yours: any finite number. Default 0. */
    userData: number;
    /** An unused id to take, so that a client can mirror a server. */
    id: BodyId;
}
/** All that describes a body but its type, shape and position. */
export interface BodyOptions extends Optional<BodySettings> {
}
export interface BodyDesc extends BodyOptions {
    /** Default "dynamic". */
    type?: BodyType | undefined;
    shape: ShapeDesc;
    position?: Vec3 | undefined;
}
/** What is left out stays as it is. A `mass` that the body was given still wins over `density`. */
export interface MaterialChange extends Optional<Material> {
}
/** What a server sends to correct a body on a client. */
export interface BodyState<Vector extends Vec3 = Vec3, Rotation extends Quat = Quat> {
    position: Vector;
    rotation: Rotation;
    linearVelocity: Vector;
    angularVelocity: Vector;
    sleeping: boolean;
}
/** A `BodyState` that was returned to you. */
export type NewBodyState = BodyState<NewVec3, NewQuat>;
export interface KnockbackOptions {
    /** m/s upwards. Default 0. */
    lift?: number | undefined;
    /** Divide the strength and the lift by the body's mass. */
    byMass?: boolean | undefined;
}
/** A point at which a body touches another. */
export interface BodyContact {
    other: BodyId;
    /** The part of this body's compound, or 0. */
    collider: number;
    otherCollider: number;
    point: NewVec3;
    /** From this body to the other. */
    normal: NewVec3;
    /** Negative where they overlap. */
    separation: number;
    /** N·s along the normal, over the last step that solved it. */
    impulse: number;
}
export {};
