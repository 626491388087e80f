import { toId, toWhole } from "../engine/arguments.js";
import { borrow, error, list, out } from "../engine/instance.js";
import { itemsAt, wordAt } from "../engine/results.js";
import { r } from "./link.js";
const IDS = 2 ** 32;
export function colliderHandle(body, index = 0) {
    return toId(body, "body") + IDS * toWhole(index, "index", 0, 2 ** 20);
}
function indexIn(handle) {
    return Math.floor(toWhole(handle, "collider", 0, Number.MAX_SAFE_INTEGER) / IDS);
}
function entryAt(address, mirror) {
    const object = mirror.objectOf(wordAt(address + 0));
    const body = wordAt(address + 4);
    if (!object)
        return undefined;
    return { object, body, collider: colliderHandle(body, wordAt(address + 8)) };
}
export class BodyRegistry {
    driver;
    constructor(driver) {
        this.driver = driver;
    }
    entityOf(object) {
        return this.driver.tree.find(object)?.entity ?? 4294967295;
    }
    find(ask) {
        const mirror = this.driver.withBodies();
        if (!mirror)
            return undefined;
        const runner = mirror.link.enter();
        const entry = borrow(12);
        mirror.link.check(ask(runner, entry));
        return entryAt(entry, mirror);
    }
    add(object, body, collider = body) {
        const [id, index] = [toId(body, "body"), indexIn(collider)];
        if (collider !== 0 && collider % IDS !== id)
            throw new RangeError(`collider is not one of body ${id}`);
        const node = this.driver.nodeOf(object);
        const mirror = this.driver.withBodies();
        if (!mirror)
            return;
        if (!node.isInside)
            throw new Error(`${node.label} is not under the runner's root`);
        mirror.sendAbove(node);
        mirror.link.check(r.plumb_registry_add(mirror.link.enter(), node.entity, id, index, error));
        mirror.receive();
    }
    get(object) {
        return this.find((runner, entry) => r.plumb_registry_get(runner, this.entityOf(object), entry, error));
    }
    getByColliderHandle(handle) {
        const index = indexIn(handle);
        return this.find((runner, entry) => r.plumb_registry_get_by_collider(runner, handle % IDS, index, entry, error));
    }
    remove(object) {
        const link = this.driver.withBodies()?.link;
        link?.check(r.plumb_registry_remove(link.enter(), this.entityOf(object), out, error));
        return link !== undefined && wordAt(out) !== 0;
    }
    entries() {
        const mirror = this.driver.withBodies();
        if (!mirror)
            return [];
        const runner = mirror.link.enter();
        const first = list(12, (items, room) => r.plumb_registry_entries(runner, items, room, out, error));
        return itemsAt(first, 12, (address) => entryAt(address, mirror) ?? []).flat();
    }
    clear() {
        const link = this.driver.withBodies()?.link;
        link?.check(r.plumb_registry_clear(link.enter(), error));
    }
}
