import { type Box3, MathUtils, Matrix4, Object3D, type PerspectiveCamera, Vector3 } from "three";
import { cameraOf } from "./data.ts";
import { place } from "./looks.ts";
import type { SceneEntity, SceneFile } from "./types.ts";

/** Metres. */
const [NEAREST, FARTHEST] = [8, 120];

export interface View {
  position: Vector3;
  target: Vector3;
}

function cameraView(entities: readonly SceneEntity[], above: Matrix4): View | undefined {
  const object = new Object3D();
  for (const entity of entities) {
    const camera = cameraOf(entity);
    if (!camera && !entity.children) continue;
    place(object, entity);
    object.updateMatrix();
    const matrix = object.matrix.premultiply(above);
    const target = new Vector3().setFromMatrixPosition(matrix);
    if (camera) return { position: new Vector3(...camera.offset).add(target), target };
    const below = cameraView(entity.children ?? [], matrix);
    if (below) return below;
  }
  return undefined;
}

/** The least distance from their centre at which a camera sees all of `bounds`. */
function distanceToSee(
  { min, max }: Box3,
  toEye: Vector3,
  { fov, aspect }: PerspectiveCamera,
): number {
  const slope = Math.tan(MathUtils.degToRad(fov / 2));
  const toCamera = new Matrix4().lookAt(toEye, new Vector3(), Object3D.DEFAULT_UP).invert();
  const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
    const signs = new Vector3(corner & 1, (corner >> 1) & 1, corner >> 2).subScalar(0.5);
    const { x, y, z } = max.clone().sub(min).multiply(signs).applyMatrix4(toCamera);
    return z + Math.max(Math.abs(x) / aspect, Math.abs(y)) / slope;
  });
  return Math.max(...distances);
}

/**
 * Where to look from at first: the scene's camera, or else a place that shows `bounds`. With a
 * `camera`, no corner is cut off, unless the scene is vast.
 */
export function firstView(scene: SceneFile, bounds: Box3, camera?: PerspectiveCamera): View {
  const own = cameraView(scene.entities, new Matrix4());
  if (own) return own;
  const target = bounds.getCenter(new Vector3());
  const toEye = scene.settings?.["2d"] ? new Vector3(0, 0.1, 1) : new Vector3(0.35, 0.55, 1);
  const usual = MathUtils.clamp(0.9 * bounds.getSize(new Vector3()).length(), NEAREST, FARTHEST);
  const fits = camera && usual < FARTHEST && !bounds.isEmpty();
  const distance = Math.max(usual, fits ? distanceToSee(bounds, toEye, camera) : 0);
  return { position: toEye.setLength(distance).add(target), target };
}
