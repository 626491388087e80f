import { PlumbPose } from "../engine/abi.js";
import { c, check, error, f32, f64, out, u32 } from "../engine/instance.js";
import { checkOptions } from "../engine/keys.js";
import { wordAt } from "../engine/results.js";
import { ORIGIN_KEYS, originOf } from "./origin.js";

/** The bodies that the last step or restore moved, in no promised order. */
export interface MovedBodies {
  readonly count: number;
  /** `count` ids. */
  readonly ids: Uint32Array;
  /**
   * Seven numbers for each id: x, y and z of its position, measured from the `origin`, and x, y, z
   * and w of its rotation.
   */
  readonly poses: Float32Array;
}

const POSE = 7;

/** @internal Its arrays are kept for as long as they fit. */
export class MovedReader {
  private readonly moved = { count: 0, ids: new Uint32Array(), poses: new Float32Array() };

  read(world: number, options: unknown): MovedBodies {
    checkOptions(options, ORIGIN_KEYS);
    const origin = originOf(options);
    check(c.plumb_world_moved_bodies(world, out + 4, out + 8, out, error));
    const count = wordAt(out);
    if (count !== this.moved.count) this.resize(count);
    const { ids, poses } = this.moved;
    // In locals, the loop need not fetch them again after each write.
    const words = u32;
    const floats = f32;
    const doubles = f64;
    const x = origin[0];
    const y = origin[1];
    const z = origin[2];
    const firstId = wordAt(out + 4) >>> 2;
    const firstPose = wordAt(out + 8);
    for (let index = 0, next = 0; index < count; ++index, next += POSE) {
      const pose = firstPose + index * PlumbPose.sizeof;
      const position = (pose + PlumbPose.position) >>> 3;
      const rotation = (pose + PlumbPose.rotation) >>> 2;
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

  private resize(count: number): void {
    const size = 4 * count * (1 + POSE);
    let { buffer } = this.moved.ids;
    if (buffer.byteLength < size) buffer = new ArrayBuffer(2 * size);
    this.moved.count = count;
    this.moved.ids = new Uint32Array(buffer, 0, count);
    this.moved.poses = new Float32Array(buffer, 4 * count, POSE * count);
  }
}
