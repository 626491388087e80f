// What can be added to a scene and to an entity, each in a form that the engine takes as it is.

import type { ColliderShape } from "plumb-physics/three";
import { SCRIPT_EXAMPLES } from "../../game/examples.ts";
import { isRecord, lookOf } from "../../scene/data.ts";
import type { EntityData, Look, SceneEntity } from "../../scene/types.ts";
import { type Changes, labelOf, patch, walk } from "./tree.ts";

export const SHAPES = {
  Box: { box: [0.5, 0.5, 0.5] },
  "Round box": { roundBox: [0.5, 0.5, 0.5, 0.1] },
  Sphere: { sphere: 0.5 },
  Capsule: { capsule: [0.25, 0.25] },
  Cylinder: { cylinder: [0.5, 0.5] },
  Cone: { cone: [0.5, 0.5] },
  "Convex hull": {
    convexHull: [-0.5, -0.5, -0.5, 0.5, -0.5, -0.5, 0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0, 0.5, 0],
  },
  "2D box": { shape2d: { box: [0.5, 0.5] } },
  "2D circle": { shape2d: { circle: 0.5 } },
  "2D polygon": { shape2d: { polygon: [-0.5, -0.5, 0.5, -0.5, 0, 0.5] } },
} as const satisfies Record<string, ColliderShape>;

const body = (shape: ColliderShape) => ({ rigidBody: {}, collider: { shapes: [shape] } });
const scenery = (shape: ColliderShape) => ({ static: true, collider: { shapes: [shape] } });
const playerScript = SCRIPT_EXAMPLES.filter(({ title }) => title === "Player").map(
  ({ source }) => source,
);

/** Each one's position is from the spot that it is put on. */
export const PRESETS: Record<string, SceneEntity> = {
  Box: { position: [0, 0.5, 0], ...body(SHAPES.Box) },
  Ball: { position: [0, 0.5, 0], ...body(SHAPES.Sphere) },
  Capsule: { position: [0, 0.5, 0], ...body(SHAPES.Capsule) },
  Cylinder: { position: [0, 0.5, 0], ...body(SHAPES.Cylinder) },
  Floor: { position: [0, -0.25, 0], ...scenery({ box: [6, 0.25, 6] }) },
  Wall: { position: [0, 1, 0], ...scenery({ box: [2, 1, 0.15] }) },
  Trigger: { position: [0, 1, 0], collider: { shapes: [{ box: [1, 1, 1], sensor: true }] } },
  Player: { position: [0, 1, 0], character: {}, data: { scripts: playerScript, camera: {} } },
  Decoration: { position: [0, 0.5, 0], data: { look: { shapes: [SHAPES.Box] } } },
  Empty: {},
};

export function withData(entity: SceneEntity, changes: Changes<EntityData>): SceneEntity {
  if (entity.data !== undefined && !isRecord(entity.data)) {
    throw new Error(`The data of "${labelOf(entity)}" is not an object, so this would replace it.`);
  }
  return patch(entity, { data: patch(entity.data ?? {}, changes, { look: {} }) }, { data: {} });
}

export function withLook(entity: SceneEntity, changes: Changes<Look>): SceneEntity {
  const look = isRecord(entity.data?.look) ? entity.data.look : {};
  return withData(entity, { look: patch<Look>(look, changes, { hidden: false }) });
}

/** An entity that has shapes only to be seen by now collides as those. */
export function withCollider(entity: SceneEntity): SceneEntity {
  const shapes = lookOf(entity).shapes;
  const solid = patch(entity, { collider: { shapes: shapes ?? [SHAPES.Box] } });
  return shapes ? withLook(solid, { shapes: undefined }) : solid;
}

export function withRigidBody(entity: SceneEntity): SceneEntity {
  const lendsShapes = (one: SceneEntity): boolean =>
    !one.rigidBody && !one.static && Boolean(one.collider ?? one.children?.some(lendsShapes));
  const hasShapes = entity.collider ?? entity.children?.some(lendsShapes);
  return patch(hasShapes ? entity : withCollider(entity), { rigidBody: {} });
}

/** The names of the descendants that could be bones. */
export function boneNames({ children = [] }: SceneEntity): string[] {
  const bare = [...walk(children)].filter(
    ([one]) => !one.collider && !one.rigidBody && !one.character,
  );
  return [...new Set(bare.flatMap(([{ name }]) => name ?? []))];
}

export function withRagdoll(entity: SceneEntity): SceneEntity {
  const names = boneNames(entity);
  if (names.length === 0) {
    throw new Error("A ragdoll needs bones: named descendants with no collider of their own.");
  }
  const isHumanoid = names.some((name) => /hips$/i.test(name)) && names.length >= 11;
  return patch(entity, { ragdoll: isHumanoid ? {} : { bones: [{ bone: names[0] }] } });
}
