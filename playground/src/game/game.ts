// A scene in play. With the fixed clock every tick is a frame of its own to the runner, so that
// contact hooks and `onUpdate` too give the same bits at any frame rate.

import { PhysicsRunner } from "plumb-physics/three";
import { Group, type Object3D, type Ray } from "three";
import type { Looks } from "../scene/looks.ts";
import type { EntityPath, SceneFile, SceneSettings } from "../scene/types.ts";
import { transformOf } from "./checkpoint.ts";
import { Controls, NOTHING_HELD } from "./controls.ts";
import { Drag } from "./drag.ts";
import { History } from "./history.ts";
import { Picture } from "./picture.ts";
import { Reporter } from "./reporter.ts";
import { type Frame, Simulation } from "./simulation.ts";
import type { Figures, GameOptions, Timeline } from "./types.ts";

/** Seconds. Without it, frames of exactly one tick would round to none and then two. */
const SLACK = 1e-8;
/** The weight of the latest step in the mean of their times. */
const RECENCY = 0.1;

export class Game {
  readonly runner: PhysicsRunner;
  /** Add it to the stage's scene. It holds the entities, their looks and the overlay. */
  readonly root: Object3D;
  /** For `pick` and `boundsOf`. */
  readonly looks: Looks;
  readonly timeline: Timeline;
  readonly controls = new Controls();
  /** Ticks in a second. */
  readonly rate: number;
  /** While it is set, `frame` only draws. */
  paused = false;
  overlay = false;
  private readonly settings: SceneSettings;
  private readonly simulation: Simulation;
  private readonly history: History;
  private readonly picture: Picture;
  private readonly drag = new Drag();
  /** Real seconds that have passed, and that no frame has run yet. */
  private owed = 0;
  private canBlend = false;
  private stepMs: number | undefined;

  /** Rejects in the words of `plumb run`. The scene is never changed. */
  static async start(scene: SceneFile, options: GameOptions = {}): Promise<Game> {
    const reporter = new Reporter(options);
    let simulation: Simulation | undefined;
    const onError = (error: Error, object: Object3D | null) =>
      reporter.refused(simulation?.cast.actorOf(object), error);
    const runner = await PhysicsRunner.load(scene, {
      name: options.name,
      interpolate: false,
      onError,
    });
    try {
      simulation = new Simulation(scene, runner, reporter);
      simulation.start();
      const game = new Game(simulation, scene.settings ?? {}, options);
      game.looks.onError = onError;
      game.draw();
      return game;
    } catch (failure) {
      simulation?.stop();
      runner.destroy();
      throw failure;
    }
  }

  private constructor(simulation: Simulation, settings: SceneSettings, options: GameOptions) {
    this.simulation = simulation;
    this.settings = settings;
    this.runner = simulation.runner;
    this.rate = simulation.rate;
    this.picture = new Picture(simulation.cast, options.view);
    this.looks = this.picture.looks;
    this.root = new Group().add(this.runner.root, this.looks.group);
    const history = new History(
      simulation,
      options.timeline !== false && this.runner.world !== null,
    );
    this.history = history;
    this.timeline = {
      get first() {
        return history.first;
      },
      get last() {
        return history.last;
      },
      seek: (tick) => {
        this.release();
        this.controls.forgetTaps();
        this.jump(() => history.seek(tick));
      },
    };
  }

  get tick(): number {
    return this.runner.tick;
  }

  /** The line that scripts want on the screen. */
  get text(): string {
    return this.simulation.text;
  }

  /** Runs `dt` seconds, then draws. */
  frame(dt: number): void {
    this.runner.debug = false;
    if (this.paused) this.controls.forgetTaps();
    else this.advance(Math.max(dt, 0));
    const blends = this.canBlend && !this.paused && this.settings.interpolate !== false;
    this.show(blends ? this.owed / this.tickSeconds : 1, dt);
  }

  /** Exactly so many ticks, paused or not, with nothing drawn. */
  step(ticks = 1): void {
    this.jump(() => {
      const end = this.tick + ticks;
      while (this.tick < end && this.runner.isStarted) this.runOne(undefined, end);
    });
  }

