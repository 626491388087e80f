import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { Quat, SceneEntity, SceneFile } from "../../scene/types.ts";
import { lineTo, type Path, patch, walk } from "./tree.ts";

export type Triple = [number, number, number];
export type Pose = Pick<SceneEntity, "position" | "rotation" | "scale">;
export interface Transform {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

/** Drops the noise of arithmetic, so that a file says 0.3 and not 0.30000000000000004. */
export const tidy = (value: number, places = 6) => Number(value.toFixed(places)) + 0;

export function transformOf({ position, rotation, scale }: Pose): Transform {
  return {
    position: new Vector3().fromArray(position ?? [0, 0, 0]),
    quaternion: new Quaternion().fromArray(rotation ?? [0, 0, 0, 1]).normalize(),
    scale: new Vector3().fromArray(scale ?? [1, 1, 1]),
  };
}

export function matrixOf(pose: Pose): Matrix4 {
  const { position, quaternion, scale } = transformOf(pose);
  return new Matrix4().compose(position, quaternion, scale);
}

export function worldMatrix(scene: SceneFile, path: Path): Matrix4 {
  return lineTo(scene, path).reduce((above, next) => above.multiply(matrixOf(next)), new Matrix4());
}

export function worldPosition(scene: SceneFile, path: Path): Vector3 {
  return new Vector3().setFromMatrixPosition(worldMatrix(scene, path));
}

export const tripleOf = ({ x, y, z }: Vector3): Triple => [tidy(x), tidy(y), tidy(z)];
export const quadOf = ({ x, y, z, w }: Quaternion): Quat => [
  tidy(x, 8),
  tidy(y, 8),
  tidy(z, 8),
  tidy(w, 8),
];

/** For a result of arithmetic: a part that has not moved keeps its digits, and the rest are tidied. */
export function settle(next: Vector3, old: Vector3, places = 6): Vector3 {
  const parts = next.toArray().map((part, axis) => {
    const before = old.getComponent(axis);
    return Math.abs(part - before) < 1e-9 ? before : tidy(part, places);
  });
  return new Vector3().fromArray(parts);
}

const NO_POSE: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** The position and the scale are taken to the last digit. What has not changed is not written. */
export function withTransform(entity: SceneEntity, next: Transform): SceneEntity {
  const old = transformOf(entity);
  const [turn, oldTurn] = [next.quaternion.toArray(), old.quaternion.toArray()];
  const isTurned = turn.some((part, at) => Math.abs(part - oldTurn[at]) >= 1e-9);
  const changes = {
    ...(!next.position.equals(old.position) && { position: next.position.toArray() }),
    ...(isTurned && { rotation: quadOf(next.quaternion) }),
    ...(!next.scale.equals(old.scale) && { scale: next.scale.toArray() }),
  };
  return patch(entity, changes, NO_POSE);
}

/** As `withTransform`, for one that has been calculated. */
export function withSettledTransform(entity: SceneEntity, next: Transform): SceneEntity {
  const old = transformOf(entity);
  const [position, scale] = [settle(next.position, old.position), settle(next.scale, old.scale)];
  return withTransform(entity, { ...next, position, scale });
}

/** Nothing if the matrix shears, which a position, a rotation and a scale cannot say. */
export function decompose(matrix: Matrix4): Transform | undefined {
  const transform = transformOf({});
  const { position, quaternion, scale } = transform;
  matrix.decompose(position, quaternion, scale);
  const again = new Matrix4().compose(position, quaternion, scale);
  const slack = 1e-4 * Math.max(...scale.toArray().map(Math.abs));
  const isExact = again.elements.every((value, i) => Math.abs(value - matrix.elements[i]) <= slack);
  return isExact ? transform : undefined;
}

// Turning about y comes first, so a heading goes all the way round without upsetting x and z.
const ORDER = "YXZ";

/** Of the two sets of angles that give it, the smaller: 120, 0, 0 and not 60, 180, 180. */
export function degreesOf(rotation: Pose["rotation"]): Triple {
  const { x, y, z } = new Euler().setFromQuaternion(transformOf({ rotation }).quaternion, ORDER);
  const opposite = (angle: number) => angle + (angle > 0 ? -Math.PI : Math.PI);
  const [one, other] = [
    [x, y, z],
    [-opposite(x), opposite(y), opposite(z)],
  ].map((angles) => angles.map((angle) => tidy(MathUtils.radToDeg(angle), 3)) as Triple);
  const sizeOf = (angles: Triple) => angles.reduce((sum, angle) => sum + Math.abs(angle), 0);
  return sizeOf(other) < sizeOf(one) ? other : one;
}

export function rotationOf(degrees: readonly number[]): Quat {
  const [x, y, z] = degrees.map(MathUtils.degToRad);
  return quadOf(new Quaternion().setFromEuler(new Euler(x, y, z, ORDER)));
}

/** The engine refuses a ball that is no longer round, so axes that must agree change together. */
export function keepRound(entity: SceneEntity, old: Vector3, scale: Vector3): void {
  const all = [...walk([entity])].map(([one]) => one);
  const shapes = all
    .flatMap(({ collider }) => collider?.shapes ?? [])
    .flatMap((shape) => ("compound" in shape ? shape.compound : [shape]));
  const isRound =
    all.some(({ character }) => character) ||
    shapes.some((shape) => "sphere" in shape || "capsule" in shape);
  const tied = new Set<"x" | "y" | "z">(isRound ? ["x", "y", "z"] : []);
  for (const shape of shapes) {
    if ("cylinder" in shape || "cone" in shape) tied.add("x").add("z");
    if ("shape2d" in shape && "circle" in shape.shape2d) tied.add("x").add("y");
  }
  const factors = [...tied].map((axis) => Math.abs(scale[axis] / old[axis]));
  const factor = factors.reduce(
    (most, next) => (Math.abs(next - 1) > Math.abs(most - 1) ? next : most),
    1,
  );
  for (const axis of tied) {
    const size = Number((Math.abs(old[axis]) * factor).toPrecision(14));
    scale[axis] = Math.sign(scale[axis]) * size;
  }
}
