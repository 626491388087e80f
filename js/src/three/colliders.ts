// Colliders from what is drawn.

import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from "three";
import { refusal, toIndexIn } from "../engine/arguments.js";
import type { Collider, ColliderShape } from "../scene/components.js";
import type { NewVec3 } from "../values.js";

export type ColliderKind = "trimesh" | "convexHull" | "box" | "sphere" | "capsule";

interface Surface {
  vertices: number[];
  indices: number[];
}

/** Appends the triangles that one mesh draws, and only the vertices that they use. */
function addMesh(mesh: Mesh, matrix: Matrix4, { vertices, indices }: Surface): void {
  const { index, drawRange, attributes } = mesh.geometry;
  const count = attributes.position?.count ?? 0;
  const end = Math.min(index?.count ?? count, drawRange.start + drawRange.count);
  const renumbered = new Int32Array(count).fill(-1);
  const point = new Vector3();
  const corners = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  for (let first = drawRange.start; first + 3 <= end; first += 3) {
    for (const corner of corners) {
      const vertex = index ? index.getX(first + corner) : first + corner;
      if (vertex >= count) {
        throw new RangeError(`mesh "${mesh.name}" has the index ${vertex}, but ${count} vertices`);
      }
      if (renumbered[vertex] < 0) {
        renumbered[vertex] = vertices.length / 3;
        // This undoes interleaving and quantising, and applies morphs and a skin's pose.
        mesh.getVertexPosition(vertex, point).applyMatrix4(matrix);
        vertices.push(point.x, point.y, point.z);
      }
      indices.push(renumbered[vertex]);
    }
  }
}

/** `matrix` leads from the object's frame to the surface's. */
function addObject(object: Object3D, matrix: Matrix4, surface: Surface): Surface {
  const mesh = object as InstancedMesh;
  if (mesh.isInstancedMesh) {
    const instance = new Matrix4();
    for (let index = 0; index < mesh.count; ++index) {
      mesh.getMatrixAt(index, instance);
      // A scale of 0 is the usual way to hide an instance.
      if (instance.getMaxScaleOnAxis() > 0) addMesh(mesh, instance.premultiply(matrix), surface);
    }
  } else if ((object as Mesh).isMesh) {
    addMesh(object as Mesh, matrix, surface);
  }
  for (const child of object.children)
    addObject(child, matrix.clone().multiply(child.matrix), surface);
  return surface;
}

function surfaceOf(object: Object3D): Surface {
  // A skin is posed by world matrices, and its bones may be anywhere above or beside it.
  let top = object;
  let isSkinned = false;
  object.traverse((each) => {
    isSkinned ||= "isSkinnedMesh" in each;
  });
  while (isSkinned && top.parent) top = top.parent;
  top.updateMatrixWorld(true);
  return addObject(object, new Matrix4(), { vertices: [], indices: [] });
}

/** Half the thickness that flat art is given, since a box must have some. */
const THINNEST = 0.005;

function boxOf({ vertices }: Surface): [center: NewVec3, halfExtents: NewVec3] {
  const box = new Box3().setFromArray(vertices);
  const half = box
    .getSize(new Vector3())
    .multiplyScalar(0.5)
    .max(new Vector3().setScalar(THINNEST));
  return [box.getCenter(new Vector3()).toArray(), half.toArray()];
}

function sphereOf(surface: Surface): ColliderShape {
  const [position] = boxOf(surface);
  const [center, point] = [new Vector3(...position), new Vector3()];
  let sphere = THINNEST;
  for (let at = 0; at < surface.vertices.length; at += 3) {
    sphere = Math.max(sphere, point.fromArray(surface.vertices, at).distanceTo(center));
  }
  return { sphere, position };
}

/** Upright, as tall as the bounds and as wide as they are at their widest. */
function capsuleOf(surface: Surface): ColliderShape {
  const [position, [x, y, z]] = boxOf(surface);
  const radius = Math.min(Math.max(x, z), y - THINNEST / 2);
  return { capsule: [y - radius, radius], position };
}

const FITS: Record<ColliderKind, (surface: Surface) => ColliderShape> = {
  trimesh: ({ vertices, indices }) => ({
    trimesh: { vertices: Float32Array.from(vertices), indices: Uint32Array.from(indices) },
  }),
  convexHull: ({ vertices }) => ({ convexHull: Float32Array.from(vertices) }),
  box(surface) {
    const [position, box] = boxOf(surface);
    return { box, position };
  },
  sphere: sphereOf,
  capsule: capsuleOf,
};

/**
 * One shape around the meshes of an object and its descendants, as they are drawn now. It is in the
 * object's own frame, so it is the `collider` to set on that object.
 */
export function colliderFromObject(object: Object3D, kind: ColliderKind = "trimesh"): Collider {
  if (object?.isObject3D !== true) throw refusal("object", "an Object3D", object);
  toIndexIn(kind, "kind", Object.keys(FITS));
  const surface = surfaceOf(object);
  if (surface.indices.length === 0) {
    throw new RangeError(`object "${object.name}" has no triangles to fit a collider to`);
  }
  return { shapes: [FITS[kind](surface)] };
}

/** @internal */
export function boundsOf(object: Object3D): [NewVec3, NewVec3] | undefined {
  const surface = surfaceOf(object);
  return surface.indices.length > 0 ? boxOf(surface) : undefined;
}
