import type { Camera, Vector3 } from "three";
import type { EntityPath } from "../scene/types.ts";

/** Where an entity is written. */
export interface Origin {
  /** If it was spawned, its prefab. `path` then starts at the prefab's children. */
  prefab?: string;
  path: EntityPath;
}

/** A script that threw or does not parse, or an entity that the engine refused. */
export interface GameError {
  /** The entity's name, which may be empty. */
  entity: string;
  origin?: Origin;
  /** The index in `data.scripts`. */
  script?: number;
  /** From 1. */
  line?: number;
  message: string;
}

export interface GameOptions {
  /** What messages call the scene. */
  name?: string;
  /**
   * The stick is relative to this camera. If the scene has a camera of its own, `start` puts these
   * two there, and `draw` carries both along with its entity, so OrbitControls goes on working.
   */
  view?: { camera: Camera; target: Vector3 };
  /** Whether it can be rewound. Default true. */
  timeline?: boolean;
  /** Each distinct error is told once. By default it goes to the console. */
  onError?: (error: GameError) => void;
  /** A script's `console.log`, `warn` or `error`. By default it goes to the console. */
  onLog?: (text: string, entity: string) => void;
}

export interface Figures {
  tick: number;
  /** The mean time of the latest steps, with their scripts. */
  stepMs: number;
  awakeBodies: number;
  contacts: number;
  /** 16 hexadecimal digits, as `plumb run` prints it. Empty without physics. */
  hash: string;
}

/**
 * The game so far, in ticks. Playing on from the past repeats the recorded input, and so
 * reaches the same hashes, until something changes: a control is touched, a body is dragged or
 * `moved` is called. That drops the future, and `last` comes back to the present tick.
 */
export interface Timeline {
  /** Ticks from this one on are reached quickly. */
  readonly first: number;
  readonly last: number;
  /** Goes to a tick from 0 to `last`, back or forth. It neither pauses nor plays. */
  seek(tick: number): void;
}
