// A scene file as plain JSON, and what the playground keeps in its entities' `data`.

import type { Character, Collider, ColliderShape, Ragdoll, RigidBody } from "plumb-physics/three";

export type Vec3 = readonly [x: number, y: number, z: number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** With none, an entity is drawn as its collider or its capsule, in a colour for its kind. */
export interface Look {
  /** "#rrggbb". */
  color?: string;
  hidden?: boolean;
  /** Drawn in place of the collider's, so an entity with no physics can be seen. */
  shapes?: readonly ColliderShape[];
  /** A .glb file in base64, drawn in place of any shapes. */
  model?: string;
}

/** The game's camera looks at the first entity that has this, and follows it. */
export interface CameraData {
  /** From the entity to the eye, in world space. */
  offset?: Vec3;
}

export interface EntityData {
  look?: Look;
  /** The source text of each. */
  scripts?: readonly string[];
  camera?: CameraData;
  /** Of a prefab: read it with `linksOf`. */
  prefabLinks?: Links;
  [other: string]: unknown;
}

export interface SceneEntity {
  name?: string;
  position?: Vec3;
  rotation?: Quat;
  scale?: Vec3;
  rigidBody?: RigidBody;
  collider?: Collider;
  character?: Character;
  ragdoll?: Ragdoll;
  softBody?: unknown;
  static?: boolean;
  children?: readonly SceneEntity[];
  /** A file may hold anything here, so read it with `lookOf`, `scriptsOf` and `cameraOf`. */
  data?: EntityData;
}

export interface SceneSettings {
  fixedClock?: boolean;
  fixedRate?: number;
  maxStepsPerFrame?: number;
  "2d"?: boolean;
  gravity?: Vec3;
  sleep?: boolean;
  substepRate?: number;
  timeScale?: number;
  interpolate?: boolean;
  briefContacts?: boolean;
}

export interface SceneJoint {
  kind: string;
  a: string;
  b: string;
  name?: string;
  id?: number;
  [option: string]: unknown;
}

/** What ties entities together, by their names. */
export interface Links {
  joints?: readonly SceneJoint[];
  ignoredPairs?: readonly (readonly [string, string])[];
}

export interface SceneFile extends Links {
  $schema?: string;
  version?: number;
  settings?: SceneSettings;
  entities: readonly SceneEntity[];
  prefabs?: Readonly<Record<string, SceneEntity>>;
}

/** An index into `entities`, then one into each `children` on the way down. */
export type EntityPath = readonly number[];
