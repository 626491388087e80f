import { C } from "../engine/abi.js";
import { bytes, refusal } from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import { c, check, current, error, out } from "../engine/instance.js";

/**
 * What `cookShape` or `loadShape` made. Give it as `{cooked, scale?}` wherever a shape goes, in any
 * number of worlds. It is freed by `release` or by garbage collection, once no body uses it.
 */
export class CookedShape {
  private readonly handle = new Handle("cooked_shape");
  /** For the other instance of the WebAssembly, if there are two. */
  private twin: CookedShape | undefined;

  /** @internal Takes the shape that a call has just left in `out`. */
  constructor() {
    this.handle.take(this);
  }

  /** @internal Its address for the call that is under way. */
  static addressOf(value: unknown, name: string): number {
    if (!(value instanceof CookedShape)) throw refusal(name, "from cookShape or loadShape", value);
    if (value.handle.address === 0) throw new RangeError(`${name} is a released shape`);
    if (value.handle.instance === current) return value.handle.address;
    if (value.twin === undefined) {
      const { address, length } = bytes(value.bytes(), name);
      check(c.plumb_load_shape(address, length, out, error));
      value.twin = new CookedShape();
    }
    return value.twin.handle.address;
  }

  /** For `loadShape`, in this release or any later one. They are the same on every machine. */
  bytes(): Uint8Array {
    // It begins no call, since one may be under way whose arguments hold this shape.
    const { address, instance } = this.handle;
    if (address === 0 || !instance) throw new RangeError("this shape is released");
    const { exports, out: words } = instance;
    const status = exports.plumb_cooked_shape_bytes(address, words, words + 4, 0);
    check(C.OK); // The memory may have grown.
    if (status !== C.OK) throw new RangeError("out of memory: no room for the shape's bytes");
    const [start, size] = new Uint32Array(exports.memory.buffer, words, 2);
    try {
      return new Uint8Array(exports.memory.buffer, start, size).slice();
    } finally {
      exports.plumb_free(start);
    }
  }

  /** Lets go of it now, and may be called twice. Bodies that have it keep it. */
  release(): void {
    this.handle.free();
    this.twin?.release();
  }
}
