import { option, optionalFloats, toAnyId, toId } from "../engine/arguments.js";
import { c, check, error, list, out, word } from "../engine/instance.js";
import { itemsAt, wordAt } from "../engine/results.js";
import { choice, FLOAT, flag, ID, PAIR, QUAT, Struct, VEC3 } from "../engine/struct.js";
import { WorldChanges } from "./changes.js";
const KIND = choice({
    fixed: 0,
    ball: 1,
    hinge: 2,
    slider: 3,
    spring: 4,
    rope: 5,
    spherical: 1,
    revolute: 2,
    prismatic: 3,
});
const jointDesc = new Struct({
    size: 140,
    flags: 4,
    init: (...call) => c.plumb_joint_desc_init(...call),
    fields: {
        kind: [8, KIND],
        id: [12, ID],
        a: [16, ID],
        b: [20, ID],
        anchorA: [24, VEC3],
        anchorB: [36, VEC3],
        axis: [48, VEC3],
        frameA: [60, QUAT],
        frameB: [76, QUAT],
        at: [92, VEC3, 1],
        collide: [4, flag(0, 64)],
        limits: [104, PAIR, 2],
        coneLimit: [112, FLOAT, 4],
        friction: [116, FLOAT],
        restLength: [120, FLOAT, 8],
        maxLength: [120, FLOAT, 8],
        length: [120, FLOAT, 8],
        stiffness: [124, FLOAT],
        damping: [128, FLOAT],
        breakForce: [132, FLOAT, 16],
        breakTorque: [136, FLOAT, 32],
    },
    required: ["kind", "a", "b"],
});
const jointMotor = new Struct({
    size: 56,
    flags: 4,
    init: (...call) => c.plumb_joint_motor_init(...call),
    fields: {
        velocity: [8, FLOAT],
        maxForce: [12, FLOAT],
        position: [16, FLOAT, 1],
        stiffness: [20, FLOAT],
        damping: [24, FLOAT],
        angularVelocity: [28, VEC3],
        rotation: [40, QUAT, 2],
    },
});
const jointState = new Struct({
    size: 52,
    fields: {
        kind: [4, KIND],
        a: [8, ID],
        b: [12, ID],
        position: [16, FLOAT],
        velocity: [20, FLOAT],
        swing: [24, FLOAT],
        force: [28, VEC3],
        torque: [40, VEC3],
    },
});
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
        const joint = jointDesc.write(desc, "desc");
        const length = nameOfLength(desc);
        const status = c.plumb_joint_add(world, joint, motorOf(option(desc, "motor")), out, error);
        try {
            return word(status);
        }
        catch (failure) {
            if (!(failure instanceof RangeError))
                throw failure;
            throw new RangeError(failure.message.replace(/^length\b/, length));
        }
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
