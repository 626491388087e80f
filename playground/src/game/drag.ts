// The pointer pulls a dynamic body by the point that it took hold of.

import type { PhysicsRunner } from "plumb-physics/three";
import { Plane, Quaternion, type Ray, Vector3 } from "three";
import type { Vec3 } from "../scene/types.ts";

type World = NonNullable<PhysicsRunner["world"]>;

/** Plain values, so that the timeline can apply it again. */
export interface Pull {
  body: number;
  /** In the body's frame. */
  anchor: Vec3;
  target: Vec3;
}

/** 1/s: the speed that is asked for, for each metre still to go. */
const EAGERNESS = 14;
const TOP_SPEED = 25;
/** The share of the missing velocity that one step makes up. More would shake a rod by its end. */
const GAIN = 0.25;
const SPIN_DAMPING = 8;

function turnOf(world: World, body: number): Quaternion {
  return new Quaternion(...world.rotation(body));
}

export function applyPull(world: World, { body, anchor, target }: Pull, dt: number): void {
  if (!world.has(body) || world.bodyType(body) !== "dynamic" || dt === 0) return;
  const point = new Vector3(...anchor).applyQuaternion(turnOf(world, body));
  point.add(new Vector3(...world.position(body)));
  const spin = new Vector3(...world.angularVelocity(body)).divideScalar(1 + SPIN_DAMPING * dt);
  const arm = point.clone().sub(new Vector3(...world.centerOfMass(body)));
  const velocity = spin
    .clone()
    .cross(arm)
    .add(new Vector3(...world.velocity(body)));
  const wanted = new Vector3(...target).sub(point).multiplyScalar(EAGERNESS);
  const impulse = wanted.clampLength(0, TOP_SPEED).sub(velocity);
  impulse.multiplyScalar(GAIN * Math.min(60 * dt, 1) * world.mass(body));
  world.setAngularVelocity(body, spin.toArray());
  world.applyImpulse(body, impulse.toArray(), point.toArray());
}

export class Drag {
  pull: Pull | undefined;
  private readonly plane = new Plane();

  grab(world: World, { origin, direction }: Ray, is2d: boolean): boolean {
    const hit = world.raycast(origin.toArray(), direction.toArray(), Infinity);
    this.pull = undefined;
    if (!hit || world.bodyType(hit.body) !== "dynamic") return false;
    const { body, point: target } = hit;
    const anchor = new Vector3(...target).sub(new Vector3(...world.position(body)));
    anchor.applyQuaternion(turnOf(world, body).invert());
    const facing = is2d ? new Vector3(0, 0, 1) : direction;
    this.plane.setFromNormalAndCoplanarPoint(facing, new Vector3(...target));
    this.pull = { body, anchor: anchor.toArray(), target };
    return true;
  }

  moveTo(ray: Ray): void {
    const target = ray.intersectPlane(this.plane, new Vector3())?.toArray();
    if (this.pull && target) this.pull = { ...this.pull, target };
  }
}
