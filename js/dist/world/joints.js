import { option, optionalFloats, toAnyId, toId } from "../engine/arguments.js";
import { c, check, error, list, out, word } from "../engine/instance.js";
import { jointDesc, jointMotor, jointState } from "../engine/records.js";
import { itemsAt, wordAt } from "../engine/results.js";
import { WorldChanges } from "./changes.js";
const wholeDesc = jointDesc.beside("motor");
function motorOf(motor) {
    return motor === undefined ? 0 : jointMotor.write(motor, "motor", jointMotor.blank(), "motor ");
}
function nameOfLength(desc) {
    const given = ["length", "restLength", "maxLength"].filter((name) => option(desc, name) !== undefined);
    if (given.length > 1)
        throw new RangeError(`${given.join(" and ")} are one option: give one`);
    return given[0] ?? "length";
}
function toJointId(id) {
    return toId(id, "id", "joint");
}
export class WorldJoints extends WorldChanges {
    addJoint(desc) {
        const world = this.enter();
        const joint = wholeDesc.write(desc, "desc");
        const length = nameOfLength(desc);
        const status = c.plumb_joint_add(world, joint, motorOf(option(desc, "motor")), out, error);
        return word(status, (message) => message.replace(/^length\b/, length));
    }
    removeJoint(id) {
        return word(c.plumb_joint_remove(this.enter(), toAnyId(id), out, error)) !== 0;
    }
    hasJoint(id) {
        return word(c.plumb_joint_exists(this.enter(), toAnyId(id), out, error)) !== 0;
    }
    get jointCount() {
        return word(c.plumb_world_joint_count(this.enter(), out, error));
    }
    jointIds() {
        const world = this.enter();
        const ids = list(4, (items, room) => c.plumb_world_joint_ids(world, items, room, out, error));
        return itemsAt(ids, 4, wordAt);
    }
    jointState(id) {
        const world = this.enter();
        const state = jointState.blank();
        check(c.plumb_joint_state(world, toJointId(id), state, error));
        return jointState.read(state);
    }
    setJointMotor(id, motor) {
        check(c.plumb_joint_set_motor(this.enter(), toJointId(id), motorOf(motor ?? undefined), error));
    }
    setJointLimits(id, limits) {
        const world = this.enter();
        const range = optionalFloats(limits ?? undefined, "limits", 2);
        check(c.plumb_joint_set_limits(world, toJointId(id), range, error));
    }
}
