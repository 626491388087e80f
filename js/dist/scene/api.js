import { option, reading, toNumber, toSwitch, toVector, vec3, worldPoint, } from "../engine/arguments.js";
import { borrow, borrowSized, error, out } from "../engine/instance.js";
import { checkOptions, keysOf } from "../engine/keys.js";
import { plainVec3At, wordAt } from "../engine/results.js";
import { putInput } from "../world/character-input.js";
import { moveAt } from "../world/characters.js";
import { pointAndOptions, pushWith } from "../world/pushes.js";
import { filterOf, hitOrMiss } from "../world/queries.js";
import { liveReportAt } from "../world/step-result.js";
import { toColor, toQueryOptions } from "./forms.js";
import { r } from "./link.js";
import { moveFreely } from "./without-engine.js";
const BLOW_KEYS = keysOf({ impulse: 0, point: 0 });
function optionalAt(vector, name, copy = vec3) {
    return vector === undefined ? 0 : copy(vector, name);
}
export class Api {
    driver;
    node;
    object;
    bounded = 4294967295;
    constructor(driver, node) {
        this.driver = driver;
        this.node = node;
        this.object = node.object;
    }
    ready() {
        const { mirror } = this.driver;
        mirror?.sendAbove(this.node);
        if (mirror && !this.node.isInside) {
            throw new Error(`${this.node.label} is not under the runner's root`);
        }
        return mirror;
    }
    get timeScale() {
        return this.driver.timeScale;
    }
    set timeScale(scale) {
        this.driver.timeScale = scale;
    }
    moveAndSlide(displacement) {
        const moved = toVector(displacement, "displacement");
        const mirror = this.ready();
        if (!mirror || !(this.driver.tree.hasMetPhysics || mirror.link.lent)) {
            moveFreely(this.object, moved);
            const inTheAir = { grounded: false, groundBody: null, hitCeiling: false };
            return { moved, ...inTheAir, groundNormal: [0, 1, 0], hits: [] };
        }
        const { link } = mirror;
        const { entity, components } = this.node;
        if (this.bounded !== entity && !components.collider && !components.character) {
            const bounds = this.driver.host.boundsOf?.(this.object);
            if (bounds) {
                const runner = link.enter();
                const [center, half] = bounds.map((vector) => vec3(vector, "bounds"));
                link.check(r.plumb_entity_set_bounds(runner, entity, center, half, error));
                this.bounded = entity;
            }
        }
        const runner = link.enter();
        const by = vec3(moved, "displacement");
        const move = borrowSized(44);
        link.check(r.plumb_script_move_and_slide(runner, entity, by, move, out, error));
        const result = moveAt(move, wordAt(out));
        mirror.receive();
        return result;
    }
    setInput(input) {
        const link = this.ready()?.link;
        if (!link)
            return;
        const runner = link.enter();
        const command = borrow(16);
        reading("input", () => putInput(command, 0, input));
        link.check(r.plumb_script_set_input(runner, this.node.entity, command, error));
    }
    report() {
        const link = this.ready()?.link;
        if (!link)
            return null;
        const runner = link.enter();
        const report = borrow(24);
        link.check(r.plumb_script_report(runner, this.node.entity, report, error));
        if (wordAt(report + 0) === 0)
            return null;
        return liveReportAt(report);
    }
    raycast(origin, direction, maxDistance = Infinity, options) {
        const mirror = this.ready();
        if (!mirror)
            return null;
        const filter = toQueryOptions(options, (object) => this.driver.bodyOf(object));
        const ray = [
            mirror.link.enter(),
            this.node.entity,
            worldPoint(origin, "origin"),
            vec3(direction, "direction"),
            toNumber(maxDistance, "maxDistance"),
            filterOf(filter),
        ];
        const address = borrow(56);
        mirror.link.check(r.plumb_script_raycast(...ray, address, out, error));
        const hit = hitOrMiss(address);
        return hit && { ...hit, object: mirror.objectOf(wordAt(out)) };
    }
    read(angular) {
        const link = this.ready()?.link;
        if (!link)
            return [0, 0, 0];
        link.check(r.plumb_script_velocity(link.enter(), this.node.entity, angular, out, error));
        return plainVec3At(out);
    }
    velocity() {
        return this.read(0);
    }
    angularVelocity() {
        return this.read(1);
    }
    push(kind, name, vector, point, options) {
        const how = pushWith(kind, options);
        const link = this.ready()?.link;
        if (!link)
            return;
        const runner = link.enter();
        const [by, at] = [vec3(vector, name), optionalAt(point, "point", worldPoint)];
        link.check(r.plumb_script_push(runner, this.node.entity, how, by, at, error));
    }
    setVelocity(velocity) {
        this.push(0, "velocity", velocity);
    }
    setAngularVelocity(velocity) {
        this.push(1, "velocity", velocity);
    }
    applyImpulse(impulse, point, options) {
        this.push(2, "impulse", impulse, ...pointAndOptions(point, options));
    }
    applyAngularImpulse(impulse, options) {
        this.push(3, "impulse", impulse, undefined, options);
    }
    applyForce(force, point, options) {
        this.push(4, "force", force, ...pointAndOptions(point, options));
    }
    applyTorque(torque, options) {
        this.push(5, "torque", torque, undefined, options);
    }
    applyKnockback(from, strength, options) {
        if (!this.ready())
            return;
        const body = this.driver.bodyOf(this.object);
        if (body)
            this.driver.world?.applyKnockback(body, from, strength, options);
    }
    ragdoll(on, blow) {
        checkOptions(blow, BLOW_KEYS);
        const isOn = toSwitch(on, "on");
        this.driver.tree.trackBelow(this.object);
        const mirror = this.ready();
        if (!mirror)
            return;
        mirror.send();
        const runner = mirror.link.enter();
        const impulse = optionalAt(option(blow, "impulse"), "impulse");
        const point = optionalAt(option(blow, "point"), "point", worldPoint);
        mirror.link.check(r.plumb_script_ragdoll(runner, this.node.entity, isOn, impulse, point, error));
        mirror.receive();
    }
    isRagdoll() {
        const link = this.ready()?.link;
        if (!link)
            return false;
        link.check(r.plumb_script_is_ragdoll(link.enter(), this.node.entity, out, error));
        return wordAt(out) !== 0;
    }
    debugLine(from, to, color = 0xffffff) {
        const link = this.ready()?.link;
        if (!link)
            return;
        const line = [
            link.enter(),
            this.node.entity,
            worldPoint(from, "from"),
            worldPoint(to, "to"),
        ];
        link.check(r.plumb_script_debug_line(...line, toColor(color), error));
    }
}