  /** Brings the looks, the overlay and the camera up to date. Then render the stage. */
  draw(): void {
    this.show(1, Infinity);
  }

  figures(): Figures {
    const { world, tick } = this.runner;
    const counts = world?.counts() ?? { awakeBodies: 0, contacts: 0 };
    const hash = world?.stateHash64().toString(16).padStart(16, "0") ?? "";
    return { tick, stepMs: this.stepMs ?? 0, ...counts, hash };
  }

  /** Undefined if a script has removed it. */
  objectAt(path: EntityPath): Object3D | undefined {
    const isAt = (at: EntityPath) =>
      at.length === path.length && at.every((index, depth) => index === path[depth]);
    const { present } = this.simulation.cast;
    return present.find(({ origin }) => origin.prefab === undefined && isAt(origin.path))?.object;
  }

  /** Undefined for what was spawned. */
  pathOf(object: Object3D): EntityPath | undefined {
    const origin = this.simulation.cast.actorOf(object)?.origin;
    return origin?.prefab === undefined ? origin?.path : undefined;
  }

  /** Call it straight after writing an object's transform, as a gizmo does. */
  moved(object: Object3D): void {
    const actor = this.simulation.cast.actorOf(object);
    if (!actor) throw new RangeError("the object is not one of the game's entities");
    this.history.record({ kind: "move", serial: actor.serial, transform: transformOf(object) });
  }

  /** Takes hold of the dynamic body on a ray from the eye. Returns whether there is one. */
  grab(ray: Ray): boolean {
    const { world } = this.runner;
    return world !== null && this.drag.grab(world, ray, this.settings["2d"] === true);
  }

  dragTo(ray: Ray): void {
    this.drag.moveTo(ray);
  }

  release(): void {
    this.drag.pull = undefined;
  }

  /** Frees everything, and takes `root` out of its scene. */
  stop(): void {
    this.simulation.stop();
    this.controls.dispose();
    this.history.dispose();
    this.looks.dispose();
    this.runner.destroy();
    this.root.removeFromParent();
  }

  private get tickSeconds(): number {
    return 1 / (this.rate * (this.runner.timeScale || 1));
  }

  private show(alpha: number, dt: number): void {
    this.runner.debug = this.overlay;
    this.picture.draw(alpha, dt);
  }

  /** Moves through time without the clock. The overlay is off, or each tick would draw it. */
  private jump(move: () => void): void {
    this.runner.debug = this.canBlend = false;
    this.owed = 0;
    move();
  }

  private advance(dt: number): void {
    const isTicking = () => this.settings.fixedClock === true && this.runner.timeScale > 0;
    if (!this.history.next && !isTicking()) {
      this.jump(() => this.runOne(dt));
      return;
    }
    const secondsOf = (frame: Frame | undefined) =>
      frame?.kind === "move" ? 0 : (frame?.dt ?? this.tickSeconds);
    const end = this.tick + (this.settings.maxStepsPerFrame ?? 5);
    this.owed += dt;
    while (this.history.next || isTicking()) {
      const seconds = secondsOf(this.history.next);
      if (this.owed + SLACK < seconds) return;
      if (this.tick >= end) break;
      this.owed -= seconds;
      this.canBlend = isTicking();
      this.picture.notePoses();
      this.runOne();
    }
    this.owed %= this.tickSeconds; // The game slows down, and the lost time is not made up.
  }

  /** The recorded future goes on until the player does something. */
  private runOne(dt?: number, limit?: number): void {
    const held = this.controls.peek(this.picture.heading);
    const { pull } = this.drag;
    this.controls.forgetTaps();
    const start = performance.now();
    if (this.history.next && held === NOTHING_HELD && !pull) this.history.runNext(limit);
    else this.history.record({ kind: "run", dt, held, pull });
    const spent = performance.now() - start;
    this.stepMs = (this.stepMs ?? spent) * (1 - RECENCY) + spent * RECENCY;
  }
}
