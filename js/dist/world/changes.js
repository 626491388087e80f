import { floats, option, optionalFloats, toChoice, toId, toLayer, toMask, toNumber, toSwitch, toWhole, vec3, } from "../engine/arguments.js";
import { c, check, error } from "../engine/instance.js";
import { BODY_TYPES, bodyState, materialChange } from "../engine/records.js";
import { WorldBodies } from "./bodies.js";
import { shapeOf } from "./shape-writer.js";
function toCollider(collider) {
    return collider === undefined ? -1 : toWhole(collider, "collider", 0, 2 ** 31 - 1);
}
export class WorldChanges extends WorldBodies {
    setPosition(id, position) {
        check(c.plumb_body_set_position(this.enter(), toId(id), vec3(position, "position"), error));
    }
    setRotation(id, rotation) {
        const world = this.enter();
        check(c.plumb_body_set_rotation(world, toId(id), floats(rotation, "rotation", 4), error));
    }
    setLinearVelocity(id, velocity) {
        const world = this.enter();
        check(c.plumb_body_set_linear_velocity(world, toId(id), vec3(velocity, "velocity"), error));
    }
    setAngularVelocity(id, velocity) {
        const world = this.enter();
        check(c.plumb_body_set_angular_velocity(world, toId(id), vec3(velocity, "velocity"), error));
    }
    setBodyState(id, state) {
        check(c.plumb_body_set_state(this.enter(), toId(id), bodyState.write(state, "state"), error));
    }
    setKinematicTarget(id, position, rotation) {
        const world = this.enter();
        const place = vec3(position, "position");
        const turn = optionalFloats(rotation, "rotation", 4);
        check(c.plumb_body_set_kinematic_target(world, toId(id), place, turn, error));
    }
    wake(id) {
        check(c.plumb_body_wake(this.enter(), toId(id), error));
    }
    sleep(id) {
        check(c.plumb_body_sleep(this.enter(), toId(id), error));
    }
    setBodyType(id, type) {
        check(c.plumb_body_set_type(this.enter(), toId(id), toChoice(type, "type", BODY_TYPES), error));
    }
    setShape(id, shape) {
        check(c.plumb_body_set_shape(this.enter(), toId(id), shapeOf(shape), error));
    }
    setMaterial(id, change, collider) {
        const world = this.enter();
        const material = materialChange.write(change, "change");
        check(c.plumb_body_set_material(world, toId(id), material, toCollider(collider), error));
    }
    setLayers(id, layer, mask, collider) {
        const world = this.enter();
        const bit = toLayer(layer, "layer");
        const bits = toMask(mask, "mask");
        check(c.plumb_body_set_layers(world, toId(id), bit, bits, toCollider(collider), error));
    }
    setEnabled(id, enabled) {
        check(c.plumb_body_set_enabled(this.enter(), toId(id), toSwitch(enabled, "enabled"), error));
    }
    setPairIgnored(a, b, ignored) {
        const world = this.enter();
        const passes = toSwitch(ignored, "ignored");
        check(c.plumb_body_set_pair_ignored(world, toId(a, "a"), toId(b, "b"), passes, error));
    }
    applyImpulse(id, impulse, point) {
        const world = this.enter();
        const at = optionalFloats(point, "point", 3);
        check(c.plumb_body_apply_impulse(world, toId(id), vec3(impulse, "impulse"), at, error));
    }
    applyAngularImpulse(id, impulse) {
        const world = this.enter();
        check(c.plumb_body_apply_angular_impulse(world, toId(id), vec3(impulse, "impulse"), error));
    }
    applyForce(id, force, point) {
        const world = this.enter();
        const at = optionalFloats(point, "point", 3);
        check(c.plumb_body_apply_force(world, toId(id), vec3(force, "force"), at, error));
    }
    applyTorque(id, torque) {
        check(c.plumb_body_apply_torque(this.enter(), toId(id), vec3(torque, "torque"), error));
    }
    applyKnockback(id, from, strength, options) {
        const world = this.enter();
        const source = vec3(from, "from");
        const speed = toNumber(strength, "strength");
        const lift = toNumber(option(options, "lift", 0), "lift");
        const byMass = toSwitch(option(options, "byMass", false), "byMass");
        check(c.plumb_body_apply_knockback(world, toId(id), source, speed, lift, byMass, error));
    }
}
