import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { SceneEntity, SceneFile } from "../../scene/types.ts";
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

/** A part that has not changed keeps its numbers exactly, and a default is left out. */
export function withTransform(entity: SceneEntity, next: Transform): SceneEntity {
  const old = transformOf(entity);
  const part = (key: keyof Transform, written: readonly number[] | undefined, none: string) => {
    const [before, after] = [old[key].toArray(), next[key].toArray()];
    if (after.every((value, i) => Math.abs(value - before[i]) < 1e-9)) return written;
    const values = after.map((value) => tidy(value, key === "quaternion" ? 8 : 6));
    return values.join() === none ? undefined : values;
  };
  return patch(entity, {
    position: part("position", entity.position, "0,0,0"),
    rotation: part("quaternion", entity.rotation, "0,0,0,1"),
    scale: part("scale", entity.scale, "1,1,1"),
  } as Pose);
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

export function degreesOf(rotation: Pose["rotation"]): Triple {
  const { x, y, z } = new Euler().setFromQuaternion(transformOf({ rotation }).quaternion, ORDER);
  return [x, y, z].map((angle) => tidy(MathUtils.radToDeg(angle), 3)) as Triple;
}

export function rotationOf(degrees: readonly number[]): [number, number, number, number] {
  const [x, y, z] = degrees.map(MathUtils.degToRad);
  const turn = new Quaternion().setFromEuler(new Euler(x, y, z, ORDER));
  return [tidy(turn.x, 8), tidy(turn.y, 8), tidy(turn.z, 8), tidy(turn.w, 8)];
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
    if ("cylinder" in shape) tied.add("x").add("z");
    if ("shape2d" in shape && "circle" in shape.shape2d) tied.add("x").add("y");
  }
  const factors = [...tied].map((axis) => Math.abs(scale[axis] / old[axis]));
  const factor = factors.reduce(
    (most, next) => (Math.abs(next - 1) > Math.abs(most - 1) ? next : most),
    1,
  );
  for (const axis of tied) scale[axis] = Math.sign(scale[axis]) * Math.abs(old[axis]) * factor;
}
