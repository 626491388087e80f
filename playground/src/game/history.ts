// The timeline: every frame since the start, and checkpoints to run them again from. Those of the
// last ten seconds are close together. An earlier tick is reached from the start.
//
// With the fixed clock off, one frame may span several ticks. A tick within such a frame is reached
// by a detour: single ticks from the frame before, which leave the recorded future as it is.

import type { Checkpoint } from "./checkpoint.ts";
import { NOTHING_HELD } from "./controls.ts";
import type { Frame, Simulation } from "./simulation.ts";

const SECONDS = 10;
/** A game whose time stands still has frames and no ticks. */
const MOST_FRAMES = 6000;

interface Entry {
  frame: Frame;
  /** When the frame is over. */
  tick: number;
}

export class History {
  private readonly simulation: Simulation;
  /** The first one's frame is never run. Empty if nothing is kept. */
  private readonly entries: Entry[] = [];
  /** By the entry that had just run. */
  private readonly checkpoints = new Map<number, Checkpoint>();
  /** The entry that ran last. */
  private present = 0;
  private detour: Entry[] = [];

  constructor(simulation: Simulation, isKept: boolean) {
    this.simulation = simulation;
    if (!isKept) return;
    this.entries.push({ frame: { kind: "run", held: NOTHING_HELD }, tick: simulation.runner.tick });
    this.checkpoints.set(0, simulation.save());
  }

  get first(): number {
    const { rate, runner } = this.simulation;
    return Math.max(this.entries[0]?.tick ?? runner.tick, this.last - SECONDS * rate);
  }

  get last(): number {
    return this.entries.at(-1)?.tick ?? this.simulation.runner.tick;
  }

  /** After a rewind, the frame that came next. */
  get next(): Frame | undefined {
    return this.entries[this.present + 1]?.frame;
  }

  /** It stops short of the frame's end if that is after the tick `limit`. */
  runNext(limit = Infinity): void {
    if (this.entries[this.present + 1].tick > limit) {
      this.takeDetour((frame) => this.simulation.run(frame));
      return;
    }
    this.goTo(this.present);
    this.simulation.run(this.entries[++this.present].frame);
  }

  /** Runs a new frame, in place of any future. */
  record(frame: Frame): void {
    const { entries, simulation } = this;
    if (this.next) this.release((index) => index > this.present);
    entries.splice(this.present + 1, Infinity, ...this.detour.splice(0));
    simulation.run(frame);
    if (entries.length === 0) return;
    this.present = entries.push({ frame, tick: simulation.runner.tick }) - 1;
    this.saveIfDue();
  }

  seek(tick: number): void {
    if (Number.isNaN(tick)) throw new RangeError("tick must be a number");
    const wanted = Math.max(Math.round(tick), 0);
    const goal = this.entries.findLastIndex((entry) => entry.tick <= wanted);
    if (goal < 0) return;
    this.goTo(goal);
    const { simulation } = this;
    while (this.next && simulation.runner.tick < wanted) {
      this.takeDetour((frame) => simulation.rerun([frame]));
    }
  }

  dispose(): void {
    this.release(() => true);
    this.entries.length = 0;
  }

  private goTo(goal: number): void {
    if (goal === this.present && this.detour.length === 0) return;
    const nearest = this.checkpointBefore(goal);
    if (goal < this.present || nearest > this.present || this.detour.length > 0) {
      this.checkpoints.get(nearest)?.restore();
      this.present = nearest;
      this.detour = [];
    }
    this.simulation.rerun(this.entries.slice(this.present + 1, goal + 1).map(({ frame }) => frame));
    this.present = goal;
    this.saveIfDue();
  }

  private takeDetour(run: (frame: Frame) => void): void {
    const frame = { ...this.next, dt: undefined } as Frame;
    run(frame);
    this.detour.push({ frame, tick: this.simulation.runner.tick });
  }

  /** A checkpoint costs memory for every entity, and a seek costs the frames since one. */
  private saveIfDue(): void {
    const { entries, present, simulation, first } = this;
    const spacing = Math.min(10 + simulation.cast.present.length / 50, 30);
    const isDue = present - this.checkpointBefore(present) >= spacing;
    if (!isDue || entries[present].frame.kind === "move") return;
    this.checkpoints.set(present, simulation.save());
    const oldest = entries.findLastIndex(({ tick }) => tick < first);
    const needed = this.checkpointBefore(Math.max(oldest, entries.length - MOST_FRAMES, 0));
    this.release((index) => index > 0 && index < needed && index !== present);
  }

  private release(isSpare: (index: number) => boolean): void {
    for (const [index, checkpoint] of this.checkpoints) {
      if (isSpare(index) && this.checkpoints.delete(index)) checkpoint.release();
    }
  }

  private checkpointBefore(index: number): number {
    return Math.max(...[...this.checkpoints.keys()].filter((at) => at <= index));
  }
}
