import { toId, toWhole } from "../engine/arguments.js";
import { c, check, error, list, out, word } from "../engine/instance.js";
import { itemsAt, wordAt } from "../engine/results.js";
import { WorldBodies } from "./bodies.js";
import { partOfBody } from "./shape-reader.js";
import { colliderChangeOf, partOf } from "./shape-writer.js";
export function toPartNumber(collider) {
    return toWhole(collider, "collider", 0, 2 ** 31 - 1);
}
export class WorldColliders extends WorldBodies {
    addCollider(id, part) {
        return word(c.plumb_body_add_collider(this.enter(), toId(id), partOf(part), out, error));
    }
    removeCollider(id, collider) {
        check(c.plumb_body_remove_collider(this.enter(), toId(id), toPartNumber(collider), error));
    }
    setCollider(id, collider, change) {
        const world = this.enter();
        const some = colliderChangeOf(change);
        check(c.plumb_body_set_collider(world, toId(id), toPartNumber(collider), some, error));
    }
    collider(id, collider) {
        return partOfBody(this.enter(), toId(id), toPartNumber(collider));
    }
    colliders(id) {
        const world = this.enter();
        const numbers = list(4, (items, room) => c.plumb_body_colliders(world, toId(id), items, room, out, error));
        return itemsAt(numbers, 4, wordAt);
    }
}
