import { refusal } from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import { begin, c, check, current, error, out, u32 } from "../engine/instance.js";
import { countAt } from "../engine/results.js";
export class Checkpoint {
    handle = new Handle("checkpoint");
    static of(value, name) {
        if (value instanceof Checkpoint)
            return value;
        throw refusal(name, "a checkpoint from a world's save()", value);
    }
    address(name) {
        if (this.handle.address === 0)
            throw new RangeError(`${name} is a released checkpoint`);
        if (this.handle.instance !== current)
            throw new RangeError(`${name} is of another world`);
        return this.handle.address;
    }
    saveFrom(world) {
        const { handle } = this;
        const instance = current;
        if (handle.instance !== instance) {
            handle.free();
            begin(instance);
        }
        u32[out >>> 2] = handle.address;
        check(c.plumb_world_save(world, out, error));
        if (handle.address === 0)
            handle.take(this);
        return this;
    }
    get tick() {
        begin(this.handle.instance);
        check(c.plumb_checkpoint_tick(this.address("this"), out, error));
        return countAt(out);
    }
    release() {
        this.handle.free();
    }
}
