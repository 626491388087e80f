// A runner's lifecycle, before, while and after its WebAssembly arrives.

import { refusal } from "../engine/arguments.js";
import { borrowSized, error, f64, out } from "../engine/instance.js";
import { load } from "../engine/load.js";
import { countAt, floatAt, wordAt } from "../engine/results.js";
import type { BodyId, NewVec3 } from "../values.js";
import { ALREADY_MADE } from "../world/base.js";
import { PhysicsWorld } from "../world/world.js";
import { PlumbRunnerInfo as Info } from "./abi.js";
import { Api } from "./api.js";
import { Hooks } from "./hooks.js";
import { isRunnerLoaded, Link, r } from "./link.js";
import { Mirror } from "./mirror.js";
import type { Entity } from "./objects.js";
import { BodyRegistry } from "./registry.js";
import type { RunnerSettings, ScriptApi } from "./scripts.js";
import { engineSettings, toTimeScale } from "./settings.js";
import { type Node, Tree } from "./tree.js";
import { StandIn } from "./without-engine.js";

declare const console: { warn(message: string): void; error(error: unknown): void };

const NO_PHYSICS = "this build ships without physics";
const NOT_LOADED = "backend WASM not loaded yet";

/** What an entry of the package supplies. */
export interface Host<O> {
  /** The bytes of the WebAssembly. A build without physics has none. */
  wasm?: (() => Promise<Uint8Array>) | undefined;
  create(): O;
  /** The centre and half extents of what is drawn, in the object's frame. */
  boundsOf?(object: O): [NewVec3, NewVec3] | undefined;
}

function toEntity<O extends Entity>(object: O, name: string): O {
  if (typeof object?.addEventListener === "function" && object.quaternion) return object;
  throw refusal(name, "an Object3D or a SceneObject", object);
}

export class Driver<O extends Entity> {
  readonly tree: Tree<O>;
  readonly hooks: Hooks<O> = new Hooks(this);
  readonly registry: BodyRegistry<O> = new BodyRegistry(this);
  /** Settles when the first load has ended. A failure is reported, not thrown. */
  arrival = Promise.resolve();
  /** There is one as soon as the WebAssembly is loaded and asked for. */
  mirror: Mirror<O> | undefined;
  isStarted = false;
  isDisposed = false;
  /** Whether a frame is running. */
  isBusy = false;
  private standIn: StandIn<O> = new StandIn(this);
  private scale = 1;
  private lent: PhysicsWorld | null = null;
  private needsPhysics = false;
  private hasWarned = false;
  private stepsSeen = 0;

  constructor(
    root: O,
    public settings: RunnerSettings<O>,
    readonly host: Host<O>,
  ) {
    this.tree = new Tree(toEntity(root, "root"), () => this.notice());
    this.scale = settings.timeScale ?? 1;
  }

  get wasm(): Host<O>["wasm"] {
    return this.settings.physics === false ? undefined : this.host.wasm;
  }

  report(failure: Error, object: O | null): void {
    if (this.settings.onError) this.settings.onError(failure, object);
    else console.error(failure);
  }

  nodeOf(object: O, name = "object"): Node<O> {
    if (this.isDisposed) throw new Error("this runner is destroyed");
    return this.tree.track(toEntity(object, name));
  }

  bodyOf(object: O): BodyId | null {
    return this.registry.get(object)?.body ?? null;
  }

  apiOf(node: Node<O>): ScriptApi<O> {
    node.api ??= new Api(this, node);
    return node.api;
  }

  /** Starts to load if the first object with physics has appeared. */
  notice(): void {
    if (this.mirror || this.needsPhysics || this.isDisposed) return;
    const { tree } = this;
    tree.settle();
    this.needsPhysics = tree.hasMetPhysics;
    if (!this.needsPhysics) return;
    if (this.isStarted) this.warn();
    this.arrival = this.arrive().catch((cause: unknown) => {
      this.report(cause instanceof Error ? cause : new Error(String(cause)), null);
    });
  }

  private warn(): void {
    if (!this.needsPhysics || this.hasWarned || (this.wasm && isRunnerLoaded())) return;
    this.hasWarned = true;
    console.warn(this.wasm ? NOT_LOADED : NO_PHYSICS);
  }

  /** Waits for the WebAssembly, if it is needed. A runner that has started then gets its world. */
  async arrive(): Promise<void> {
    if (!this.wasm || !this.needsPhysics) return;
    await load();
    if (this.isStarted) this.connect();
  }

  /** Turns to the WebAssembly, if it is there. */
  connect(): Mirror<O> | undefined {
    if (this.isDisposed) throw new Error("this runner is destroyed");
    if (this.mirror || !this.wasm || !isRunnerLoaded() || this.isBusy) return this.mirror;
    const link = new Link((call) => this.hooks.answer(call, mirror));
    const mirror = new Mirror(link, this.tree, (failure, object) => this.report(failure, object));
    this.configure(link);
    this.mirror = mirror;
    if (this.isStarted) this.build(mirror, true);
    return mirror;
  }

