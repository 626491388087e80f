// The session keeps to its slowest player's pace. This takes one who is too slow out of it for a while.

import { seatCount, tickRate } from "../game/rules.ts";

export const reviewTicks = 3 * tickRate;
/** A player may keep the match waiting for a third of a review, and else sits out this many. */
const mostStalls = reviewTicks / 3;
const reviewsOut = 3;

export class Sidelines {
  #seats = Array.from({ length: seatCount }, () => ({ stalls: 0, reviewsLeft: 0 }));

  has(peer: number): boolean {
    return this.#seats[peer]?.reviewsLeft > 0;
  }

  /** Call it every `reviewTicks`. Returns the seats that have gone out or come back. */
  review(stallsOf: (seat: number) => number): number[] {
    const changed = [];
    for (const [seat, record] of this.#seats.entries()) {
      const [wasOut, stalls] = [this.has(seat), stallsOf(seat)];
      if (wasOut) record.reviewsLeft--;
      else if (stalls - record.stalls > mostStalls) record.reviewsLeft = reviewsOut;
      record.stalls = stalls;
      if (this.has(seat) !== wasOut) changed.push(seat);
    }
    return changed;
  }
}
