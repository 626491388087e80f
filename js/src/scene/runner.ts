import {
  refusal,
  toAnyId,
  toFields,
  toFinite,
  toFunction,
  toIndexIn,
  toVector,
} from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import { error, out } from "../engine/instance.js";
import { toKnownFields } from "../engine/keys.js";
import { load } from "../engine/load.js";
import { wordAt } from "../engine/results.js";
import type { BodyId, Given } from "../values.js";
import type { PhysicsWorld } from "../world/world.js";
import { COMPONENT_KEYS, type Components } from "./components.js";
import { type RunnerLines, readLines } from "./debug-lines.js";
import { Driver, type Host } from "./driver.js";
import { buildEntity, buildScene, type Members, readScene, readSceneUnchecked } from "./file.js";
import { toQueryOptions, withLayerNames } from "./forms.js";
import { HOOKS, PHASES } from "./hooks.js";
import { r } from "./link.js";
import type { Entity } from "./objects.js";
import { pack } from "./packed.js";
import type { BodyRegistry } from "./registry.js";
import { SavedMirror } from "./saved-mirror.js";
import type {
  ObjectHit,
  ObjectQueryOptions,
  Phase,
  RunnerSettings,
  Script,
  ScriptApi,
  System,
  VectorLike,
} from "./scripts.js";
import { checkedSettings } from "./settings.js";

/** A scene file's text or bytes, or what `JSON.parse` would make of it. */
export type SceneSource = string | ArrayBuffer | ArrayBufferView | object;

/** A past state of one runner and its world. It is freed by `release` or by garbage collection. */
export class RunnerCheckpoint {
  /** @internal */
  readonly handle = new Handle("runner_checkpoint");
  /** @internal */
  objects: unknown;

  release(): void {
    this.handle.free();
  }
}

/** A second call does nothing, or it would remove another use of the same script or system. */
function remover(remove: () => void): () => void {
  let isRemoved = false;
  return () => {
    if (!isRemoved) remove();
    isRemoved = true;
  };
}

function without<Item>(items: readonly Item[], item: Item): Item[] {
  const found = items.indexOf(item);
  return items.filter((_, index) => index !== found);
}

/** What the runners of `plumb-physics/scene` and `plumb-physics/three` share. */
export abstract class Runner<O extends Entity> {
  /** @internal */
  readonly driver: Driver<O>;
  readonly registry: BodyRegistry<O>;
  /** @internal */
  private prefabs: Members = new Map();
  /** @internal */
  private readonly lines = { count: 0, positions: new Float32Array(), colors: new Float32Array() };

  /** @internal */
  constructor(root: O, settings: RunnerSettings<O>, host: Host<O>) {
    this.driver = new Driver(root, checkedSettings(settings), host);
    this.registry = this.driver.registry;
  }

  /** @internal Fills a new runner from a scene file. */
  async read(source: SceneSource, name = "scene"): Promise<this> {
    const { driver } = this;
    if (driver.wasm) await load();
    const link = driver.connect()?.link;
    const packed = link ? readScene(link, source, String(name)) : readSceneUnchecked(source);
    const scene = packed.members();
    const settings = scene.get("settings")?.unpack() ?? {};
    driver.settings = { ...checkedSettings(settings), ...driver.settings };
    if (link) driver.configure(link);
    this.timeScale = driver.settings.timeScale ?? 1;
    this.prefabs = scene.get("prefabs")?.members() ?? this.prefabs;
    buildScene(driver, scene);
    return this;
  }

  get root(): O {
    return this.driver.tree.root.object;
  }

  /**
   * Copies components onto an object, which has physics while it is under the root. If the engine
   * refuses one, `onError` is told and the object has no body until you fix it.
   */
  set(object: O, components: Given<Components>): void {
    const fields = toKnownFields(components, "components", COMPONENT_KEYS);
    const copies = Object.entries(fields).map(
      ([key, value]) =>
        [
          key,
          value === null || value === undefined ? undefined : pack(withLayerNames(value)),
        ] as const,
    );
    const node = this.driver.nodeOf(object);
    Object.assign(node.components, Object.fromEntries(copies));
    this.driver.tree.touch(node);
    this.driver.notice();
  }

  /** An object may have many. Returns what removes it. */
  addScript(object: O, script: Script<O>): () => void {
    const fields = toFields(script, "script");
    for (const hook of HOOKS) if (fields[hook] !== undefined) toFunction(fields[hook], hook);
    const { tree, hooks } = this.driver;
    const node = this.driver.nodeOf(object);
    const replace = (scripts: readonly Script<O>[]) => {
      node.scripts = scripts;
      tree.touch(node);
    };
    node.turn ||= ++hooks.turns;
    replace([...node.scripts, script]);
    return remover(() => replace(without(node.scripts, script)));
  }

  /** Returns what removes it. */
  addSystem(phase: Phase, system: System<O>): () => void {
    const index = toIndexIn(phase, "phase", PHASES);
    const { systems } = this.driver.hooks;
    systems[index] = [...systems[index], toFunction(system, "system")];
    return remover(() => {
      systems[index] = without(systems[index], system);
    });
  }

  /** Adds a copy of one of the scene file's prefabs. `position` is relative to the parent. */
  spawn(prefab: string, position?: VectorLike, parent: O = this.root): O {
    const keys = this.prefabs.get(prefab)?.members();
    if (!keys) {
      const names = Array.from(this.prefabs.keys(), (name) => JSON.stringify(name));
      throw refusal("prefab", `one of the scene's (${names.join(", ") || "it has none"})`, prefab);
    }
    if (position) keys.set("position", pack(toVector(position, "position")));
    const below = this.driver.nodeOf(parent, "parent").object;
    const object = buildEntity(this.driver, keys, below);
    this.driver.notice();
    return object;
  }

