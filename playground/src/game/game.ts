import type { PhysicsRunner } from "plumb-physics/three";
import type { Object3D, Ray } from "three";
import type { Looks } from "../scene/looks.ts";
import type { EntityPath, SceneFile } from "../scene/types.ts";
import type { Figures, GameOptions, Timeline } from "./types.ts";

export declare class Game {
  /** Rejects in the words of `plumb run`. The scene is never changed. */
  static start(scene: SceneFile, options?: GameOptions): Promise<Game>;
  readonly runner: PhysicsRunner;
  /** Add it to the stage's scene. It holds the entities, their looks and the overlay. */
  readonly root: Object3D;
  /** For `pick` and `boundsOf`. */
  readonly looks: Looks;
  readonly timeline: Timeline;
  readonly controls: {
    /** Takes keys that reach `target` outside text fields, and gamepads, until `stop`. */
    listen(target: HTMLElement | Window): void;
    /** Holds a stick (y is forwards) and buttons such as "jump", as the touch controls do. */
    hold(x: number, y: number, buttons?: readonly string[]): void;
  };
  /** While it is set, `frame` only draws. */
  paused: boolean;
  overlay: boolean;
  readonly tick: number;
  /** Ticks in a second. */
  readonly rate: number;
  /** The line that scripts want on the screen. */
  readonly text: string;
  /** Runs `dt` seconds, then calls `draw`. */
  frame(dt: number): void;
  /** Exactly so many ticks, paused or not, with nothing drawn. */
  step(ticks?: number): void;
  /** Brings the looks, the overlay and the camera up to date. Then render the stage. */
  draw(): void;
  figures(): Figures;
  objectAt(path: EntityPath): Object3D | undefined;
  /** Undefined for what was spawned. */
  pathOf(object: Object3D): EntityPath | undefined;
  /** Call it after writing an object's transform, as a gizmo does. */
  moved(object: Object3D): void;
  /** Takes hold of the dynamic body on a ray from the eye. Returns whether there is one. */
  grab(ray: Ray): boolean;
  dragTo(ray: Ray): void;
  release(): void;
  /** Frees everything, and takes `root` out of its scene. */
  stop(): void;
}
