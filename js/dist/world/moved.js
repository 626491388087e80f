import { c, check, error, f32, f64, out, u32 } from "../engine/instance.js";
import { checkOptions } from "../engine/keys.js";
import { wordAt } from "../engine/results.js";
import { ORIGIN_KEYS, originOf } from "./origin.js";
const POSE = 7;
export class MovedReader {
    moved = { count: 0, ids: new Uint32Array(), poses: new Float32Array() };
    read(world, options) {
        checkOptions(options, ORIGIN_KEYS);
        const origin = originOf(options);
        check(c.plumb_world_moved_bodies(world, out + 4, out + 8, out, error));
        const count = wordAt(out);
        if (count !== this.moved.count)
            this.resize(count);
        const { ids, poses } = this.moved;
        const words = u32;
        const floats = f32;
        const doubles = f64;
        const x = origin[0];
        const y = origin[1];
        const z = origin[2];
        const firstId = wordAt(out + 4) >>> 2;
        const firstPose = wordAt(out + 8);
        for (let index = 0, next = 0; index < count; ++index, next += POSE) {
            const pose = firstPose + index * 40;
            const position = (pose + 0) >>> 3;
            const rotation = (pose + 24) >>> 2;
            ids[index] = words[firstId + index];
            poses[next] = doubles[position] - x;
            poses[next + 1] = doubles[position + 1] - y;
            poses[next + 2] = doubles[position + 2] - z;
            poses[next + 3] = floats[rotation];
            poses[next + 4] = floats[rotation + 1];
            poses[next + 5] = floats[rotation + 2];
            poses[next + 6] = floats[rotation + 3];
        }
        return this.moved;
    }
    resize(count) {
        const size = 4 * count * (1 + POSE);
        let { buffer } = this.moved.ids;
        if (buffer.byteLength < size)
            buffer = new ArrayBuffer(2 * size);
        this.moved.count = count;
        this.moved.ids = new Uint32Array(buffer, 0, count);
        this.moved.poses = new Float32Array(buffer, 4 * count, POSE * count);
    }
}
