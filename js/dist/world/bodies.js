import { option, toAnyId, toId } from "../engine/arguments.js";
import { c, check, error, f64, list, out, u32, word } from "../engine/instance.js";
import { BODY_TYPES, bodyDesc, bodyState } from "../engine/records.js";
import { floatAt, itemsAt, plainVec3At, quatAt, vec3At, wordAt } from "../engine/results.js";
import { nameOf, VEC3 } from "../engine/struct.js";
import { WorldBase } from "./base.js";
import { boxOf, shapeOf } from "./shape-writer.js";
function staticDesc(layer, flags, position, options) {
    const desc = bodyDesc.blank();
    u32[(desc + 108) >>> 2] = layer;
    bodyDesc.write(options, "options", desc);
    VEC3.put(desc + 20, position, "position");
    u32[(desc + 16) >>> 2] = 2;
    u32[(desc + 4) >>> 2] |= flags;
    return desc;
}
function contactAt(address) {
    return {
        other: wordAt(address + 0),
        collider: wordAt(address + 4),
        otherCollider: wordAt(address + 8),
        point: vec3At(address + 12),
        normal: plainVec3At(address + 24),
        separation: floatAt(address + 36),
        impulse: floatAt(address + 40),
    };
}
export class WorldBodies extends WorldBase {
    addBody(desc) {
        const world = this.enter();
        const body = bodyDesc.write(desc, "desc");
        return word(c.plumb_body_add(world, body, shapeOf(option(desc, "shape")), out, error));
    }
    addStaticBox(halfExtents, position, options = {}) {
        const world = this.enter();
        const body = staticDesc(1, 0, position, options);
        return word(c.plumb_body_add(world, body, boxOf(halfExtents), out, error));
    }
    addTrigger(shape, position, options = {}) {
        const world = this.enter();
        const body = staticDesc(64, 2048, position, options);
        return word(c.plumb_body_add(world, body, shapeOf(shape), out, error));
    }
    removeBody(id) {
        check(c.plumb_body_remove(this.enter(), toId(id), error));
    }
    has(id) {
        return word(c.plumb_body_exists(this.enter(), toAnyId(id), out, error)) !== 0;
    }
    bodyIds() {
        const world = this.enter();
        const ids = list(4, (items, room) => c.plumb_world_body_ids(world, items, room, out, error));
        return itemsAt(ids, 4, wordAt);
    }
    bodyType(id) {
        const type = word(c.plumb_body_type(this.enter(), toId(id), out, error));
        return nameOf(BODY_TYPES, type);
    }
    userData(id) {
        check(c.plumb_body_user_data(this.enter(), toId(id), out, error));
        return f64[out >>> 3];
    }
    position(id) {
        check(c.plumb_body_position(this.enter(), toId(id), out, error));
        return vec3At(out);
    }
    rotation(id) {
        check(c.plumb_body_rotation(this.enter(), toId(id), out, error));
        return quatAt(out);
    }
    velocity(id) {
        check(c.plumb_body_velocity(this.enter(), toId(id), out, error));
        return vec3At(out);
    }
    angularVelocity(id) {
        check(c.plumb_body_angular_velocity(this.enter(), toId(id), out, error));
        return vec3At(out);
    }
    centerOfMass(id) {
        check(c.plumb_body_center_of_mass(this.enter(), toId(id), out, error));
        return vec3At(out);
    }
    mass(id) {
        check(c.plumb_body_mass(this.enter(), toId(id), out, error));
        return floatAt(out);
    }
    isSleeping(id) {
        return word(c.plumb_body_is_sleeping(this.enter(), toId(id), out, error)) !== 0;
    }
    isEnabled(id) {
        return word(c.plumb_body_is_enabled(this.enter(), toId(id), out, error)) !== 0;
    }
    bodyState(id) {
        const world = this.enter();
        const state = bodyState.blank();
        check(c.plumb_body_state(world, toId(id), state, error));
        return bodyState.read(state);
    }
    contacts(id) {
        const world = this.enter();
        const contacts = list(44, (items, room) => c.plumb_body_contacts(world, toId(id), items, 44, room, out, error));
        return itemsAt(contacts, 44, contactAt);
    }
}
