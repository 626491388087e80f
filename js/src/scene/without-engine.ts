// The little that must run while there is no WebAssembly: the clock, and a move that nothing stops.

import type { NewVec3, Vec3 } from "../values.js";
import { R } from "./abi.js";
import type { Hooks } from "./hooks.js";
import type { Entity } from "./objects.js";
import type { RunnerSettings } from "./scripts.js";
import { byTurn, type Node, type Tree } from "./tree.js";

/** In ticks. Without it, frames of exactly one tick would round to none and then two. */
const SLACK = 1e-6;

/** What the clock needs of the runner's driver. */
interface ClockDriver<O extends Entity> {
  readonly tree: Tree<O>;
  readonly hooks: Hooks<O>;
  readonly settings: RunnerSettings<O>;
  readonly timeScale: number;
}

export class StandIn<O extends Entity> {
  alpha = 0;
  tick = 0;
  private scripted: Node<O>[] = [];
  private edition = -1;

  constructor(private readonly driver: ClockDriver<O>) {}

  /** With no `elapsed`, a frame of exactly one tick. */
  frame(elapsed: number | undefined): void {
    const { driver } = this;
    const { fixedRate = 60, maxStepsPerFrame = 5 } = driver.settings;
    const isForced = elapsed === undefined;
    const dt = isForced ? 1 / fixedRate : Math.max(elapsed, 0) * driver.timeScale;
    const due = isForced ? 1 : Math.min(this.advance(dt * fixedRate), maxStepsPerFrame);
    for (let done = 0; done < due && (isForced || driver.timeScale > 0); ++done) {
      ++this.tick;
      this.callAll(R.HOOK_FIXED_UPDATE, 1 / fixedRate);
    }
    this.callAll(R.HOOK_UPDATE, dt);
  }

  /** Returns the whole ticks that are due. */
  private advance(ticks: number): number {
    const clock = this.alpha + ticks;
    const due = Math.floor(clock + SLACK);
    this.alpha = Math.max(clock - due, 0);
    return due;
  }

  private callAll(hook: R, dt: number): void {
    const { tree, hooks } = this.driver;
    tree.settle();
    if (this.edition !== tree.edition) {
      this.edition = tree.edition;
      // With no engine to send them to, all that are inside count as changed.
      this.scripted = [...tree.changed].filter((node) => node.scripts.length > 0).sort(byTurn);
    }
    for (const node of this.scripted) hooks.callScripts(node, hook, dt);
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
