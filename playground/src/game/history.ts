// The timeline: every frame of the last ten seconds, and a checkpoint now and then to run them from.

import type { Checkpoint } from "./checkpoint.ts";
import { NOTHING_HELD } from "./controls.ts";
import type { Frame, Simulation } from "./simulation.ts";

const SECONDS = 10;
/** A game whose time stands still has frames and no ticks. */
const MOST_FRAMES = 6000;

interface Entry {
  frame: Frame;
  /** When the frame is over, as is the checkpoint. */
  tick: number;
  checkpoint?: Checkpoint;
}

function release(entries: readonly Entry[]): void {
  for (const { checkpoint } of entries) checkpoint?.release();
}

export class History {
  private readonly simulation: Simulation;
  /** The first has a checkpoint, and its frame is never run. Empty if nothing is kept. */
  private entries: Entry[] = [];
  /** The entry that ran last. */
  private present = 0;

  constructor(simulation: Simulation, isKept: boolean) {
    this.simulation = simulation;
    if (!isKept) return;
    const frame: Frame = { kind: "run", held: NOTHING_HELD };
    this.entries = [{ frame, tick: simulation.runner.tick, checkpoint: simulation.save() }];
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

  runNext(): void {
    this.simulation.run(this.entries[++this.present].frame);
  }

  /** Runs a new frame, in place of any future. */
  record(frame: Frame): void {
    const { entries, simulation } = this;
    release(entries.splice(this.present + 1));
    simulation.run(frame);
    if (entries.length === 0) return;
    const entry: Entry = { frame, tick: simulation.runner.tick };
    this.present = entries.push(entry) - 1;
    // A checkpoint costs memory for every entity, and a seek costs the frames since one.
    const spacing = Math.min(10 + simulation.cast.present.length / 50, 30);
    if (frame.kind === "move" || this.present - this.checkpointBefore(this.present) < spacing)
      return;
    entry.checkpoint = simulation.save();
    const { first } = this;
    const oldest = entries.findLastIndex(({ tick }) => tick < first);
    const spare = this.checkpointBefore(Math.max(oldest, entries.length - MOST_FRAMES, 0));
    release(entries.splice(0, spare));
    this.present -= spare;
  }

  seek(tick: number): void {
    if (Number.isNaN(tick)) throw new RangeError("tick must be a number");
    const { entries } = this;
    const wanted = Math.max(Math.round(tick), this.first);
    const goal = entries.findLastIndex((entry) => entry.tick <= wanted);
    if (goal < 0) return;
    const nearest = this.checkpointBefore(goal);
    if (goal < this.present || nearest > this.present) {
      entries[nearest].checkpoint?.restore();
      this.present = nearest;
    }
    this.simulation.rerun(entries.slice(this.present + 1, goal + 1).map(({ frame }) => frame));
    this.present = goal;
  }

  dispose(): void {
    release(this.entries.splice(0));
  }

  private checkpointBefore(index: number): number {
    let at = index;
    while (!this.entries[at].checkpoint) --at;
    return at;
  }
}