  /** For a call that has no meaning without the WebAssembly. */
  needEngine(call: string): Mirror<O> {
    this.refuseInsideHook(call);
    const mirror = this.connect();
    if (mirror) return mirror;
    throw new Error(`${call} needs a world: ${this.wasm ? NOT_LOADED : NO_PHYSICS}`);
  }

  configure(link: Link): void {
    const runner = link.enter();
    const settings = engineSettings.write(this.settings, "settings");
    link.check(r.plumb_runner_configure(runner, settings, error));
    link.check(r.plumb_runner_set_time_scale(runner, this.scale, error));
  }

  build(mirror: Mirror<O>, starts: boolean): void {
    this.isStarted &&= !starts;
    mirror.sendAll();
    mirror.link.run((runner) => {
      const status = (starts ? r.plumb_runner_start : r.plumb_runner_prewarm)(runner, error);
      this.isStarted ||= starts && status === 0;
      return status;
    });
    mirror.isAhead = false;
  }

  start(): void {
    if (this.isStarted) return;
    const mirror = this.connect();
    if (mirror) {
      this.build(mirror, true);
    } else {
      this.isStarted = true;
      this.warn();
    }
  }

  stop(): void {
    this.isStarted = false;
    this.standIn = new StandIn(this);
    this.mirror?.link.recall();
    if (this.mirror) this.mirror.life = {};
    this.lent = null;
    if (this.isDisposed || this.mirror?.link.isLost) return;
    this.mirror?.link.run((runner) => r.plumb_runner_stop(runner, error));
    this.mirror?.receive();
  }

  /** With no `dt`, a frame of exactly one tick. */
  frame(dt?: number): void {
    this.refuseInsideHook(dt === undefined ? "step" : "frame");
    const mirror = this.connect();
    if (!this.isStarted) return;
    this.isBusy = true;
    try {
      if (mirror) this.runFrame(mirror, dt);
      else this.standIn.frame(dt);
    } finally {
      this.isBusy = false;
    }
  }

  refuseInsideHook(call: string): void {
    if (this.isBusy) throw new Error(`${call} cannot be called from inside a hook`);
  }

  private runFrame(mirror: Mirror<O>, dt: number | undefined): void {
    mirror.send();
    this.hooks.announce(mirror.link);
    this.hooks.hasRun = false;
    this.hooks.frameDt = (dt ?? 0) * this.scale;
    try {
      mirror.link.run((runner) =>
        dt === undefined
          ? r.plumb_runner_step(runner, error)
          : r.plumb_runner_frame(runner, dt, error),
      );
    } finally {
      mirror.receive(!this.hooks.hasRun);
    }
    // The contact hooks are last, so no call from the engine follows what they wrote.
    if (this.hooks.hasRun) this.catchUp(mirror);
    mirror.isAhead = false;
    if (!mirror.hasDeparted) return;
    const steps = this.stepCount;
    if (steps !== this.stepsSeen) mirror.forgetDeparted();
    this.stepsSeen = steps;
  }

  /** Has the engine take in all that the game has changed. */
  catchUp(mirror: Mirror<O>): void {
    mirror.send();
    mirror.isAhead = false;
    mirror.link.run((runner) => r.plumb_runner_sync_collider_poses(runner, error));
    mirror.receive();
  }

  /** The mirror, once every object has the body that its components ask for. */
  withBodies(): Mirror<O> | undefined {
    const mirror = this.isDisposed ? undefined : this.connect();
    mirror?.sendChanges();
    if (mirror?.isAhead) this.catchUp(mirror);
    return mirror;
  }

  get world(): PhysicsWorld | null {
    const link = this.withBodies()?.link;
    if (!link || this.lent || (this.isBusy && !this.isStarted)) return this.lent;
    link.check(r.plumb_runner_world(link.enter(), out, error));
    if (wordAt(out) === 0) return null;
    const world = new PhysicsWorld(ALREADY_MADE);
    world.handle.disown();
    link.lent = world.handle;
    // This also keeps the runner, which owns the world, from being collected before it.
    world.destroy = () => {
      if (this.lent === world) this.stop();
    };
    this.lent = world;
    return world;
  }

  /** The address of a `PlumbRunnerInfo`, or 0. */
  private info(): number {
    const link = this.mirror?.link;
    if (!link || this.isDisposed) return 0;
    const runner = link.enter();
    const info = borrowSized(Info.sizeof);
    link.check(r.plumb_runner_info(runner, info, error));
    return info;
  }

  get alpha(): number {
    const info = this.info();
    return info === 0 ? this.standIn.alpha : floatAt(info + Info.alpha);
  }

  get tick(): number {
    const info = this.info();
    return this.standIn.tick + (info === 0 ? 0 : countAt(info + Info.tick));
  }

  get stepCount(): number {
    const info = this.info();
    return info === 0 ? 0 : countAt(info + Info.stepCount);
  }

  get timeScale(): number {
    const info = this.info();
    return info === 0 ? this.scale : f64[(info + Info.timeScale) >>> 3];
  }

  set timeScale(scale: number) {
    toTimeScale(scale);
    const link = this.mirror?.link;
    link?.check(r.plumb_runner_set_time_scale(link.enter(), scale, error));
    this.scale = scale;
  }
}
