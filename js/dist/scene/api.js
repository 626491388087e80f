import { option, reading, toNumber, toSwitch, vec3 } from "../engine/arguments.js";
import { borrow, borrowSized, error, out } from "../engine/instance.js";
import { plainVec3At, wordAt } from "../engine/results.js";
import { putInput } from "../world/character-input.js";
import { moveAt } from "../world/characters.js";
import { filterOf, hitOrMiss } from "../world/queries.js";
import { liveReportAt } from "../world/step-result.js";
import { listed, toColor, toQueryOptions, toVector } from "./forms.js";
import { r } from "./link.js";
import { moveFreely } from "./without-engine.js";
function vectorAt(vector, name, isOptional = false) {
    if (isOptional && vector === undefined)
        return 0;
    return vec3(reading(name, () => listed(vector)), name);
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
            vectorAt(origin, "origin"),
            vectorAt(direction, "direction"),
            toNumber(maxDistance, "maxDistance"),
            filterOf(filter),
        ];
        const address = borrow(40);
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
    push(kind, name, vector, point) {
        const link = this.ready()?.link;
        if (!link)
            return;
        const runner = link.enter();
        const [by, at] = [vectorAt(vector, name), vectorAt(point, "point", true)];
        link.check(r.plumb_script_push(runner, this.node.entity, kind, by, at, error));
    }
    setVelocity(velocity) {
        this.push(0, "velocity", velocity);
    }
    setAngularVelocity(velocity) {
        this.push(1, "velocity", velocity);
    }
    applyImpulse(impulse, point) {
        this.push(2, "impulse", impulse, point);
    }
    applyAngularImpulse(impulse) {
        this.push(3, "impulse", impulse);
    }
    applyForce(force, point) {
        this.push(4, "force", force, point);
    }
    applyTorque(torque) {
        this.push(5, "torque", torque);
    }
    applyKnockback(from, strength, options) {
        if (!this.ready())
            return;
        const body = this.driver.bodyOf(this.object);
        if (body)
            this.driver.world?.applyKnockback(body, toVector(from, "from"), strength, options);
    }
    ragdoll(on, blow) {
        const isOn = toSwitch(on, "on");
        this.driver.tree.trackBelow(this.object);
        const mirror = this.ready();
        if (!mirror)
            return;
        mirror.send();
        const runner = mirror.link.enter();
        const [impulse, point] = ["impulse", "point"].map((key) => vectorAt(option(blow, key), key, true));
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
            vectorAt(from, "from"),
            vectorAt(to, "to"),
        ];
        link.check(r.plumb_script_debug_line(...line, toColor(color), error));
    }
}
