import { option, toBoolean } from "../engine/arguments.js";
import { c, error, list, out } from "../engine/instance.js";
import { floatAt, wordAt } from "../engine/results.js";
const WITHOUT = {
    staticColliders: 1,
    movingColliders: 2,
    contacts: 4,
    joints: 8,
};
export function debugLinesOf(world, options) {
    let flags = 0;
    for (const [name, bit] of Object.entries(WITHOUT)) {
        if (!toBoolean(option(options, name, true), name))
            flags |= bit;
    }
    const first = list(32, (items, room) => c.plumb_world_debug_lines(world, flags, items, 32, room, out, error));
    const count = wordAt(out);
    const positions = new Float32Array(6 * count);
    const colors = new Float32Array(6 * count);
    const bodies = new Uint32Array(count);
    for (let index = 0; index < count; ++index) {
        const line = first + index * 32;
        const color = c.plumb_debug_color(wordAt(line + 24));
        bodies[index] = wordAt(line + 28);
        for (let axis = 0, next = 6 * index; axis < 3; ++axis, ++next) {
            positions[next] = floatAt(line + 0 + 4 * axis);
            positions[next + 3] = floatAt(line + 12 + 4 * axis);
            colors[next] = colors[next + 3] = ((color >> (16 - 8 * axis)) & 0xff) / 0xff;
        }
    }
    return { positions, colors, bodies };
}
