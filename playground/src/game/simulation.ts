// A game with no clock and no screen: the same frames from the same checkpoint give the same bits.

import type { PhysicsRunner } from "plumb-physics/three";
import { hasScripts } from "../scene/data.ts";
import type { SceneFile } from "../scene/types.ts";
import { Cast } from "./cast.ts";
import { Checkpoint, setTransform, type Transform } from "./checkpoint.ts";
import type { Held } from "./controls.ts";
import { applyPull, type Pull } from "./drag.ts";
import type { Reporter } from "./reporter.ts";
import { Scripts } from "./scripts.ts";

/** All that reaches a game from outside. With no `dt`, time advances by exactly one tick. */
export type Frame =
  | { kind: "run"; dt?: number; held: Held; pull?: Pull }
  | { kind: "move"; serial: number; transform: Transform };

export class Simulation {
  readonly runner: PhysicsRunner;
  readonly cast: Cast;
  readonly rate: number;
  private readonly reporter: Reporter;
  private readonly scripts: Scripts | undefined;

  /** `runner` has loaded `scene`, and has not started. */
  constructor(scene: SceneFile, runner: PhysicsRunner, reporter: Reporter) {
    this.runner = runner;
    this.reporter = reporter;
    this.rate = scene.settings?.fixedRate ?? 60;
    this.cast = new Cast(runner.root);
    for (const [at, entity] of scene.entities.entries()) {
      this.cast.enrol(runner.root.children[at], entity, { path: [at] });
    }
    if (hasScripts(scene)) this.scripts = new Scripts(scene, runner, this.cast, reporter);
  }

  start(): void {
    this.runner.start();
    this.scripts?.start();
    this.runner.syncColliderPoses();
  }

  stop(): void {
    this.scripts?.stop();
  }

  get text(): string {
    return this.scripts?.shared.text ?? "";
  }

  run(frame: Frame): void {
    const { runner } = this;
    if (frame.kind === "move") {
      const actor = this.cast.present.find(({ serial }) => serial === frame.serial);
      if (!actor) return;
      setTransform(actor.object, frame.transform);
      runner.moved(actor.object);
      runner.syncColliderPoses();
      return;
    }
    const { dt, held, pull } = frame;
    const seconds = dt === undefined ? 1 / this.rate : dt * runner.timeScale;
    if (pull && runner.world) applyPull(runner.world, pull, seconds);
    this.scripts?.input.beginFrame(held);
    if (dt === undefined) runner.step();
    else runner.frame(dt);
  }

  /** Runs frames that have run before, with no logs. */
  rerun(frames: readonly Frame[]): void {
    this.reporter.isMuted = true;
    try {
      for (const frame of frames) this.run(frame);
    } finally {
      this.reporter.isMuted = false;
    }
  }

  save(): Checkpoint {
    const { scripts } = this;
    return new Checkpoint(this.runner, this.cast, scripts && [scripts.shared, scripts.input.state]);
  }
}