  /** Waits for the WebAssembly, if any object needs it, and makes the world and its bodies. */
  async prewarm(): Promise<void> {
    if (!this.driver.connect()) await this.driver.arrive();
    const mirror = this.driver.isDisposed ? undefined : this.driver.connect();
    if (mirror) this.driver.build(mirror, false);
  }

  /**
   * Acts at once, and is harmless if started. Without the WebAssembly yet, scripts run and the world
   * follows. The result says when, and may be ignored: it never rejects.
   */
  start(): Promise<void> {
    this.driver.start();
    return this.driver.arrival;
  }

  /** Runs `dt` seconds: the ticks that are due, physics and the hooks. Before `start`, nothing. */
  frame(dt: number): void {
    this.driver.frame(toFinite(dt, "dt"));
  }

  /** A frame of exactly one tick and one step, whatever the clock and `timeScale`. */
  step(): void {
    this.driver.frame();
  }

  /** Frees the world. Components and scripts stay, for another `start`. */
  stop(): void {
    this.driver.stop();
  }

  /** Stops for good, and lets go of the objects. It may be called twice. */
  destroy(): void {
    this.driver.refuseInsideHook("destroy");
    this.stop();
    this.driver.isDisposed = true;
    this.driver.tree.release();
    this.driver.mirror?.link.handle.free();
  }

  get isStarted(): boolean {
    return this.driver.isStarted;
  }

  /** Multiplies each frame's `dt`. 0 pauses. */
  get timeScale(): number {
    return this.driver.timeScale;
  }

  set timeScale(scale: number) {
    this.driver.timeScale = scale;
  }

  /** How far the clock is from the last fixed tick to the next, from 0 to 1. */
  get alpha(): number {
    return this.driver.alpha;
  }

  /** Fixed ticks since `start`. */
  get tick(): number {
    return this.driver.tick;
  }

  /** Physics steps since `start`. */
  get stepCount(): number {
    return this.driver.stepCount;
  }

  /** Says that the transform of a static object was written. */
  moved(object: O): void {
    this.driver.tree.beforeScan?.();
    this.driver.tree.touch(this.driver.nodeOf(object));
  }

  /** Takes in every change now, and re-poses the fixed colliders that moved. A frame ends so. */
  syncColliderPoses(): void {
    const mirror = this.driver.connect();
    if (mirror) this.driver.catchUp(mirror);
  }

  /** What the object's hooks are given. It works between frames too. */
  api(object: O): ScriptApi<O> {
    return this.driver.apiOf(this.driver.nodeOf(object));
  }

  /** The nearest hit with its object, or `null`. */
  raycast(
    origin: VectorLike,
    direction: VectorLike,
    maxDistance = Infinity,
    options?: ObjectQueryOptions<O>,
  ): ObjectHit<O> | null {
    const ray = [toVector(origin, "origin"), toVector(direction, "direction")] as const;
    const filter = toQueryOptions(options, (object) => this.bodyOf(object));
    const hit = this.world?.raycast(...ray, maxDistance, filter);
    return hit ? { ...hit, object: this.objectOf(hit.body) } : null;
  }

  /** For whatever components do not express. Null until `prewarm` or `start` has made it. */
  get world(): PhysicsWorld | null {
    return this.driver.world;
  }

  /** The body that the object has, or that its collider joined. */
  bodyOf(object: O): BodyId | null {
    return this.driver.bodyOf(object);
  }

  /** The object that follows the body. */
  objectOf(body: BodyId): O | null {
    const id = toAnyId(body, "body");
    const mirror = this.driver.withBodies();
    mirror?.link.check(r.plumb_registry_entity_of(mirror.link.enter(), id, out, error));
    return mirror?.objectOf(wordAt(out)) ?? null;
  }

  /** The world, the clock, inputs, ragdolls, and the objects' bodies and transforms. */
  save(): RunnerCheckpoint {
    const mirror = this.driver.needEngine("save");
    mirror.send();
    mirror.link.run((runner) => r.plumb_runner_save(runner, out, error));
    const checkpoint = new RunnerCheckpoint();
    checkpoint.handle.take(checkpoint);
    checkpoint.objects = new SavedMirror(mirror);
    return checkpoint;
  }

  /** Any number of times, until `stop`. Which objects are under the root is yours to roll back. */
  restore(checkpoint: RunnerCheckpoint): void {
    if (!(checkpoint instanceof RunnerCheckpoint)) {
      throw refusal("checkpoint", "a checkpoint from a runner's save()", checkpoint);
    }
    if (checkpoint.handle.address === 0) throw new RangeError("checkpoint is released");
    const mirror = this.driver.needEngine("restore");
    const objects = checkpoint.objects as SavedMirror<O>;
    objects.revive(mirror);
    mirror.send();
    mirror.link.run((runner) => r.plumb_runner_restore(runner, checkpoint.handle.address, error));
    objects.restore(mirror);
    mirror.receive();
  }

  /**
   * Moving bodies in yellow, triggers in cyan, blockers in green, and what scripts have drawn. The
   * result is the runner's, and good until the next call. Its floats are measured from `origin`.
   */
  debugLines({ origin = [0, 0, 0] }: { origin?: VectorLike | undefined } = {}): RunnerLines {
    const from = toVector(origin, "origin");
    return readLines(this.driver.withBodies()?.link, this.lines, from);
  }
}
