import { error, f64, out, u32 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { r } from "./link.js";
export function readLines(link, lines, origin) {
    lines.count = 0;
    if (!link)
        return lines;
    link.check(r.plumb_runner_debug_lines(link.enter(), out, out + 4, error));
    lines.count = wordAt(out + 4);
    const size = 6 * lines.count;
    if (size > lines.positions.length) {
        lines.positions = new Float32Array(2 * size);
        lines.colors = new Float32Array(2 * size);
    }
    const { positions, colors } = lines;
    for (let next = 0, at = wordAt(out) >>> 2; next < size; at += 56 / 4) {
        const color = u32[at + 48 / 4];
        for (let part = 0; part < 6; ++part, ++next) {
            positions[next] = f64[(at >>> 1) + part] - origin[part % 3];
            colors[next] = ((color >> (16 - 8 * (part % 3))) & 0xff) / 0xff;
        }
    }
    return lines;
}
