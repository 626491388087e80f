// With `matrixAutoUpdate` off, an object is drawn by its `matrix`, which the game may write itself.

import { Matrix4, type Object3D } from "three";

/** Returns what brings an object's position, quaternion and scale up to a matrix newly written. */
export function matrixReader(): (object: Object3D, arePartsWritten: boolean) => void {
  const seen = new WeakMap<Object3D, Matrix4>();
  const composed = new Matrix4();
  return (object, arePartsWritten) => {
    const { matrix, position, quaternion, scale } = object;
    const before = seen.get(object);
    if (before?.equals(matrix)) return;
    if (before) before.copy(matrix);
    else seen.set(object, matrix.clone());
    if (arePartsWritten || composed.compose(position, quaternion, scale).equals(matrix)) return;
    decompose(object);
  };
}

/** Rounding blurs a matrix's scale, and a new scale would have the shapes baked again. */
export function decompose({ matrix, position, quaternion, scale }: Object3D): void {
  const before = scale.clone();
  matrix.decompose(position, quaternion, scale);
  if (scale.distanceTo(before) < 1e-5 * before.length()) scale.copy(before);
  else evenOut(scale);
}

/** A sphere needs its three factors equal. */
function evenOut(scale: Object3D["scale"]): void {
  for (const axis of ["y", "z"] as const) {
    const size = Math.abs(scale.x);
    if (Math.abs(scale[axis] - size) < 1e-5 * size) scale[axis] = size;
  }
}
