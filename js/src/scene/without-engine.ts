// The little that must run while there is no WebAssembly: the clock, and a move that nothing stops.

import type { NewVec3, Vec3 } from "../values.js";
import type { Entity } from "./objects.js";

/** In ticks. Without it, frames of exactly one tick would round to none and then two. */
const SLACK = 1e-6;

export class StandInClock {
  alpha = 0;
  tick = 0;

  /** Returns the ticks that are due. */
  advance(dt: number, rate: number): number {
    const clock = this.alpha + dt * rate;
    const due = Math.floor(clock + SLACK);
    this.alpha = Math.max(clock - due, 0);
    return due;
  }
}

/** A displacement in world space, in the frame of `object`. */
function within(object: Entity | null, displacement: Vec3): Vec3 {
  if (!object) return displacement;
  const [vx, vy, vz] = within(object.parent, displacement);
  const { x, y, z, w } = object.quaternion;
  const twice = 2 / (x * x + y * y + z * z + w * w);
  const [tx, ty, tz] = [z * vy - y * vz, x * vz - z * vx, y * vx - x * vy].map((t) => twice * t);
  return [
    (vx + w * tx + z * ty - y * tz) / object.scale.x,
    (vy + w * ty + x * tz - z * tx) / object.scale.y,
    (vz + w * tz + y * tx - x * ty) / object.scale.z,
  ];
}

export function moveFreely(object: Entity, displacement: NewVec3): void {
  const [x, y, z] = within(object.parent, displacement);
  object.position.x += x;
  object.position.y += y;
  object.position.z += z;
  if (object.matrixAutoUpdate === false) object.updateMatrix?.();
}
