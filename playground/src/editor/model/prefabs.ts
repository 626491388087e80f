// A scene file's prefab is one entity, and can name no joint. So the joints and ignored pairs within
// one are kept in its `data`, from where the editor and `game.spawn` make them for each copy.

import { Matrix4, Vector3 } from "three";
import { frameOf, linksOf } from "../../scene/joints.ts";
import type { Links, SceneEntity, SceneFile } from "../../scene/types.ts";
import { withData } from "./components.ts";
import { carried } from "./joints.ts";
import { freeName, linksAmong, namesIn } from "./names.ts";
import { withSettledTransform, worldPosition } from "./pose.ts";
import { entityAt, labelOf, lineTo, type Path, patch, unlessEmpty } from "./tree.ts";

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

/** The last of a line of entities, alone at the origin, as large and as turned as it is in the world. */
function standingAlone(line: readonly SceneEntity[]): SceneEntity {
  const entity = patch(withoutIds(line[line.length - 1]), { position: undefined });
  const above = line.slice(0, -1).filter(({ rotation, scale }) => rotation ?? scale);
  if (above.length === 0) return entity;
  const { matrix, rotation } = frameOf(line);
  const stretch = new Matrix4()
    .makeRotationFromQuaternion(rotation)
    .invert()
    .multiply(matrix.setPosition(0, 0, 0));
  const scale = new Vector3(stretch.elements[0], stretch.elements[5], stretch.elements[10]);
  const shear = [1, 2, 4, 6, 8, 9].map((at) => Math.abs(stretch.elements[at]));
  if (Math.max(...shear) < 1e-6 * scale.length()) {
    return withSettledTransform(entity, { position: new Vector3(), quaternion: rotation, scale });
  }
  // One entity cannot shear, so it keeps what its ancestors did to it.
  return above.reduceRight(
    (child, { rotation, scale }) => patch<SceneEntity>({}, { rotation, scale, children: [child] }),
    entity,
  );
}

/** The names that stand for a body with no help from an ancestor of `entity`. */
function namesOfBodies(entity: SceneEntity): string[] {
  const hasBody = entity.rigidBody ?? entity.collider ?? entity.character;
  return hasBody ? namesIn([entity]) : (entity.children ?? []).flatMap(namesOfBodies);
}

const endsOf = ({ joints = [], ignoredPairs = [] }: Links) => [
  ...joints.map(({ a, b }) => [a, b]),
  ...ignoredPairs,
];

/** The names of the entities that the one at `path` is linked to, and its prefab cannot be. */
export function partnersLeftOut(scene: SceneFile, path: Path): string[] {
  const entity = entityAt(scene, path);
  const [within, bodies] = [new Set(namesIn([entity])), new Set(namesOfBodies(entity))];
  const ends = endsOf(scene).filter((pair) => pair.some((end) => within.has(end)));
  return [...new Set(ends.flat().filter((end) => !bodies.has(end)))];
}

function withLinks(prefab: SceneEntity, { joints, ignoredPairs }: Links): SceneEntity {
  const old = linksOf(prefab);
  if (joints === old.joints && ignoredPairs === old.ignoredPairs) return prefab;
  return withData(prefab, { prefabLinks: unlessEmpty(patch(old, { joints, ignoredPairs })) });
}

/** A copy of an entity with the links within it, without its position, which whoever spawns it gives. */
export function makePrefab(scene: SceneFile, path: Path): SceneFile {
  const entity = entityAt(scene, path);
  const name = freeName(labelOf(entity), new Set(prefabNames(scene)));
  const { joints, ignoredPairs } = linksAmong(scene, new Set(namesOfBodies(entity)));
  const toOrigin = new Matrix4().makeTranslation(worldPosition(scene, path).negate());
  const links = { joints: joints?.map((joint) => carried(joint, toOrigin)), ignoredPairs };
  return withPrefab(scene, name, withLinks(standingAlone(lineTo(scene, path)), links));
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
  return {
    settings: scene.settings,
    entities: prefab ? [prefab] : [],
    ...(prefab && linksOf(prefab)),
  };
}

export function withPrefabFromScene(
  scene: SceneFile,
  name: string,
  { entities, ...links }: SceneFile,
) {
  if (entities.length !== 1) throw new Error("A prefab has one entity at its top.");
  return withPrefab(scene, name, withLinks(entities[0], links));
}
