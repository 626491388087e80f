// One moment of a game: the runner's checkpoint, and all that the runner leaves to its caller.

import type { PhysicsRunner, RunnerCheckpoint } from "plumb-physics/three";
import type { Object3D } from "three";
import type { Actor, Cast } from "./cast.ts";
import { Memory } from "./memory.ts";

/** Position, quaternion, scale and Euler angles. */
export type Transform = readonly number[];

export function transformOf({
  position: p,
  quaternion: q,
  scale: s,
  rotation: r,
}: Object3D): Transform {
  return [p.x, p.y, p.z, q.x, q.y, q.z, q.w, s.x, s.y, s.z, r.x, r.y, r.z];
}

/** Returns whether that changed it. */
export function setTransform(object: Object3D, transform: Transform): boolean {
  if (transformOf(object).every((value, at) => Object.is(value, transform[at]))) return false;
  object.position.fromArray(transform, 0);
  object.scale.fromArray(transform, 7);
  // Writing either form of the rotation rounds the other, so end with the one that was written.
  object.rotation.set(transform[10], transform[11], transform[12]);
  const isExact = object.quaternion
    .toArray()
    .every((part, at) => Object.is(part, transform[3 + at]));
  if (!isExact) object.quaternion.fromArray(transform, 3);
  return true;
}

interface SavedActor {
  parent: Object3D | null;
  /** Siblings are in this order. */
  rank: number;
  name: string;
  visible: boolean;
  transform: Transform;
  variables: unknown[][];
}

export class Checkpoint {
  private readonly runner: PhysicsRunner;
  private readonly cast: Cast;
  private readonly physics: RunnerCheckpoint;
  private readonly actors = new Map<Actor, SavedActor>();
  private readonly count: number;
  private readonly memory: Memory;

  /** `shared` is the state that belongs to no entity. Without it, there are no scripts. */
  constructor(runner: PhysicsRunner, cast: Cast, shared: readonly object[] | undefined) {
    this.runner = runner;
    this.cast = cast;
    this.physics = runner.save();
    this.count = cast.count;
    const objects = cast.present.map(({ object }) => object);
    this.memory = new Memory([...objects, ...(shared ?? [])], (object) => {
      const actor = cast.actorOf(object);
      if (!actor) return "isObject3D" in object ? [] : undefined;
      const { variables } = this.save(actor);
      return shared ? [...variables.flat(), actor.object.userData, ...actor.object.children] : [];
    });
  }

  restore(): void {
    const { actors, cast, runner } = this;
    const parentOf = (actor: Actor) => actors.get(actor)?.parent ?? null;
    const strays = [...new Set([...cast.present, ...actors.keys()])].filter(
      (actor) => actor.object.parent !== parentOf(actor),
    );
    for (const { object } of strays) object.removeFromParent();
    for (const actor of strays) parentOf(actor)?.add(actor.object);
    const rankOf = (object: Object3D) => actors.get(cast.actorOf(object) as Actor)?.rank ?? -1;
    for (const parent of new Set([...actors.keys()].map(parentOf))) {
      parent?.children.sort((a, b) => rankOf(a) - rankOf(b));
    }
    for (const [{ object, scripts }, { name, visible, transform, variables }] of actors) {
      Object.assign(object, { name, visible });
      if (setTransform(object, transform)) runner.moved(object);
      for (const [at, values] of variables.entries()) scripts[at].write(values);
    }
    this.memory.restore();
    cast.count = this.count;
    cast.invalidate();
    runner.restore(this.physics);
  }

  release(): void {
    this.physics.release();
  }

  private save(actor: Actor): SavedActor {
    const { parent, name, visible } = actor.object;
    const saved = {
      ...{ parent, name, visible },
      rank: this.actors.size,
      transform: transformOf(actor.object),
      variables: actor.scripts.map((script) => script.read()),
    };
    this.actors.set(actor, saved);
    return saved;
  }
}
