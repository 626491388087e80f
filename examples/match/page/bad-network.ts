// What the sliders do to the session's packets, each way.

export class BadNetwork {
  /** Added to the round trip. */
  latencyMs = 0;
  /** The share of packets that are lost, from 0 to 1. */
  loss = 0;

  /** Calls `deliver` now, later or never. A tenth of jitter lets packets overtake each other. */
  carry(deliver: () => void): void {
    if (Math.random() < this.loss) return;
    if (this.latencyMs === 0) deliver();
    else setTimeout(deliver, (this.latencyMs / 2) * (0.9 + 0.2 * Math.random()));
  }
}
