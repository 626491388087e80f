// The joints that scripts ask for by name, and those of spawned prefabs.

import type { JointDesc } from "plumb-physics";
import type { PhysicsRunner } from "plumb-physics/three";
import { type Object3D, Vector3 } from "three";
import {
  frameOf,
  holdOf,
  lineToName,
  linksOf,
  motionOf,
  turnOf,
  vectorOf,
} from "../scene/joints.ts";
import type { SceneEntity, SceneFile, SceneJoint } from "../scene/types.ts";
import type { Actor } from "./cast.ts";

const NO_MIRROR = new Vector3(1, 1, 1);

const byName = (actors: readonly Actor[]) =>
  new Map(actors.map(({ entity, object }) => [entity.name, object]));

export class Joints {
  private readonly runner: PhysicsRunner;
  /** For each entity, the named joints that hold it or one of its descendants. */
  private readonly named = new WeakMap<Object3D, Map<string, number>>();

  constructor(runner: PhysicsRunner) {
    this.runner = runner;
  }

  /** The runner has made these. Their ids count on from the highest that the file gives. */
  enrol({ joints = [] }: SceneFile, actors: readonly Actor[]): void {
    const objects = byName(actors);
    let last = joints.reduce((highest, { id = 0 }) => Math.max(highest, id), 0);
    for (const joint of joints) this.note(joint, joint.id ?? ++last, objects, null);
  }

  /** Makes the joints and ignored pairs of a prefab that has just been spawned as `actors`. */
  spawn(prefab: SceneEntity, actors: readonly Actor[]): void {
    const { joints = [], ignoredPairs = [] } = linksOf(prefab);
    if (joints.length + ignoredPairs.length === 0) return;
    const { runner } = this;
    runner.syncColliderPoses();
    const { world } = runner;
    if (!world) return;
    const objects = byName(actors);
    const bodyNamed = (name: string) => {
      for (let at = objects.get(name) ?? null; at && at !== runner.root; at = at.parent) {
        const body = runner.bodyOf(at);
        if (body !== null) return body;
      }
      throw new RangeError(`the prefab has no body named ${JSON.stringify(name)} to join`);
    };
    const shift = actors[0].object.position.clone().sub(vectorOf(prefab.position));
    for (const joint of joints) {
      const { name: _, at, ...options } = joint;
      const [a, b] = (["A", "B"] as const).map((end) => {
        const name = end === "A" ? joint.a : joint.b;
        const [body, frame] = [bodyNamed(name), frameOf(lineToName([prefab], name))];
        const { point, rotation } = holdOf(joint, end, frame);
        const back = turnOf(world.rotation(body)).invert();
        const anchor = point
          .add(shift)
          .sub(vectorOf(world.position(body)))
          .applyQuaternion(back);
        return {
          body,
          mirror: frame.mirror,
          anchor: anchor.toArray(),
          frame: back.multiply(rotation).toArray(),
        };
      });
      const { axis, angularVelocity, rotation } = motionOf(joint, at ? NO_MIRROR : a.mirror);
      const spin = { angularVelocity: angularVelocity?.toArray(), rotation: rotation?.toArray() };
      const id = world.addJoint({
        ...options,
        ...{ a: a.body, anchorA: a.anchor, frameA: a.frame },
        ...{ b: b.body, anchorB: b.anchor, frameB: b.frame },
        axis: axis.toArray(),
        motor: joint.motor ? { ...joint.motor, ...spin } : undefined,
        id: undefined,
      } as JointDesc);
      this.note(joint, id, objects, runner.root);
    }
    for (const [a, b] of ignoredPairs) world.setPairIgnored(bodyNamed(a), bodyNamed(b), true);
  }

  /** Of several with one name, as copies have, the nearest in the hierarchy. */
  find(name: string, from: Object3D): number {
    for (let at: Object3D | null = from; at; at = at.parent) {
      const id = this.named.get(at)?.get(name);
      if (id !== undefined) return id;
    }
    const id = this.named.get(this.runner.root)?.get(name); // The asker has been removed.
    if (id === undefined) throw new RangeError(`no joint is named ${JSON.stringify(name)}`);
    return id;
  }

  /** A rewind takes a spawned joint away, so it is noted only below the root, which is `end`. */
  private note(
    { name, a, b }: SceneJoint,
    id: number,
    objects: ReturnType<typeof byName>,
    end: Object3D | null,
  ) {
    if (name === undefined) return;
    for (const held of [objects.get(a), objects.get(b)]) {
      for (let at = held ?? null; at && at !== end; at = at.parent) {
        this.named.set(at, (this.named.get(at) ?? new Map()).set(name, id));
      }
    }
  }
}
