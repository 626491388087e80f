// Joints, ignored pairs and ragdolls refer to entities by name. These keep them right.

import type { Links, SceneEntity, SceneFile } from "../../scene/types.ts";
import { type Path, patch, unlessEmpty, walk, withEntity } from "./tree.ts";

export function namesIn(entities: readonly SceneEntity[]): string[] {
  return [...walk(entities)].flatMap(([{ name }]) => name ?? []);
}

/** Each of these must belong to exactly one entity. */
export function linkedNames({ joints = [], ignoredPairs = [] }: Links): Set<string> {
  return new Set([...joints.flatMap(({ a, b }) => [a, b]), ...ignoredPairs.flat()]);
}

/** Those with both ends among `names`, for a copy, whose joints take whichever ids are free. */
export function linksAmong(links: Links, names: ReadonlySet<string>): Links {
  const joints = links.joints?.filter(({ a, b }) => names.has(a) && names.has(b));
  const pairs = links.ignoredPairs?.filter((pair) => pair.every((end) => names.has(end)));
  return patch<Links>(
    {},
    {
      joints: unlessEmpty(joints?.map((joint) => patch({ ...joint }, { id: undefined })) ?? []),
      ignoredPairs: unlessEmpty(pairs?.map(([a, b]) => [a, b] as const) ?? []),
    },
  );
}

/** `wanted`, or else it with the next number that is free. */
export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  if (!taken.has(wanted)) return wanted;
  const [, stem = `${wanted} `, digits = "1"] = /^(.*?)(\d{1,9})$/s.exec(wanted) ?? [];
  let number = Number(digits) + 1;
  while (taken.has(`${stem}${number}`)) ++number;
  return `${stem}${number}`;
}

/** What each name becomes. Whatever refers to one that becomes `null` is removed. */
export type Renaming = ReadonlyMap<string, string | null>;

function renamed(name: string, renaming: Renaming): string | null {
  const next = renaming.get(name);
  return next === undefined ? name : next;
}

export function withLinksRenamed<T extends Links>(scene: T, renaming: Renaming): T {
  if (![...linkedNames(scene)].some((name) => renaming.has(name))) return scene;
  const joints = scene.joints?.flatMap((joint) => {
    const [a, b] = [renamed(joint.a, renaming), renamed(joint.b, renaming)];
    return a === null || b === null ? [] : [patch(joint, { a, b })];
  });
  const ignoredPairs = scene.ignoredPairs?.flatMap((pair): (typeof pair)[] => {
    const [a, b] = pair.map((name) => renamed(name, renaming));
    if (a === null || b === null) return [];
    return [a === pair[0] && b === pair[1] ? pair : [a, b]];
  });
  const changes: Links = {
    joints: joints && unlessEmpty(joints),
    ignoredPairs: ignoredPairs && unlessEmpty(ignoredPairs),
  };
  return patch<Links>(scene, changes) as T;
}

export function withOwnBonesRenamed(entity: SceneEntity, renaming: Renaming): SceneEntity {
  const { ragdoll } = entity;
  if (!ragdoll?.bones?.some(({ bone }) => renaming.has(bone))) return entity;
  const bones = ragdoll.bones.flatMap((old) => {
    const bone = renamed(old.bone, renaming);
    return bone === null ? [] : [patch(old, { bone })];
  });
  return patch(entity, { ragdoll: bones.length > 0 ? patch(ragdoll, { bones }) : undefined });
}

/** In the ragdolls of the entity at `path` and of its ancestors. */
export function withBonesRenamed(scene: SceneFile, path: Path, renaming: Renaming): SceneFile {
  if (path.length === 0) return scene;
  const next = withEntity(scene, path, (entity) => withOwnBonesRenamed(entity, renaming));
  return withBonesRenamed(next, path.slice(0, -1), renaming);
}
