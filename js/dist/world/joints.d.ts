import type { JointDesc, JointLimits, JointMotor, JointState } from "../joints.js";
import type { Given, JointId } from "../values.js";
import { WorldChanges } from "./changes.js";
/** Joints. Each change wakes both bodies. */
export declare class WorldJoints extends WorldChanges {
    /** It lasts until it is removed, breaks, or loses one of its bodies. */
    addJoint(desc: Given<JointDesc>): JointId;
    /** Returns whether there was one: a joint that has broken, or gone with its body, is no error. */
    removeJoint(id: JointId): boolean;
    /** Whether there is such a joint. */
    hasJoint(id: JointId): boolean;
    /** Of every kind. */
    get jointCount(): number;
    /** Ascending. */
    jointIds(): JointId[];
    /** Its position, and the force that it holds. */
    jointState(id: JointId): JointState;
    /** Replaces the whole motor. With `null`, the joint runs free. */
    setJointMotor(id: JointId, motor: Given<JointMotor> | null | undefined): void;
    /** With `null`, the joint has none. */
    setJointLimits(id: JointId, limits: JointLimits | null | undefined): void;
}
