import { IDS, items, option, putPosition, reading, refusal, toAnyId, toId, toWhole, worldPoint, } from "../engine/arguments.js";
import { borrow, c, check, error, f64, list, out, u8, u32, word } from "../engine/instance.js";
import { BODY_TYPES, bodyDesc, bodySettings, bodyState } from "../engine/records.js";
import { floatAt, itemsAt, plainVec3At, positionAt, quatAt, vec3At, wordAt, } from "../engine/results.js";
import { nameOf } from "../engine/struct.js";
import { WorldBase } from "./base.js";
import { shapeOfBody } from "./shape-reader.js";
import { boxOf, shapeOf } from "./shape-writer.js";
const NO_SHAPE = { compound: [] };
const wholeDesc = bodyDesc.beside("shape");
const staticOptions = bodyDesc.without("type", "position");
function staticDesc(layer, flags, position, options) {
    const desc = bodyDesc.blank();
    u32[(desc + 120) >>> 2] = layer;
    staticOptions.write(options, "options", desc);
    putPosition(desc + 8, position, "position");
    u32[(desc + 40) >>> 2] = 2;
    u32[(desc + 4) >>> 2] |= flags;
    return desc;
}
function listOfBodies(bodies) {
    if (!Array.isArray(bodies))
        throw refusal("bodies", "an array", bodies);
    const count = toWhole(bodies.length, "the count of bodies", 0, 10_000_000);
    const blank = bodyDesc.blank();
    const [descs, shapes] = [borrow(count * 176), borrow(4 * count)];
    let [last, address] = [undefined, 0];
    let index = 0;
    try {
        for (; index < count; ++index) {
            const [body, desc] = [bodies[index], descs + index * 176];
            u8.copyWithin(desc, blank, blank + 176);
            wholeDesc.write(body, "desc", desc);
            const shape = option(body, "shape", NO_SHAPE);
            if (shape !== last)
                [last, address] = [shape, shapeOf(shape)];
            u32[(shapes >>> 2) + index] = address;
        }
    }
    catch (fault) {
        throw fault instanceof RangeError
            ? new RangeError(`bodies[${index}]: ${fault.message}`)
            : fault;
    }
    return { descs, shapes, count };
}
function contactAt(address) {
    return {
        other: wordAt(address + 0),
        collider: wordAt(address + 4),
        otherCollider: wordAt(address + 8),
        point: positionAt(address + 16),
        normal: plainVec3At(address + 40),
        separation: floatAt(address + 12),
        impulse: floatAt(address + 52),
    };
}
export class WorldBodies extends WorldBase {
    addBody(desc) {
        const world = this.enter();
        const body = wholeDesc.write(desc, "desc");
        return word(c.plumb_body_add(world, body, shapeOf(option(desc, "shape", NO_SHAPE)), out, error));
    }
    addBodies(bodies) {
        const world = this.enter();
        const { descs, shapes, count } = reading("bodies", () => listOfBodies(bodies));
        const ids = borrow(4 * count);
        check(c.plumb_bodies_add(world, descs, shapes, count, ids, error));
        return itemsAt(ids, 4, wordAt, count);
    }
    addStaticBox(halfExtents, position, options = {}) {
        const world = this.enter();
        const body = staticDesc(1, 0, position, options);
        const status = c.plumb_body_add(world, body, boxOf(halfExtents), out, error);
        return word(status, (message) => message.replace(/^box\b/, "halfExtents"));
    }
    addTrigger(shape, position, options = {}) {
        const world = this.enter();
        const body = staticDesc(64, 2048, position, options);
        return word(c.plumb_body_add(world, body, shapeOf(shape), out, error));
    }
    removeBody(id) {
        check(c.plumb_body_remove(this.enter(), toId(id), error));
    }
    removeBodies(ids) {
        const world = this.enter();
        const { address, length } = items(ids, "ids", IDS);
        check(c.plumb_bodies_remove(world, address, length, error));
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
        return positionAt(out);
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
    velocityAt(id, point) {
        const world = this.enter();
        check(c.plumb_body_velocity_at(world, toId(id), worldPoint(point, "point"), out, error));
        return vec3At(out);
    }
    centerOfMass(id) {
        check(c.plumb_body_center_of_mass(this.enter(), toId(id), out, error));
        return positionAt(out);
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
    bodyOptions(id) {
        const world = this.enter();
        const options = bodySettings.blank();
        check(c.plumb_body_options(world, toId(id), options, error));
        return bodySettings.read(options);
    }
    shape(id) {
        return shapeOfBody(this.enter(), toId(id));
    }
    bounds(id) {
        const world = this.enter();
        const [min, max] = [borrow(3 * 8), borrow(3 * 8)];
        check(c.plumb_body_bounds(world, toId(id), min, max, error));
        return { min: positionAt(min), max: positionAt(max) };
    }
    contacts(id) {
        const world = this.enter();
        const contacts = list(56, (items, room) => c.plumb_body_contacts(world, toId(id), items, 56, room, out, error));
        return itemsAt(contacts, 56, contactAt);
    }
}
