// A stand-in for one direction of a network, which does the same for the same seed.

export interface Conditions {
  /** Ticks that a message takes, and the most that it may take on top. */
  latency: number;
  jitter: number;
  /** The share of messages that never arrive. */
  loss: number;
}

/** Numbers from 0, below 1. */
export function seededRandom(seed: number): () => number {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
}

export class Link<Message> {
  #conditions: Conditions;
  #random: () => number;
  #now = 0;
  #underway: { due: number; json: string }[] = [];

  constructor(conditions: Conditions, seed: number) {
    this.#conditions = conditions;
    this.#random = seededRandom(seed);
  }

  send(message: Message): void {
    const { latency, jitter, loss } = this.#conditions;
    if (this.#random() < loss) return;
    const due = this.#now + latency + Math.floor(this.#random() * (jitter + 1));
    this.#underway.push({ due, json: JSON.stringify(message) });
  }

  /** Returns what has arrived, and lets a tick pass. */
  tick(): Message[] {
    const arrived = this.#underway.filter(({ due }) => due <= this.#now);
    this.#underway = this.#underway.filter(({ due }) => due > this.#now);
    this.#now++;
    return arrived.map(({ json }) => JSON.parse(json));
  }
}
