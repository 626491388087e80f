import { c, check, error, f32, out, u32 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
const POSE = 28 / 4;
export class MovedReader {
    moved = { count: 0, ids: new Uint32Array(), poses: new Float32Array() };
    ids = this.moved.ids;
    poses = this.moved.poses;
    read(world) {
        check(c.plumb_world_moved_bodies(world, out + 4, out + 8, out, error));
        const count = wordAt(out);
        const ids = wordAt(out + 4);
        const poses = wordAt(out + 8);
        if (count !== this.moved.count)
            this.resize(count);
        if (this.ids.length !== count ||
            this.ids.byteOffset !== ids ||
            this.poses.byteOffset !== poses) {
            this.ids = new Uint32Array(u32.buffer, ids, count);
            this.poses = new Float32Array(f32.buffer, poses, POSE * count);
        }
        if (count > 0) {
            this.moved.ids.set(this.ids);
            this.moved.poses.set(this.poses);
        }
        return this.moved;
    }
    resize(count) {
        const size = count * (4 + 28);
        let { buffer } = this.moved.ids;
        if (buffer.byteLength < size)
            buffer = new ArrayBuffer(2 * size);
        this.moved.count = count;
        this.moved.ids = new Uint32Array(buffer, 0, count);
        this.moved.poses = new Float32Array(buffer, 4 * count, POSE * count);
    }
}
