// A scene is never changed in place: an edit copies the way down to what it changes and shares the
// rest. So a step of undo is cheap, and `===` tells what is untouched.

import type { EntityPath, SceneEntity, SceneFile } from "../../scene/types.ts";

/** `[]` stands for the scene itself. */
export type Path = EntityPath;

export type Changes<T> = { [Key in keyof T]?: T[Key] | undefined };

/** What an object shares with the copies that `patch` makes of it. */
interface Lineage {
  identity: number;
  first: object;
}

const lineages = new WeakMap<object, Lineage>();
let lastIdentity = 0;

function lineageOf(object: object): Lineage {
  const lineage = lineages.get(object) ?? { identity: ++lastIdentity, first: object };
  lineages.set(object, lineage);
  return lineage;
}

/** Stays the same through `patch`, and wherever the object is moved to. */
export const identityOf = (object: object): number => lineageOf(object).identity;

function isEqual(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const keys = Object.keys(a);
  const isSame = (key: string) => isEqual(Reflect.get(a, key), Reflect.get(b, key));
  return keys.length === Object.keys(b).length && keys.every(isSame);
}

/**
 * A copy with some keys set, and those that are `undefined` removed. No change, no copy.
 * A key that is set to its value in `defaults` is left out, unless the author wrote it.
 */
export function patch<T extends object>(object: T, changes: Changes<T>, defaults: object = {}): T {
  const lineage = lineageOf(object);
  const members = new Map(Object.entries(object));
  let isChanged = false;
  for (const [key, given] of Object.entries(changes)) {
    const mayBeLeftOut = Object.hasOwn(defaults, key) && !Object.hasOwn(lineage.first, key);
    const isDefault = mayBeLeftOut && isEqual(given, Reflect.get(defaults, key));
    const value = isDefault ? undefined : given;
    isChanged ||= members.get(key) !== value;
    if (value === undefined) members.delete(key);
    else members.set(key, value);
  }
  if (!isChanged) return object;
  const copy = Object.fromEntries(members) as T;
  lineages.set(copy, lineage);
  return copy;
}

export function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

export const parentOf = (path: Path): Path => path.slice(0, -1);
export const indexOf = (path: Path): number => path.at(-1) ?? 0;
export const isWithin = (path: Path, ancestor: Path) => ancestor.every((at, i) => path[i] === at);
export const isSamePath = (a: Path, b: Path) => a.length === b.length && isWithin(a, b);

/** The entities on the way, from the top down. It ends early where the path leads nowhere. */
export function lineTo(scene: SceneFile, path: Path): SceneEntity[] {
  const line: SceneEntity[] = [];
  for (const index of path) {
    const entity = (line.length > 0 ? line.at(-1)?.children : scene.entities)?.[index];
    if (!entity) break;
    line.push(entity);
  }
  return line;
}

export function findEntity(scene: SceneFile, path: Path): SceneEntity | undefined {
  return lineTo(scene, path)[path.length - 1];
}

export function entityAt(scene: SceneFile, path: Path): SceneEntity {
  const entity = findEntity(scene, path);
  if (!entity) throw new Error("That entity is no longer there.");
  return entity;
}

export function childrenAt(scene: SceneFile, path: Path): readonly SceneEntity[] {
  return path.length === 0 ? scene.entities : (entityAt(scene, path).children ?? []);
}

export function withChildren(
  scene: SceneFile,
  parent: Path,
  children: readonly SceneEntity[],
): SceneFile {
  if (parent.length === 0) return patch(scene, { entities: children });
  return withEntity(scene, parent, (entity) => patch(entity, { children: unlessEmpty(children) }));
}

export function withEntity(
  scene: SceneFile,
  path: Path,
  change: (old: SceneEntity) => SceneEntity,
): SceneFile {
  const old = entityAt(scene, path);
  const entity = change(old);
  if (entity === old) return scene;
  const parent = parentOf(path);
  return withChildren(scene, parent, childrenAt(scene, parent).with(indexOf(path), entity));
}

export function splice(scene: SceneFile, path: Path, removed: number, ...added: SceneEntity[]) {
  const parent = parentOf(path);
  const children = childrenAt(scene, parent).toSpliced(indexOf(path), removed, ...added);
  return withChildren(scene, parent, children);
}

/** Every entity with its path, each before its children. */
export function* walk(
  entities: readonly SceneEntity[],
  above: Path = [],
): Generator<[SceneEntity, Path]> {
  for (const [index, entity] of entities.entries()) {
    const path = [...above, index];
    yield [entity, path];
    if (entity.children) yield* walk(entity.children, path);
  }
}

export const labelOf = (entity: SceneEntity) => entity.name || "unnamed";
