import type { BodyId, NewVec3, Quat } from "./values.js";
import type { Checkpoint } from "./world/checkpoint.js";

export interface QueryOptions {
  /** The layers to find. Default all. A body's own mask plays no part. */
  mask?: number | undefined;
  /** Bodies to pass over. Unknown ids are no error. */
  exclude?: readonly BodyId[] | undefined;
  /** Default false. */
  includeSensors?: boolean | undefined;
  /** Of the shape that is cast or overlapped. */
  rotation?: Quat | undefined;
  /** Asks this saved past in place of the present, and changes neither. */
  at?: Checkpoint | undefined;
}

export interface RayHit {
  body: BodyId;
  point: NewVec3;
  /** Out of the surface that was hit. */
  normal: NewVec3;
  distance: number;
  /** The part of a compound, or 0. */
  collider: number;
  /** Of a mesh as it was given, or of a height field; else 0. */
  triangle: number;
}

/** `point` is where the shapes touch, and `distance` how far the shape has moved by then. */
export interface ShapeHit extends RayHit {}
