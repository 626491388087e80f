import { type Box3, Matrix4, Object3D, Vector3 } from "three";
import { cameraOf } from "./data.ts";
import { place } from "./looks.ts";
import type { SceneEntity, SceneFile } from "./types.ts";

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

/** Where to look from at first: the scene's camera, or else a place that shows all of `bounds`. */
export function firstView(scene: SceneFile, bounds: Box3): View {
  const own = cameraView(scene.entities, new Matrix4());
  if (own) return own;
  const target = bounds.getCenter(new Vector3());
  const distance = Math.min(Math.max(0.9 * bounds.getSize(new Vector3()).length(), 8), 120);
  const toEye = scene.settings?.["2d"] ? new Vector3(0, 0.1, 1) : new Vector3(0.35, 0.55, 1);
  return { position: toEye.setLength(distance).add(target), target };
}
