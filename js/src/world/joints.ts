import {
  C,
  PlumbJointDesc as Joint,
  PlumbJointMotor as Motor,
  PlumbJointState as State,
} from "../engine/abi.js";
import { option, optionalFloats, toAnyId, toId } from "../engine/arguments.js";
import { c, check, error, list, out, word } from "../engine/instance.js";
import { itemsAt, wordAt } from "../engine/results.js";
import { choice, FLOAT, flag, ID, PAIR, QUAT, Struct, VEC3 } from "../engine/struct.js";
import type { JointDesc, JointKind, JointLimits, JointMotor, JointState } from "../joints.js";
import type { JointId } from "../values.js";
import { WorldChanges } from "./changes.js";

const KIND = choice({
  fixed: C.JOINT_FIXED,
  ball: C.JOINT_BALL,
  hinge: C.JOINT_HINGE,
  slider: C.JOINT_SLIDER,
  spring: C.JOINT_SPRING,
  rope: C.JOINT_ROPE,
  spherical: C.JOINT_BALL,
  revolute: C.JOINT_HINGE,
  prismatic: C.JOINT_SLIDER,
} satisfies Record<JointKind, number>);

const jointDesc = new Struct<Omit<JointDesc, "motor">>({
  size: Joint.sizeof,
  flags: Joint.flags,
  init: (...call) => c.plumb_joint_desc_init(...call),
  fields: {
    kind: [Joint.kind, KIND],
    id: [Joint.id, ID],
    a: [Joint.a, ID],
    b: [Joint.b, ID],
    anchorA: [Joint.anchorA, VEC3],
    anchorB: [Joint.anchorB, VEC3],
    axis: [Joint.axis, VEC3],
    frameA: [Joint.frameA, QUAT],
    frameB: [Joint.frameB, QUAT],
    at: [Joint.at, VEC3, C.JOINT_HAS_AT],
    collide: [Joint.flags, flag(0, C.JOINT_NEVER_COLLIDES)],
    limits: [Joint.limits, PAIR, C.JOINT_HAS_LIMITS],
    coneLimit: [Joint.coneLimit, FLOAT, C.JOINT_HAS_CONE_LIMIT],
    friction: [Joint.friction, FLOAT],
    restLength: [Joint.length, FLOAT, C.JOINT_HAS_LENGTH],
    maxLength: [Joint.length, FLOAT, C.JOINT_HAS_LENGTH],
    length: [Joint.length, FLOAT, C.JOINT_HAS_LENGTH],
    stiffness: [Joint.stiffness, FLOAT],
    damping: [Joint.damping, FLOAT],
    breakForce: [Joint.breakForce, FLOAT, C.JOINT_HAS_BREAK_FORCE],
    breakTorque: [Joint.breakTorque, FLOAT, C.JOINT_HAS_BREAK_TORQUE],
  },
  required: ["kind", "a", "b"],
});

const jointMotor = new Struct<JointMotor>({
  size: Motor.sizeof,
  flags: Motor.flags,
  init: (...call) => c.plumb_joint_motor_init(...call),
  fields: {
    velocity: [Motor.velocity, FLOAT],
    maxForce: [Motor.maxForce, FLOAT],
    position: [Motor.position, FLOAT, C.MOTOR_HAS_POSITION],
    stiffness: [Motor.stiffness, FLOAT],
    damping: [Motor.damping, FLOAT],
    angularVelocity: [Motor.angularVelocity, VEC3],
    rotation: [Motor.rotation, QUAT, C.MOTOR_HAS_ROTATION],
  },
});

const jointState = new Struct<JointState>({
  size: State.sizeof,
  fields: {
    kind: [State.kind, KIND],
    a: [State.a, ID],
    b: [State.b, ID],
    position: [State.position, FLOAT],
    velocity: [State.velocity, FLOAT],
    swing: [State.swing, FLOAT],
    force: [State.force, VEC3],
    torque: [State.torque, VEC3],
  },
});

function motorOf(motor: unknown): number {
  return motor === undefined ? 0 : jointMotor.write(motor, "motor", jointMotor.blank(), "motor ");
}

/** The engine knows only "length", and an error must name the option as the caller did. */
function nameOfLength(desc: unknown): string {
  const given = ["length", "restLength", "maxLength"].filter(
    (name) => option(desc, name) !== undefined,
  );
  if (given.length > 1) throw new RangeError(`${given.join(" and ")} are one option: give one`);
  return given[0] ?? "length";
}

function toJointId(id: unknown): number {
  return toId(id, "id", "joint");
}

/** Joints. Each change wakes both bodies. */
export class WorldJoints extends WorldChanges {
  /** It lasts until it is removed, breaks, or loses one of its bodies. */
  addJoint(desc: JointDesc): JointId {
    const world = this.enter();
    const joint = jointDesc.write(desc, "desc");
    const length = nameOfLength(desc);
    const status = c.plumb_joint_add(world, joint, motorOf(option(desc, "motor")), out, error);
    try {
      return word(status);
    } catch (failure) {
      if (!(failure instanceof RangeError)) throw failure;
      throw new RangeError(failure.message.replace(/^length\b/, length));
    }
  }

  /** Returns whether there was one: a joint that has broken, or gone with its body, is no error. */
  removeJoint(id: JointId): boolean {
    return word(c.plumb_joint_remove(this.enter(), toAnyId(id), out, error)) !== 0;
  }

  /** Whether there is such a joint. */
  hasJoint(id: JointId): boolean {
    return word(c.plumb_joint_exists(this.enter(), toAnyId(id), out, error)) !== 0;
  }

  /** Of every kind. */
  get jointCount(): number {
    return word(c.plumb_world_joint_count(this.enter(), out, error));
  }

  /** Ascending. */
  jointIds(): JointId[] {
    const world = this.enter();
    const ids = list(4, (items, room) => c.plumb_world_joint_ids(world, items, room, out, error));
    return itemsAt(ids, 4, wordAt);
  }

  /** Its position, and the force that it holds. */
  jointState(id: JointId): JointState {
    const world = this.enter();
    const state = jointState.blank();
    check(c.plumb_joint_state(world, toJointId(id), state, error));
    return jointState.read(state);
  }

  /** Replaces the whole motor. With `null`, the joint runs free. */
  setJointMotor(id: JointId, motor: JointMotor | null | undefined): void {
    check(c.plumb_joint_set_motor(this.enter(), toJointId(id), motorOf(motor ?? undefined), error));
  }

  /** With `null`, the joint has none. */
  setJointLimits(id: JointId, limits: JointLimits | null | undefined): void {
    const world = this.enter();
    const range = optionalFloats(limits ?? undefined, "limits", 2);
    check(c.plumb_joint_set_limits(world, toJointId(id), range, error));
  }
}
