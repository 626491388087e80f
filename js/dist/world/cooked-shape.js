import { bytes, refusal } from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import { c, check, current, error, out } from "../engine/instance.js";
export class CookedShape {
    handle = new Handle("cooked_shape");
    twin;
    constructor() {
        this.handle.take(this);
    }
    static addressOf(value, name) {
        if (!(value instanceof CookedShape))
            throw refusal(name, "from cookShape or loadShape", value);
        if (value.handle.address === 0)
            throw new RangeError(`${name} is a released shape`);
        if (value.handle.instance === current)
            return value.handle.address;
        if (value.twin === undefined) {
            const { address, length } = bytes(value.bytes(), name);
            check(c.plumb_load_shape(address, length, out, error));
            value.twin = new CookedShape();
        }
        return value.twin.handle.address;
    }
    bytes() {
        const { address, instance } = this.handle;
        if (address === 0 || !instance)
            throw new RangeError("this shape is released");
        const { exports, out: words } = instance;
        const status = exports.plumb_cooked_shape_bytes(address, words, words + 4, 0);
        check(0);
        if (status !== 0)
            throw new RangeError("out of memory: no room for the shape's bytes");
        const [start, size] = new Uint32Array(exports.memory.buffer, words, 2);
        try {
            return new Uint8Array(exports.memory.buffer, start, size).slice();
        }
        finally {
            exports.plumb_free(start);
        }
    }
    release() {
        this.handle.free();
        this.twin?.release();
    }
}
