import { refusal, toFinite, toWhole } from "./engine/arguments.js";

export interface StepperAdvance {
  /** How many ticks to run now. */
  ticks: number;
  /** How far the clock is into the next tick, from 0 up to 1: what to blend drawn poses by. */
  alpha: number;
  /** How many more ticks were due than `maxTicksPerAdvance`. They are never run. */
  dropped: number;
}

/** Of a tick. Without it, rounding would make frames of exactly one tick run 0, and then 2. */
const ROUNDING = 1e-9;

/** Turns the time between frames into whole ticks. It reads no clock and needs no WebAssembly. */
export class FixedStepper {
  /** Hz. It may be fractional. */
  readonly tickRate: number;
  /** The length of a tick. */
  readonly tickMs: number;
  readonly maxTicksPerAdvance: number;
  private alpha = 0;

  constructor(tickRate: number, maxTicksPerAdvance = 8) {
    if (toFinite(tickRate, "tickRate") <= 0) throw refusal("tickRate", "above 0", tickRate);
    this.tickRate = tickRate;
    this.tickMs = 1000 / tickRate;
    this.maxTicksPerAdvance = toWhole(maxTicksPerAdvance, "maxTicksPerAdvance", 1, 2 ** 53);
  }

  /** Adds the time since the last call. A negative time counts as 0. */
  advance(elapsedMs: number): StepperAdvance {
    const pending = this.alpha + Math.max(0, toFinite(elapsedMs, "elapsedMs")) / this.tickMs;
    const due = Math.floor(pending + ROUNDING);
    const ticks = Math.min(due, this.maxTicksPerAdvance);
    this.alpha = pending > due ? pending - due : 0;
    return { ticks, alpha: this.alpha, dropped: due - ticks };
  }

  /** Forgets the part of a tick that has passed. */
  reset(): void {
    this.alpha = 0;
  }
}
