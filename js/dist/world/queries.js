import { ANY_IDS, items, toNumber, vec3, worldPoint } from "../engine/arguments.js";
import { borrow, c, check, error, list, out, u32 } from "../engine/instance.js";
import { floatAt, itemsAt, plainVec3At, positionAt, wordAt } from "../engine/results.js";
import { asWord, flag, MASK, QUAT, Struct } from "../engine/struct.js";
import { Checkpoint } from "./checkpoint.js";
import { debugLinesOf } from "./debug-lines.js";
import { WorldJoints } from "./joints.js";
import { shapeOf } from "./shape-writer.js";
const EXCLUDE = {
    put(options, value, name) {
        const { address, length } = items(value, name, ANY_IDS);
        u32[(options + 32) >>> 2] = address;
        u32[(options + 12) >>> 2] = length;
    },
};
const queryOptions = new Struct({
    size: 40,
    init: (address, size) => c.plumb_query_options_init(address, size, error),
    fields: {
        mask: [8, MASK],
        exclude: [0, EXCLUDE],
        includeSensors: [4, flag(1)],
        rotation: [16, QUAT],
        at: [36, asWord((value, name) => Checkpoint.of(value, name).address(name))],
    },
});
export function filterOf(options) {
    return options === undefined ? 0 : queryOptions.write(options, "options");
}
function hitAt(address) {
    return {
        body: wordAt(address + 0),
        point: positionAt(address + 8),
        normal: plainVec3At(address + 32),
        distance: floatAt(address + 4),
        collider: wordAt(address + 44),
        triangle: wordAt(address + 48),
    };
}
export function hitOrMiss(address) {
    return wordAt(address + 0) === 0 ? null : hitAt(address);
}
export class WorldQueries extends WorldJoints {
    raycast(origin, direction, maxDistance, options) {
        const world = this.enter();
        const from = worldPoint(origin, "origin");
        const along = vec3(direction, "direction");
        const reach = toNumber(maxDistance, "maxDistance");
        const hit = borrow(56);
        const filter = filterOf(options);
        check(c.plumb_world_raycast(world, from, along, reach, filter, hit, 56, error));
        return hitOrMiss(hit);
    }
    raycastAll(origin, direction, maxDistance, options) {
        const ray = [
            this.enter(),
            worldPoint(origin, "origin"),
            vec3(direction, "direction"),
            toNumber(maxDistance, "maxDistance"),
            filterOf(options),
        ];
        const hits = list(56, (items, room) => c.plumb_world_raycast_all(...ray, items, 56, room, out, error));
        return itemsAt(hits, 56, hitAt);
    }
    shapeCast(shape, from, direction, maxDistance, options) {
        const cast = [
            this.enter(),
            shapeOf(shape),
            worldPoint(from, "from"),
            vec3(direction, "direction"),
            toNumber(maxDistance, "maxDistance"),
            filterOf(options),
        ];
        const hit = borrow(56);
        check(c.plumb_world_shape_cast(...cast, hit, 56, error));
        return hitOrMiss(hit);
    }
    overlap(shape, position, options) {
        const world = this.enter();
        const probe = [shapeOf(shape), worldPoint(position, "position"), filterOf(options)];
        const ids = list(4, (items, room) => c.plumb_world_overlap(world, ...probe, items, room, out, error));
        return itemsAt(ids, 4, wordAt);
    }
    debugLines(options = {}) {
        return debugLinesOf(this.enter(), options);
    }
}
