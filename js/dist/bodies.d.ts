import type { Material, ShapeDesc } from "./shapes.js";
import type { BodyId, NewQuat, NewVec3, Optional, Quat, Vec3 } from "./values.js";
/**
 * A dynamic body is moved by gravity, forces and contacts, and a kinematic one by its velocity or
 * target alone. A static one is the level, and "fixed" is another name for it.
 */
export type BodyType = "dynamic" | "kinematic" | "static" | "fixed";
/** For the world's x, y and z. */
export type AxisLocks = readonly [x: boolean, y: boolean, z: boolean];
/** The options of a body that change in place. One that is `null` follows from its parts. */
export interface BodySettings {
    /** kg. It wins over `density`, which then only distributes it. Above 0. */
    mass: number | null;
    /** 1/s. Speed decays as e^(−damping × time). From 0. Default 0. */
    linearDamping: number;
    /** 1/s. From 0. Default 0. */
    angularDamping: number;
    /** Default 1. */
    gravityScale: number;
    /** Take more care against tunnelling into dynamic bodies. Few bodies need it. Default false. */
    ccd: boolean;
    lockTranslation: AxisLocks;
    lockRotation: AxisLocks;
    /** Default true. */
    canSleep: boolean;
    /** In the body's frame. */
    centerOfMass: Vec3 | null;
    /** kg·m². About the body's axes through its centre of mass. Above 0. */
    inertia: Vec3 | null;
    /** Yours: any finite number. Default 0. */
    userData: number;
    /** Solid only to what comes from the body's own +y. Default false. */
    oneWay: boolean;
    /** Bodies that share a group other than 0 never meet. From 0. Default 0. */
    group: number;
}
/** For `setBodyOptions`. What is left out stays as it is. */
export type BodySettingsChange = Optional<BodySettings> & Pick<BodyOptions, "lockRotations">;
/** All that describes a body but its type, shape and position. */
export interface BodyOptions extends Optional<Material> {
    rotation?: Quat | undefined;
    /** m/s. Of the centre of mass. */
    linearVelocity?: Vec3 | undefined;
    /** rad/s. */
    angularVelocity?: Vec3 | undefined;
    /** kg. It wins over `density`, which then only distributes it. Above 0. */
    mass?: number | undefined;
    /** 1/s. Speed decays as e^(−damping × time). From 0. Default 0. */
    linearDamping?: number | undefined;
    /** 1/s. From 0. Default 0. */
    angularDamping?: number | undefined;
    /** Default 1. */
    gravityScale?: number | undefined;
    /** Default `Layer.Prop`. */
    layer?: number | undefined;
    /** The layers that it meets. Default all. */
    mask?: number | undefined;
    /** Take more care against tunnelling into dynamic bodies. Few bodies need it. Default false. */
    ccd?: boolean | undefined;
    /** Short for locking all three axes of rotation. Default false. */
    lockRotations?: boolean | undefined;
    lockTranslation?: AxisLocks | undefined;
    lockRotation?: AxisLocks | undefined;
    /** Default true. */
    canSleep?: boolean | undefined;
    /** In the body's frame. */
    centerOfMass?: Vec3 | undefined;
    /** kg·m². About the body's axes through its centre of mass. Above 0. */
    inertia?: Vec3 | undefined;
    /** Yours: any finite number. Default 0. */
    userData?: number | undefined;
    /** An unused id to take, so that a client can mirror a server. */
    id?: BodyId | undefined;
    /** A trigger: it reports what overlaps it, and blocks nothing. Default false. */
    sensor?: boolean | undefined;
    /** Solid only to what comes from the body's own +y. Default false. */
    oneWay?: boolean | undefined;
    /** A disabled body does not move, and nothing meets it. See `setEnabled`. Default true. */
    enabled?: boolean | undefined;
    /** Bodies that share a group other than 0 never meet. From 0. Default 0. */
    group?: number | undefined;
}
export interface BodyDesc extends BodyOptions {
    /** Default "dynamic". */
    type?: BodyType | undefined;
    /** With none, it meets nothing, and moves as a cube of 1 kg would unless it is given a mass. */
    shape?: ShapeDesc | undefined;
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
/** Along the world's axes. */
export interface BodyBounds {
    min: NewVec3;
    max: NewVec3;
}
export interface PushOptions {
    /** If false, a sleeping body ignores the push, and one that is awake may fall asleep under it. */
    wake?: boolean | undefined;
}
export interface KnockbackOptions {
    /** m/s upwards. Default 0. */
    lift?: number | undefined;
    /** Divide the strength and the lift by the body's mass. */
    byMass?: boolean | undefined;
}
/** A point at which a body touches another. */
export interface BodyContact {
    other: BodyId;
    /** The number of this body's part. */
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
