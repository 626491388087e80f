import type { SceneEntity, SceneFile } from "../../scene/types.ts";
import { freeName } from "./names.ts";
import { entityAt, labelOf, type Path, patch, unlessEmpty } from "./tree.ts";

export const prefabNames = (scene: SceneFile) => Object.keys(scene.prefabs ?? {});

export function findPrefab(scene: SceneFile, name: string): SceneEntity | undefined {
  return prefabNames(scene).includes(name) ? scene.prefabs?.[name] : undefined;
}

/** `undefined` removes it. */
export function withPrefab(
  scene: SceneFile,
  name: string,
  prefab: SceneEntity | undefined,
): SceneFile {
  return patch(scene, { prefabs: unlessEmpty(patch(scene.prefabs ?? {}, { [name]: prefab })) });
}

/** A copy of an entity, without its position, which whoever spawns it gives. */
export function makePrefab(scene: SceneFile, path: Path): SceneFile {
  const entity = entityAt(scene, path);
  const name = freeName(labelOf(entity), new Set(prefabNames(scene)));
  return withPrefab(scene, name, patch(withoutIds(entity), { position: undefined }));
}

/** A copy of an entity and its descendants, whose bodies take whichever ids are free. */
export function withoutIds(entity: SceneEntity): SceneEntity {
  const { rigidBody, character, children } = entity;
  return patch(
    { ...entity },
    {
      rigidBody: rigidBody && patch(rigidBody, { id: undefined }),
      character: character && patch(character, { id: undefined }),
      children: children?.map(withoutIds),
    },
  );
}

export function renamePrefab(scene: SceneFile, old: string, name: string): SceneFile {
  if (name === old) return scene;
  if (name === "") throw new Error("A prefab needs a name, which scripts spawn it by.");
  if (findPrefab(scene, name)) throw new Error(`Another prefab is named "${name}".`);
  const entries = Object.entries(scene.prefabs ?? {});
  const renamed = entries.map(([key, prefab]) => [key === old ? name : key, prefab]);
  return patch(scene, { prefabs: Object.fromEntries(renamed) });
}

/** A prefab is edited as a scene that holds only it. */
export function prefabAsScene(scene: SceneFile, name: string): SceneFile {
  const prefab = findPrefab(scene, name);
  return { settings: scene.settings, entities: prefab ? [prefab] : [] };
}

export function withPrefabFromScene(scene: SceneFile, name: string, { entities }: SceneFile) {
  if (entities.length !== 1) throw new Error("A prefab has one entity at its top.");
  return withPrefab(scene, name, entities[0]);
}
