import { PlumbPose } from "../engine/abi.js";
import { c, check, error, f32, out, u32 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";

/** The bodies that the last step or restore moved, in no promised order. */
export interface MovedBodies {
  readonly count: number;
  /** `count` ids. */
  readonly ids: Uint32Array;
  /** Seven numbers for each id: x, y and z of its position, and x, y, z and w of its rotation. */
  readonly poses: Float32Array;
}

const POSE = PlumbPose.sizeof / 4;

/**
 * @internal Views of the engine's memory would be emptied whenever any world made it grow, so this
 * copies them. Every view is kept for as long as it fits.
 */
export class MovedReader {
  private readonly moved = { count: 0, ids: new Uint32Array(), poses: new Float32Array() };
  private ids: Uint32Array = this.moved.ids;
  private poses: Float32Array = this.moved.poses;

  read(world: number): MovedBodies {
    check(c.plumb_world_moved_bodies(world, out + 4, out + 8, out, error));
    const count = wordAt(out);
    const ids = wordAt(out + 4);
    const poses = wordAt(out + 8);
    if (count !== this.moved.count) this.resize(count);
    if (
      this.ids.length !== count ||
      this.ids.byteOffset !== ids ||
      this.poses.byteOffset !== poses
    ) {
      this.ids = new Uint32Array(u32.buffer, ids, count);
      this.poses = new Float32Array(f32.buffer, poses, POSE * count);
    }
    if (count > 0) {
      this.moved.ids.set(this.ids);
      this.moved.poses.set(this.poses);
    }
    return this.moved;
  }

  private resize(count: number): void {
    const size = count * (4 + PlumbPose.sizeof);
    let { buffer } = this.moved.ids;
    if (buffer.byteLength < size) buffer = new ArrayBuffer(2 * size);
    this.moved.count = count;
    this.moved.ids = new Uint32Array(buffer, 0, count);
    this.moved.poses = new Float32Array(buffer, 4 * count, POSE * count);
  }
}
