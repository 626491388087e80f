import { refusal, toFinite, toWhole } from "./engine/arguments.js";
const ROUNDING = 1e-9;
export class FixedStepper {
    tickRate;
    tickMs;
    maxTicksPerAdvance;
    alpha = 0;
    constructor(tickRate, maxTicksPerAdvance = 8) {
        if (toFinite(tickRate, "tickRate") <= 0)
            throw refusal("tickRate", "above 0", tickRate);
        this.tickRate = tickRate;
        this.tickMs = 1000 / tickRate;
        this.maxTicksPerAdvance = toWhole(maxTicksPerAdvance, "maxTicksPerAdvance", 1, 2 ** 53);
    }
    advance(elapsedMs) {
        const pending = this.alpha + Math.max(0, toFinite(elapsedMs, "elapsedMs")) / this.tickMs;
        const due = Math.floor(pending + ROUNDING);
        const ticks = Math.min(due, this.maxTicksPerAdvance);
        this.alpha = pending > due ? pending - due : 0;
        return { ticks, alpha: this.alpha, dropped: due - ticks };
    }
    reset() {
        this.alpha = 0;
    }
}
