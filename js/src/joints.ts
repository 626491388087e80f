import type { BodyId, JointId, NewVec3, Optional, Quat, Vec3 } from "./values.js";

/** "spherical", "revolute" and "prismatic" are "ball", "hinge" and "slider". */
export type JointKind = JointState["kind"] | "spherical" | "revolute" | "prismatic";

/** Radians about the axis, also beyond half a turn, or metres along it. */
export type JointLimits = readonly [min: number, max: number];

interface MotorSettings {
  /** m/s or rad/s, of a hinge or a slider. */
  velocity: number;
  /** N or N·m. Default unlimited. */
  maxForce: number;
  /** The target of a hinge or a slider. It may be many turns. */
  position: number;
  /** N/m or N·m/rad, towards the target. */
  stiffness: number;
  /** N·s/m or N·m·s/rad. */
  damping: number;
  /** Of a ball, in A's joint frame. */
  angularVelocity: Vec3;
  /** The target of a ball: B's joint frame as seen from A's. */
  rotation: Quat;
}

/** Drives B against A. With no target it holds a velocity, and with one it is a damped spring. */
export interface JointMotor extends Optional<MotorSettings> {}

interface JointSettings {
  /** In A's frame. Default its origin. */
  anchorA: Vec3;
  /** In B's frame. Default its origin. */
  anchorB: Vec3;
  /** In the joint's frames, which are the bodies' own unless turned. Default `[0, 1, 0]`. */
  axis: Vec3;
  /** A rotation in A's frame, which coincides with `frameB` at rest. */
  frameA: Quat;
  frameB: Quat;
  /** A point in the world. Anchors and frames follow from it, and `axis` is in world space. */
  at: Vec3;
  /** Whether the two bodies still collide with each other. Default true. */
  collide: boolean;
  /** Of a hinge or a slider; of a ball, its twist. */
  limits: JointLimits;
  /** Of a ball: the most radians between the two axes. */
  coneLimit: number;
  motor: JointMotor;
  /** N·m or N with which a ball, hinge or slider resists motion. */
  friction: number;
  /** A spring's rest length or a rope's greatest. Default the anchors' present distance. */
  length: number;
  /** Another name for `length`. */
  restLength: number;
  /** Another name for `length`. */
  maxLength: number;
  /** N/m, of a spring. */
  stiffness: number;
  /** N·s/m, of a spring. */
  damping: number;
  /** N. Beyond it the joint is removed, with a "joint.break" event. */
  breakForce: number;
  /** N·m, likewise. */
  breakTorque: number;
  /** An unused id to take. */
  id: JointId;
}

/** An option that the kind does not take is refused. */
export interface JointDesc extends Optional<JointSettings> {
  kind: JointKind;
  a: BodyId;
  b: BodyId;
}

export interface JointState {
  kind: "fixed" | "ball" | "hinge" | "slider" | "spring" | "rope";
  a: BodyId;
  b: BodyId;
  /** A hinge's angle, with whole turns; a slider's travel; a ball's twist; or a length. */
  position: number;
  /** The rate of `position`. */
  velocity: number;
  /** The angle between the two bodies' axes. */
  swing: number;
  /** N on B in world space, over the last step that solved it. */
  force: NewVec3;
  /** N·m on B about its anchor, likewise. */
  torque: NewVec3;
}
