import { PlumbWorldInfo as Info } from "../engine/abi.js";
import { vec3 } from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import { begin, borrowSized, c, check, error, loaded, out } from "../engine/instance.js";
import { GAME_DEFAULTS, worldSettings } from "../engine/records.js";
import { asWritten, countAt, vec3At, wordAt } from "../engine/results.js";
import type { PhysicsOptions } from "../settings.js";
import type { Given, NewVec3, VectorLike } from "../values.js";

export interface WorldCounts {
  awakeBodies: number;
  /** Pairs of colliders that the last step solved. */
  contacts: number;
}

/** @internal Given to the constructor for a world that a call has just left in `out`. */
export const ALREADY_MADE: PhysicsOptions = {};

/**
 * A world's lifetime and settings. Each file of this folder adds one topic, up to `PhysicsWorld`.
 */
export class WorldBase {
  /** @internal */
  readonly handle = new Handle("world");

  /** The same as `createPhysics`. */
  constructor(options: Given<PhysicsOptions> = {}) {
    if (options !== ALREADY_MADE) {
      loaded("createPhysics");
      begin();
      const defaults = worldSettings.write(GAME_DEFAULTS, "defaults");
      check(c.plumb_world_create(worldSettings.write(options, "options", defaults), 0, out, error));
    }
    this.handle.take(this);
  }

  /**
   * @internal Begins a call, so it comes before any other argument. Returns the world's address.
   */
  enter(): number {
    begin(this.handle.instance);
    if (this.handle.address === 0) throw new Error("this physics world is destroyed");
    return this.handle.address;
  }

  private info(): number {
    const world = this.enter();
    const info = borrowSized(Info.sizeof);
    check(c.plumb_world_info(world, info, error));
    return info;
  }

  /** The count of steps so far. A restore or a load brings it back. */
  get tick(): number {
    return countAt(this.info() + Info.tick);
  }

  /** Steps in a second. */
  get tickRate(): number {
    return wordAt(this.info() + Info.tickRate);
  }

  /** Seconds in a step. */
  get dt(): number {
    return 1 / this.tickRate;
  }

  /** m/s². */
  get gravity(): NewVec3 {
    const [x, y, z] = vec3At(this.info() + Info.gravity);
    return [asWritten(x), asWritten(y), asWritten(z)];
  }

  /** Of every type, triggers and characters included. */
  get bodyCount(): number {
    return wordAt(this.info() + Info.bodyCount);
  }

  /** What a step has to work on. */
  counts(): WorldCounts {
    const info = this.info();
    return { awakeBodies: wordAt(info + Info.awakeBodies), contacts: wordAt(info + Info.contacts) };
  }

  /** A change wakes every dynamic body. */
  setGravity(gravity: VectorLike): void {
    check(c.plumb_world_set_gravity(this.enter(), vec3(gravity, "gravity"), error));
  }

  /**
   * Frees the world and its checkpoints now, and may be called twice. A world that is merely
   * dropped is freed when the garbage collector finds it.
   */
  destroy(): void {
    this.handle.free();
  }
}
