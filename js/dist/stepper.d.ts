export interface StepperAdvance {
    /** How many ticks to run now. */
    ticks: number;
    /** How far the clock is into the next tick, from 0 up to 1: what to blend drawn poses by. */
    alpha: number;
    /** How many more ticks were due than `maxTicksPerAdvance`. They are never run. */
    dropped: number;
}
/** Turns the time between frames into whole ticks. It reads no clock and needs no WebAssembly. */
export declare class FixedStepper {
    /** Hz. It may be fractional. */
    readonly tickRate: number;
    /** The length of a tick. */
    readonly tickMs: number;
    readonly maxTicksPerAdvance: number;
    private alpha;
    constructor(tickRate: number, maxTicksPerAdvance?: number);
    /** Adds the time since the last call. A negative time counts as 0. */
    advance(elapsedMs: number): StepperAdvance;
    /** Forgets the part of a tick that has passed. */
    reset(): void;
}
