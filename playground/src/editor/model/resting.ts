// Where a new entity can stand without being inside another.

import { PhysicsRunner } from "plumb-physics/scene";
import { Object3D, Vector3 } from "three";
import { Looks, place } from "../../scene/looks.ts";
import type { SceneEntity, SceneFile } from "../../scene/types.ts";

/** Metres above the spot from which it is let down. */
const DROP = 20;
/** Metres off each side, so that a neighbour that it only touches does not hold it up. */
const CLEARANCE = 0.01;

/** Around its shapes, with its origin at zero. */
function boundsOf(entity: SceneEntity) {
  const looks = new Looks();
  function build(part: SceneEntity): Object3D {
    const object = new Object3D();
    place(object, part);
    looks.set(object, part.collider ? { ...part, data: undefined } : part);
    for (const child of part.children ?? []) object.add(build(child));
    return object;
  }
  const top = build({ ...entity, position: undefined });
  top.updateMatrixWorld();
  const bounds = looks.boundsOf(top);
  looks.dispose();
  return bounds;
}

/** Its position when its AABB is let down over a spot, until that meets the spot or anything solid. */
export async function restingPlace(scene: SceneFile, entity: SceneEntity, spot: Vector3) {
  const position = new Vector3().fromArray(entity.position ?? [0, 0, 0]).add(spot);
  const bounds = boundsOf(entity);
  if (bounds.isEmpty()) return position;
  const { x, z } = bounds
    .getSize(new Vector3())
    .divideScalar(2)
    .subScalar(CLEARANCE)
    .max(new Vector3().setScalar(CLEARANCE));
  const start = bounds
    .getCenter(new Vector3())
    .add(position)
    .setY(spot.y + DROP + CLEARANCE);
  const runner = await PhysicsRunner.load(scene);
  try {
    await runner.start();
    const hit = runner.world?.shapeCast(
      { box: [x, CLEARANCE, z] },
      start.toArray(),
      [0, -1, 0],
      DROP,
    );
    // One that starts inside something, as below a tower, has found no top.
    const lift = hit?.distance ? Math.round(100 * (DROP - hit.distance)) / 100 : 0;
    return position.setY(spot.y + lift + Math.max(position.y - spot.y, -bounds.min.y));
  } finally {
    runner.destroy();
  }
}
