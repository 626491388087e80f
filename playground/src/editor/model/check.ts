// The engine judges every edit, so the open scene is always one that `plumb run` takes.

import { checkScene } from "../../scene/check.ts";
import type { SceneEntity, SceneFile } from "../../scene/types.ts";
import { linkedNames } from "./names.ts";
import { findPrefab, prefabAsScene, prefabNames } from "./prefabs.ts";
import { identityOf } from "./tree.ts";

const NAME = "scene";

function withoutData({ data: _, children, ...physics }: SceneEntity): SceneEntity {
  return { ...physics, children: children?.map(withoutData) };
}

/** Whether its children are judged as they were before, and each regardless of the others. */
function isSameGroup(entity: SceneEntity, old: SceneEntity): boolean {
  const { children: _, data: __, ...keys } = { ...old, ...entity };
  const isSame = Object.keys(keys).every(
    (key) => Reflect.get(entity, key) === Reflect.get(old, key),
  );
  return isSame && !entity.rigidBody && !entity.ragdoll;
}

/** All that could have become wrong. What passed before, and stands alone, is left out. */
function doubtfulPart(scene: SceneFile, passed: SceneFile): SceneFile {
  if (scene.settings !== passed.settings)
    return doubtfulPart(scene, { settings: scene.settings, entities: [] });
  const linked = linkedNames(scene);
  const isTied = ({ name, rigidBody, character, children }: SceneEntity): boolean =>
    (name !== undefined && linked.has(name)) ||
    (rigidBody ?? character)?.id !== undefined ||
    (children ?? []).some(isTied);
  function doubtful(entities: readonly SceneEntity[] = [], before: readonly SceneEntity[] = []) {
    const olds = new Map(before.map((old) => [identityOf(old), old]));
    return entities.flatMap((entity): SceneEntity[] => {
      const old = olds.get(identityOf(entity));
      if (entity === old && !isTied(entity)) return [];
      if (!old || !isSameGroup(entity, old)) return [withoutData(entity)];
      return [{ ...entity, data: undefined, children: doubtful(entity.children, old.children) }];
    });
  }
  const prefabs = Object.entries(scene.prefabs ?? {})
    .filter(([name, prefab]) => prefab !== findPrefab(passed, name))
    .map(([name, prefab]) => [name, withoutData(prefab)]);
  return {
    ...scene,
    entities: doubtful(scene.entities, passed.entities),
    prefabs: Object.fromEntries(prefabs),
  };
}

/** Rejects in the engine's words, but for the place in a text that nobody has seen. */
export async function checkEdit(scene: SceneFile, passed: SceneFile): Promise<void> {
  try {
    await checkScene(doubtfulPart(scene, passed), NAME);
    for (const name of prefabNames(scene)) {
      if (findPrefab(scene, name) === findPrefab(passed, name)) continue;
      const alone = prefabAsScene(scene, name);
      if (linkedNames(alone).size > 0)
        await checkScene(doubtfulPart(alone, { entities: [] }), NAME);
    }
  } catch (cause) {
    if (!(cause instanceof Error)) throw cause;
    const reason = cause.message
      .replace(new RegExp(`^${NAME}(:\\d+)*: `), "")
      .replace(/^(entities|joints|ignoredPairs)\[\d+\](\.children\[\d+\])*[.: ]*/, "")
      .replace(/^\(in (".*?")\)/, "$1");
    throw new Error(reason, { cause });
  }
}
