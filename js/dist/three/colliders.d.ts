import { type Object3D } from "three";
import type { Collider } from "../scene/components.js";
export type ColliderKind = "trimesh" | "convexHull" | "box" | "sphere" | "capsule";
/**
 * One shape around the meshes of an object and its descendants, as they are drawn now. It is in the
 * object's own frame, so it is the `collider` to set on that object.
 */
export declare function colliderFromObject(object: Object3D, kind?: ColliderKind): Collider;
