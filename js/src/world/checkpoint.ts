import { refusal } from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import { begin, c, check, current, error, out, u32 } from "../engine/instance.js";
import { countAt } from "../engine/results.js";

/**
 * A past state of one world, from `save`. It shares all that has not changed with the world's other
 * checkpoints, and is freed by `release`, by garbage collection or with its world.
 */
export class Checkpoint {
  private readonly handle = new Handle("checkpoint");

  /** @internal */
  static of(value: unknown, name: string): Checkpoint {
    if (value instanceof Checkpoint) return value;
    throw refusal(name, "a checkpoint from a world's save()", value);
  }

  /** @internal */
  address(name: string): number {
    if (this.handle.address === 0) throw new RangeError(`${name} is a released checkpoint`);
    if (this.handle.instance !== current) throw new RangeError(`${name} is of another world`);
    return this.handle.address;
  }

  /** @internal */
  saveFrom(world: number): this {
    const { handle } = this;
    const instance = current;
    if (handle.instance !== instance) {
      handle.free();
      begin(instance);
    }
    u32[out >>> 2] = handle.address;
    check(c.plumb_world_save(world, out, error));
    if (handle.address === 0) handle.take(this);
    return this;
  }

  /** The world's tick when it was saved. */
  get tick(): number {
    begin(this.handle.instance);
    check(c.plumb_checkpoint_tick(this.address("this"), out, error));
    return countAt(out);
  }

  /** Frees it now, and may be called twice. It can still be given to `save`. */
  release(): void {
    this.handle.free();
  }
}
