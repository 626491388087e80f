// The session goes on without a player whose inputs come too late, and says nothing. This notices.

import { seatCount, tickRate } from "../game/rules.ts";

/** A second is bad if over this many of its ticks ran without the player. */
const mostMissed = tickRate / 4;
/** One hiccup spoils fewer seconds in a row than this. */
const badSecondsToTell = 3;
/** Joining takes several round trips, so a newcomer is allowed this many more. */
const secondsToJoin = 2;

export class Attendance {
  #seats = Array.from({ length: seatCount }, () => ({ missed: 0, badSeconds: 0 }));

  isIgnored(peer: number): boolean {
    return this.#seats[peer]?.badSeconds >= badSecondsToTell;
  }

  welcome(peer: number): void {
    if (peer < seatCount) this.#seats[peer] = { missed: 0, badSeconds: -secondsToJoin };
  }

  /** Call it for each confirmed tick. Returns whether `isIgnored` has changed for any seat. */
  note(tick: number, present: readonly boolean[]): boolean {
    let hasChanged = false;
    for (const [seat, record] of this.#seats.entries()) {
      if (!present[seat]) record.missed++;
      if (tick % tickRate !== 0) continue;
      const wasIgnored = this.isIgnored(seat);
      record.badSeconds = record.missed > mostMissed ? record.badSeconds + 1 : 0;
      record.missed = 0;
      hasChanged ||= this.isIgnored(seat) !== wasIgnored;
    }
    return hasChanged;
  }
}
