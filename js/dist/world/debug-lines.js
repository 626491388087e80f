import { option, toBoolean } from "../engine/arguments.js";
import { c, error, f64, list, out } from "../engine/instance.js";
import { checkOptions } from "../engine/keys.js";
import { wordAt } from "../engine/results.js";
import { ORIGIN_KEYS, originOf } from "./origin.js";
const WITHOUT = {
    staticColliders: 1,
    movingColliders: 2,
    contacts: 4,
    joints: 8,
};
export function debugLinesOf(world, options) {
    checkOptions(options, [...Object.keys(WITHOUT), ...ORIGIN_KEYS]);
    let flags = 0;
    for (const [name, bit] of Object.entries(WITHOUT)) {
        if (!toBoolean(option(options, name, true), name))
            flags |= bit;
    }
    const origin = originOf(options);
    const first = list(56, (items, room) => c.plumb_world_debug_lines(world, flags, items, 56, room, out, error));
    const count = wordAt(out);
    const positions = new Float32Array(6 * count);
    const colors = new Float32Array(6 * count);
    const bodies = new Uint32Array(count);
    for (let index = 0; index < count; ++index) {
        const line = first + index * 56;
        const color = c.plumb_debug_color(wordAt(line + 48));
        bodies[index] = wordAt(line + 52);
        for (let axis = 0, next = 6 * index; axis < 3; ++axis, ++next) {
            positions[next] = f64[((line + 0) >>> 3) + axis] - origin[axis];
            positions[next + 3] = f64[((line + 24) >>> 3) + axis] - origin[axis];
            colors[next] = colors[next + 3] = ((color >> (16 - 8 * axis)) & 0xff) / 0xff;
        }
    }
    return { positions, colors, bodies };
}
