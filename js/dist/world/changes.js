import { COORDINATES, floats, items, option, optionalFloats, reading, refusal, toChoice, toId, toLayer, toMask, toNumber, toSwitch, toWhole, vec3, worldPoint, } from "../engine/arguments.js";
import { c, check, error } from "../engine/instance.js";
import { checkOptions, keysOf, toKnownFields } from "../engine/keys.js";
import { BODY_TYPES, bodySettings, bodyState, materialChange } from "../engine/records.js";
import { flag } from "../engine/struct.js";
import { toPartNumber, WorldColliders } from "./colliders.js";
import { pointAndOptions, pushWith } from "./pushes.js";
import { shapeOf } from "./shape-writer.js";
const someSettings = bodySettings.beside("lockRotations");
const ROTATION_LOCKS = flag(32 | 64 | 128);
const KNOCKBACK_KEYS = keysOf({ lift: 0, byMass: 0 });
const PATCH_KEYS = keysOf({ row: 0, column: 0, rows: 0, columns: 0, heights: 0 });
function toCollider(collider) {
    return collider === undefined ? -1 : toPartNumber(collider);
}
function optionalPoint(point) {
    return point === undefined ? 0 : worldPoint(point, "point");
}
function push(world, id, kind, name, vector, point, options) {
    const [how, at] = [pushWith(kind, options), optionalPoint(point)];
    check(c.plumb_body_push(world, toId(id), how, vec3(vector, name), at, error));
}
export class WorldChanges extends WorldColliders {
    setPosition(id, position) {
        check(c.plumb_body_set_position(this.enter(), toId(id), worldPoint(position, "position"), error));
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
        const place = worldPoint(position, "position");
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
    setBodyOptions(id, options) {
        const world = this.enter();
        const all = bodySettings.blank();
        check(c.plumb_body_options(world, toId(id), all, error));
        const locked = option(options, "lockRotations");
        if (locked !== undefined)
            ROTATION_LOCKS.put(all + 4, locked, "lockRotations");
        someSettings.write(options, "options", all);
        if (locked)
            ROTATION_LOCKS.put(all + 4, locked, "lockRotations");
        check(c.plumb_body_set_options(world, id, all, error));
    }
    setShape(id, shape) {
        check(c.plumb_body_set_shape(this.enter(), toId(id), shapeOf(shape), error));
    }
    setHeights(id, patch, collider) {
        const world = this.enter();
        const fields = reading("patch", () => {
            const { row, column, rows, columns, heights } = toKnownFields(patch, "patch", PATCH_KEYS);
            return { region: { row, column, rows, columns }, heights };
        });
        const [row, column, rows, columns] = Object.entries(fields.region).map(([name, value]) => toWhole(value, name, 0, 2 ** 31 - 1));
        const { address, length } = items(fields.heights, "heights", COORDINATES);
        if (length !== rows * columns) {
            throw refusal("the count of heights", `rows × columns, ${rows} × ${columns}`, length);
        }
        const part = toCollider(collider);
        check(c.plumb_body_set_heights(world, toId(id), row, column, rows, columns, address, part, error));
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
    applyImpulse(id, impulse, point, options) {
        push(this.enter(), id, 2, "impulse", impulse, ...pointAndOptions(point, options));
    }
    applyAngularImpulse(id, impulse, options) {
        push(this.enter(), id, 3, "impulse", impulse, undefined, options);
    }
    applyForce(id, force, point, options) {
        push(this.enter(), id, 4, "force", force, ...pointAndOptions(point, options));
    }
    applyTorque(id, torque, options) {
        push(this.enter(), id, 5, "torque", torque, undefined, options);
    }
    applyKnockback(id, from, strength, options) {
        const world = this.enter();
        const source = worldPoint(from, "from");
        const speed = toNumber(strength, "strength");
        checkOptions(options, KNOCKBACK_KEYS);
        const lift = toNumber(option(options, "lift", 0), "lift");
        const byMass = toSwitch(option(options, "byMass", false), "byMass");
        check(c.plumb_body_apply_knockback(world, toId(id), source, speed, lift, byMass, error));
    }
}
