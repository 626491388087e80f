// Reads `data`, which physics never checks: what has the wrong form counts as left out.

import type { CameraData, Look, SceneEntity, SceneFile, Vec3 } from "./types.ts";

const DEFAULT_OFFSET: Vec3 = [0, 5, 10];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isColor(value: unknown): value is string {
  return typeof value === "string" && /^#[\da-f]{6}$/i.test(value);
}

export function lookOf({ data }: SceneEntity): Look {
  const look: unknown = data?.look;
  if (!isRecord(look)) return {};
  return {
    ...(isColor(look.color) && { color: look.color }),
    ...(look.hidden === true && { hidden: true }),
    ...(Array.isArray(look.shapes) && { shapes: look.shapes }),
    ...(typeof look.model === "string" && { model: look.model }),
  };
}

export function scriptsOf({ data }: SceneEntity): readonly string[] {
  const scripts: unknown = data?.scripts;
  return Array.isArray(scripts) ? scripts.filter((each) => typeof each === "string") : [];
}

export function cameraOf({ data }: SceneEntity): Required<CameraData> | undefined {
  const camera: unknown = data?.camera;
  if (!isRecord(camera)) return undefined;
  const { offset } = camera;
  const isOffset = Array.isArray(offset) && offset.length === 3 && offset.every(Number.isFinite);
  return {
    offset: isOffset && offset.some(Boolean) ? [offset[0], offset[1], offset[2]] : DEFAULT_OFFSET,
  };
}

/** Whether any entity or prefab, at any depth, passes the test. */
export function someEntity(scene: SceneFile, test: (entity: SceneEntity) => boolean): boolean {
  const passes = (entity: SceneEntity): boolean =>
    test(entity) || (entity.children ?? []).some(passes);
  return scene.entities.some(passes) || Object.values(scene.prefabs ?? {}).some(passes);
}

export function hasScripts(scene: SceneFile): boolean {
  return someEntity(scene, (entity) => scriptsOf(entity).length > 0);
}

export function hasPhysics(scene: SceneFile): boolean {
  return someEntity(scene, ({ rigidBody, collider, character, ragdoll, softBody }) =>
    Boolean(rigidBody ?? collider ?? character ?? ragdoll ?? softBody),
  );
}
