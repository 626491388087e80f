// Starts the entities' scripts, calls their hooks, and says where they go wrong.

import type { PhysicsRunner, Script, VectorLike } from "plumb-physics/three";
import type { Object3D } from "three";
import { scriptsOf } from "../scene/data.ts";
import type { SceneFile } from "../scene/types.ts";
import type { Actor, ActorScript, Cast } from "./cast.ts";
import { type Compiled, compile, type Hook } from "./compile.ts";
import { InputFeed, scriptInput } from "./input.ts";
import { Joints } from "./joints.ts";
import { SourceError } from "./loops.ts";
import { keptOpaque } from "./memory.ts";
import type { Reporter } from "./reporter.ts";
import { type SharedState, scriptGame, seededMath } from "./script-globals.ts";
import { scriptTimers } from "./timers.ts";

export class Scripts {
  readonly input = new InputFeed();
  readonly shared: SharedState = { text: "", state: {}, seed: 1 };
  private readonly scene: SceneFile;
  private readonly runner: PhysicsRunner;
  private readonly cast: Cast;
  private readonly reporter: Reporter;
  private readonly joints: Joints;
  private readonly globals: Record<"game" | "input" | "Math", object>;
  private readonly compiled = new Map<string, Compiled>();
  private readonly running = new AbortController();

  constructor(scene: SceneFile, runner: PhysicsRunner, cast: Cast, reporter: Reporter) {
    this.scene = scene;
    this.runner = runner;
    this.cast = cast;
    this.reporter = reporter;
    this.joints = new Joints(runner);
    this.joints.enrol(scene, cast.present);
    const { shared } = this;
    const spawn = (prefab: string, position?: VectorLike) => this.spawn(prefab, position);
    this.globals = {
      game: scriptGame({ scene, runner, cast, shared, spawn }),
      input: keptOpaque(scriptInput(this.input, scene.settings?.["2d"] === true)),
      Math: seededMath(shared),
    };
  }

  /** Runs the top level of every script in the scene. */
  start(): void {
    this.runner.addScript(this.cast.root, {
      onFixedUpdate: (_, dt) => this.input.duringTick(() => this.callAll("onFixedUpdate", dt)),
      onUpdate: (_, dt) => this.callAll("onUpdate", dt),
    });
    const { signal } = this.running;
    globalThis.addEventListener?.("unhandledrejection", (event) => this.claim(event), { signal });
    for (const actor of this.cast.present) this.startActor(actor);
  }

  stop(): void {
    this.running.abort();
  }

  /** A promise that nobody awaits. Its stack names the script, though not which entity's copy. */
  private claim(event: PromiseRejectionEvent): void {
    const { reason } = event;
    for (const actor of this.cast.scripted) {
      const script = actor.scripts.find(({ compiled }) => compiled.lineOf(reason) !== undefined);
      if (!script) continue;
      event.preventDefault();
      this.reporter.threw(actor, reason, script.index, script.compiled.lineOf(reason));
      return;
    }
    this.reporter.rejected(reason);
  }

  private spawn(prefab: string, position?: VectorLike): Object3D {
    const object = this.runner.spawn(prefab, position);
    const entity = this.scene.prefabs?.[prefab] ?? {};
    object.name ||= prefab;
    const actors = this.cast.enrol(object, entity, { prefab, path: [] });
    this.joints.spawn(entity, actors);
    for (const actor of actors) this.startActor(actor);
    return object;
  }

  private startActor(actor: Actor): void {
    const sources = scriptsOf(actor.entity);
    if (sources.length === 0) return;
    const self = actor.object;
    const api = keptOpaque(this.runner.api(self));
    const joint = (name: string) => this.joints.find(String(name), self);
    // Sealed, so that a value meant for `game.state` is not lost to a rewind in silence.
    const game = keptOpaque(
      Object.seal(Object.create(this.globals.game, { joint: { value: joint } })),
    );
    const globals = { ...this.globals, game, self, api, console: this.reporter.consoleOf(actor) };
    this.runner.addScript(self, this.contactHooks(actor));
    for (const [index, source] of sources.entries()) {
      let compiled = this.compiled.get(source);
      const timers = scriptTimers(
        (callback, values) => compiled && this.enter(actor, { index, compiled }, callback, values),
        this.running.signal,
      );
      const given = { ...globals, ...timers };
      try {
        compiled ??= compile(source, Object.keys(given));
        this.compiled.set(source, compiled);
        actor.scripts.push({ ...compiled.start(given), index, compiled });
      } catch (thrown) {
        const line = thrown instanceof SourceError ? thrown.line : compiled?.lineOf(thrown);
        this.reporter.threw(actor, thrown, index, line);
      }
    }
    this.cast.invalidate();
  }

  private contactHooks(actor: Actor): Script<Object3D> {
    const hook =
      (name: Hook) =>
      (_: unknown, ...values: unknown[]) =>
        this.call(actor, name, ...values);
    return {
      onCollisionEnter: hook("onCollisionEnter"),
      onCollisionExit: hook("onCollisionExit"),
      onTriggerEnter: hook("onTriggerEnter"),
      onTriggerExit: hook("onTriggerExit"),
    };
  }

  private callAll(hook: Hook, dt: number): void {
    for (const actor of this.cast.scripted) this.call(actor, hook, dt);
  }

  private call(actor: Actor, hook: Hook, ...values: unknown[]): void {
    for (const script of actor.scripts) {
      const listener = script.hooks[hook];
      if (!listener || !this.cast.has(actor.object)) continue;
      this.enter(actor, script, listener, [this.runner.api(actor.object), ...values]);
    }
  }

  private enter(
    actor: Actor,
    { index, compiled }: Pick<ActorScript, "index" | "compiled">,
    callback: (...values: unknown[]) => unknown,
    values: unknown[],
  ): void {
    if (compiled.guard.fault) return;
    compiled.guard.reset();
    const fail = (thrown: unknown) =>
      this.reporter.threw(actor, thrown, index, compiled.lineOf(thrown));
    try {
      const result = callback(...values);
      if (result instanceof Promise) result.catch(fail);
      else if (compiled.guard.fault) fail(compiled.guard.fault); // The script may have caught it.
    } catch (thrown) {
      fail(thrown);
    }
  }
}
