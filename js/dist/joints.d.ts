import type { BodyId, JointId, NewVec3, Quat, Vec3 } from "./values.js";
/** "spherical", "revolute" and "prismatic" are "ball", "hinge" and "slider". */
export type JointKind = "fixed" | "ball" | "hinge" | "slider" | "spring" | "rope" | "spherical" | "revolute" | "prismatic";
/** Radians about the axis, also beyond half a turn, or metres along it. */
export type JointLimits = readonly [min: number, max: number];
/** Drives B against A. With no target it holds a velocity, and with one it is a damped spring. */
export interface JointMotor {
    /** rad/s or m/s. Of a hinge or a slider. Default 0. */
    velocity?: number | undefined;
    /** N·m or N. From 0. Default unlimited. */
    maxForce?: number | undefined;
    /** rad or m. The target of a hinge or a slider. It may be many turns. */
    position?: number | undefined;
    /** N·m/rad or N/m. Towards the target. From 0. Default 0. */
    stiffness?: number | undefined;
    /** N·m·s/rad or N·s/m. From 0. Default 0. */
    damping?: number | undefined;
    /** rad/s. Of a ball, in A's joint frame. */
    angularVelocity?: Vec3 | undefined;
    /** The target of a ball: B's joint frame as seen from A's. */
    rotation?: Quat | undefined;
}
/** An option that the kind does not take is refused. */
export interface JointDesc {
    kind: JointKind;
    a: BodyId;
    b: BodyId;
    /** In A's frame. */
    anchorA?: Vec3 | undefined;
    /** In B's frame. */
    anchorB?: Vec3 | undefined;
    /** In the joint's frames, which are the bodies' own unless turned. Default `[0, 1, 0]`. */
    axis?: Vec3 | undefined;
    /** A rotation in A's frame, which coincides with `frameB` at rest. */
    frameA?: Quat | undefined;
    frameB?: Quat | undefined;
    /**
     * A point in world space. The anchors and frames then follow from the present poses, and `axis`
     * is in world space.
     */
    at?: Vec3 | undefined;
    /** Whether the two bodies still collide with each other. Default true. */
    collide?: boolean | undefined;
    /** Of a hinge or a slider; of a ball, its twist. */
    limits?: JointLimits | undefined;
    /** rad. Of a ball: the most angle between the two axes. From 0 to π. */
    coneLimit?: number | undefined;
    motor?: JointMotor | undefined;
    /** N·m or N. What a ball, a hinge or a slider resists motion with. From 0. Default 0. */
    friction?: number | undefined;
    /**
     * m. A spring's rest length or a rope's greatest. If unset, the anchors' present distance. From
     * 0.
     */
    length?: number | undefined;
    /** Another name for `length`. */
    restLength?: number | undefined;
    /** Another name for `length`. */
    maxLength?: number | undefined;
    /** N/m. Of a spring. From 0. Default 0. */
    stiffness?: number | undefined;
    /** N·s/m. Of a spring. From 0. Default 0. */
    damping?: number | undefined;
    /** N. Beyond it the joint is removed, with an event. From 0. */
    breakForce?: number | undefined;
    /** N·m. Beyond it the joint is removed, with an event. From 0. */
    breakTorque?: number | undefined;
    /** An unused id to take. */
    id?: JointId | undefined;
}
export interface JointState {
    kind: "fixed" | "ball" | "hinge" | "slider" | "spring" | "rope";
    a: BodyId;
    b: BodyId;
    /**
     * A hinge's angle, which counts whole turns; a slider's travel; a ball's twist; the length of a
     * spring or a rope.
     */
    position: number;
    /** The rate of `position`. */
    velocity: number;
    /** The angle between the two bodies' axes. */
    swing: number;
    /** N. On B in world space, over the last step that solved it. */
    force: NewVec3;
    /** N·m. On B about its anchor, likewise. */
    torque: NewVec3;
}
