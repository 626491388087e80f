// The entry `plumb-physics/three` under the export condition "plumb-no-physics".

import { Group, type InstancedMesh, type LineSegments, Object3D } from "three";
import { toBoolean, toFields } from "../engine/arguments.js";
import type { Components } from "../scene/components.js";
import { Runner, type RunnerCheckpoint, type SceneSource } from "../scene/runner.js";
import type { RunnerSettings } from "../scene/scripts.js";
import type { Given } from "../values.js";
import { turn } from "./angles.js";
import { boundsOf } from "./colliders.js";
import { Instances } from "./instances.js";
import { matrixReader } from "./matrices.js";
import { Overlay } from "./overlay.js";
import { gatherSkeleton } from "./skeleton.js";

export * from "../scene/common.js";
export { parseScene, sceneText } from "../scene/no-physics.js";
export { type ColliderKind, colliderFromObject } from "./colliders.js";

export async function initRunner(): Promise<void> {}

export interface ThreeSettings extends RunnerSettings<Object3D> {
  /** What `runner.debug` is at first. Default false. */
  debug?: boolean | undefined;
}

function withoutDebug(settings: ThreeSettings): RunnerSettings<Object3D> {
  const { debug: _, ...others } = toFields(settings, "settings");
  return others;
}

/** Simulates the objects under `root`. They may come, go and change at any time. */
export class PhysicsRunner extends Runner<Object3D> {
  /** @internal */
  static wasm: (() => Promise<Uint8Array>) | undefined;
  /** @internal */
  private readonly instanced = new WeakMap<InstancedMesh, Instances>();
  /** @internal */
  private readonly watchedMeshes = new Set<WeakRef<Instances>>();
  /** @internal */
  private overlay: Overlay | undefined;

  constructor(root: Object3D, settings: ThreeSettings = {}) {
    super(root, withoutDebug(settings), {
      wasm: new.target.wasm,
      create: () => new Object3D(),
      boundsOf,
    });
    this.driver.tree.turn = turn;
    this.driver.tree.readMatrix = matrixReader();
    this.driver.tree.beforeScan = () => {
      for (const reference of this.watchedMeshes) {
        const instances = reference.deref();
        if (instances) instances.read();
        else this.watchedMeshes.delete(reference);
      }
    };
    if (settings.debug !== undefined) this.debug = settings.debug;
  }

  /**
   * A runner whose root holds a scene file's entities, with nothing to draw. `settings` win over
   * the file's. It rejects with what `plumb run` would say, and messages call the file `name`.
   */
  static load(
    source: SceneSource,
    { name, ...settings }: ThreeSettings & { name?: string | undefined } = {},
  ): Promise<PhysicsRunner> {
    return new this(new Group(), settings).read(source, name);
  }

  override set(object: Object3D, components: Given<Components>): void {
    super.set(object, components);
    if (components.ragdoll) gatherSkeleton(object);
  }

  /**
   * The object that stands for one instance, always the same: give it components and scripts. It
   * and the instance's matrix follow each other. At or beyond `mesh.count`, it has left the root.
   */
  instance(mesh: InstancedMesh, index: number): Object3D {
    return this.instancesOf(mesh).at(index);
  }

  /** @internal */
  private instancesOf(mesh: InstancedMesh): Instances {
    let instances = this.instanced.get(mesh);
    if (!instances) {
      instances = new Instances(mesh);
      this.instanced.set(mesh, instances);
      this.watchedMeshes.add(new WeakRef(instances));
    }
    return instances;
  }

  /** Gives each of the mesh's `count` instances these components, and so a body of its own. */
  setInstances(mesh: InstancedMesh, components: Given<Components>): void {
    const instances = this.instancesOf(mesh);
    for (let index = 0; index < mesh.count; ++index) this.set(instances.at(index), components);
  }

  /** Whether `debugOverlay` is under the root, and drawn anew by each frame. */
  get debug(): boolean {
    return this.overlay?.lines.parent === this.root;
  }

  set debug(on: boolean) {
    if (toBoolean(on, "debug")) this.root.add(this.debugOverlay);
    else this.overlay?.lines.removeFromParent();
    this.redraw();
  }

  /** Always the same one. It is in world space, and is redrawn while it has any parent. */
  get debugOverlay(): LineSegments {
    this.overlay ??= new Overlay();
    return this.overlay.lines;
  }

  /** @internal */
  private redraw(): void {
    const { overlay } = this;
    if (overlay?.lines.parent) overlay.draw(this.debugLines({ origin: overlay.origin }));
  }

  override start(): Promise<void> {
    const arrival = super.start();
    this.redraw();
    return arrival;
  }

  override frame(dt: number): void {
    super.frame(dt);
    this.redraw();
  }

  override step(): void {
    super.step();
    this.redraw();
  }

  override restore(checkpoint: RunnerCheckpoint): void {
    super.restore(checkpoint);
    this.redraw();
  }

  override stop(): void {
    super.stop();
    this.redraw();
  }

  override destroy(): void {
    super.destroy();
    this.overlay?.dispose();
  }
}
