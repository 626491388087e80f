import { option, optionalFloats, toAnyId, toId } from "../engine/arguments.js";
import { c, check, error, list, out, word } from "../engine/instance.js";
import { jointDesc, jointMotor, jointState } from "../engine/records.js";
import { itemsAt, wordAt } from "../engine/results.js";
import type { JointDesc, JointLimits, JointMotor, JointState } from "../joints.js";
import type { Given, JointId } from "../values.js";
import { WorldChanges } from "./changes.js";

const wholeDesc = jointDesc.beside("motor");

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
  addJoint(desc: Given<JointDesc>): JointId {
    const world = this.enter();
    const joint = wholeDesc.write(desc, "desc");
    const length = nameOfLength(desc);
    const status = c.plumb_joint_add(world, joint, motorOf(option(desc, "motor")), out, error);
    return word(status, (message) => message.replace(/^length\b/, length));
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
  setJointMotor(id: JointId, motor: Given<JointMotor> | null | undefined): void {
    check(c.plumb_joint_set_motor(this.enter(), toJointId(id), motorOf(motor ?? undefined), error));
  }

  /** With `null`, the joint has none. */
  setJointLimits(id: JointId, limits: JointLimits | null | undefined): void {
    const world = this.enter();
    const range = optionalFloats(limits ?? undefined, "limits", 2);
    check(c.plumb_joint_set_limits(world, toJointId(id), range, error));
  }
}
