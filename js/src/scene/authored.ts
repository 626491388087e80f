// What the game last wrote to a rotation. Blending for the eye overwrites it, and the engine gives
// it back as floats, from which three.js would make other Euler angles: `rotation.y += turn` would
// stall at a quarter turn, and sums would round as the frame rate has it. So it returns exactly.

import type { Entity } from "./objects.js";

export class Authored {
  private readonly quaternion = [NaN, NaN, NaN, NaN];
  private readonly angles: [number, number, number] = [NaN, NaN, NaN];

  copy(): Authored {
    const copy = new Authored();
    Object.assign(copy.quaternion, this.quaternion);
    Object.assign(copy.angles, this.angles);
    return copy;
  }

  noteRotation({ quaternion, rotation }: Entity): void {
    this.quaternion[0] = quaternion.x;
    this.quaternion[1] = quaternion.y;
    this.quaternion[2] = quaternion.z;
    this.quaternion[3] = quaternion.w;
    if (!rotation) return;
    this.angles[0] = rotation.x;
    this.angles[1] = rotation.y;
    this.angles[2] = rotation.z;
  }

  /** After physics has written the quaternion. */
  recallRotation({ quaternion, rotation }: Entity): void {
    const { quaternion: own, angles } = this;
    if (quaternion.x !== Math.fround(own[0]) || quaternion.y !== Math.fround(own[1])) return;
    if (quaternion.z !== Math.fround(own[2]) || quaternion.w !== Math.fround(own[3])) return;
    quaternion.fromArray(own);
    if (!rotation) return;
    if (rotation.x !== angles[0] || rotation.y !== angles[1] || rotation.z !== angles[2]) {
      rotation.fromArray(angles);
    }
  }
}
