// Changes to the hierarchy. Each gives the new scene and what to select, or throws why it cannot.

import { linksOf } from "../../scene/joints.ts";
import type { Links, SceneEntity, SceneFile, SceneJoint, Vec3 } from "../../scene/types.ts";
import { withData } from "./components.ts";
import { carried } from "./joints.ts";
import {
  freeName,
  linkedNames,
  linksAmong,
  namesIn,
  withBonesRenamed,
  withLinksRenamed,
  withOwnBonesRenamed,
} from "./names.ts";
import {
  decompose,
  matrixOf,
  type Transform,
  withSettledTransform,
  withTransform,
  worldMatrix,
} from "./pose.ts";
import { withoutIds } from "./prefabs.ts";
import {
  childrenAt,
  entityAt,
  indexOf,
  isSamePath,
  isWithin,
  labelOf,
  type Path,
  parentOf,
  patch,
  splice,
  withEntity,
} from "./tree.ts";

export interface Edit {
  scene: SceneFile;
  /** If left out, the selection stays. */
  selection?: Path | null;
}

/**
 * Puts in a copy of an entity and of the links within it, which can live beside the original: no
 * body id twice, nor a name that must be unique.
 */
function insertCopy(
  scene: SceneFile,
  selection: Path,
  original: SceneEntity,
  links: Links,
): Required<Edit> {
  const linked = new Set([...linkedNames(scene), ...linkedNames(links)]);
  const top = withoutIds(original);
  const staying = namesIn(top.children ?? []).filter((name) => !linked.has(name));
  const taken = new Set([...namesIn(scene.entities), ...staying]);
  const renaming = new Map<string, string>();
  const copy = (entity: SceneEntity): SceneEntity => {
    let { name } = entity;
    if (name !== undefined && (entity === top || linked.has(name))) {
      const old = name;
      name = freeName(old, taken);
      taken.add(name);
      if (linked.has(old)) renaming.set(old, name);
    }
    const children = entity.children?.map(copy);
    return withOwnBonesRenamed(patch(entity, { name, children }), renaming);
  };
  const placed = splice(scene, selection, 0, copy(top));
  const { joints, ignoredPairs } = withLinksRenamed(links, renaming);
  const joined = patch(placed, {
    ...(joints && { joints: [...(scene.joints ?? []), ...joints] }),
    ...(ignoredPairs && { ignoredPairs: [...(scene.ignoredPairs ?? []), ...ignoredPairs] }),
  });
  return { scene: joined, selection };
}

/** A preset or a prefab, with its joints, as the last child of `parent`. */
export function add(
  scene: SceneFile,
  parent: Path,
  entity: SceneEntity,
  position: Vec3 | undefined = entity.position,
): Required<Edit> {
  const placed = patch(entity, { position });
  const links = linksAmong(linksOf(entity), new Set(namesIn([entity])));
  const motion = worldMatrix(scene, parent)
    .multiply(matrixOf(placed))
    .multiply(matrixOf(entity).invert());
  return insertCopy(
    scene,
    [...parent, childrenAt(scene, parent).length],
    entity.data?.prefabLinks ? withData(placed, { prefabLinks: undefined }) : placed,
    patch(links, { joints: links.joints?.map((joint) => carried(joint, motion)) }),
  );
}

/** Joints and ignored pairs with both ends in the copy are copied too. */
export function duplicate(scene: SceneFile, path: Path): Edit {
  const entity = entityAt(scene, path);
  const links = linksAmong(scene, new Set(namesIn([entity])));
  return insertCopy(scene, [...parentOf(path), indexOf(path) + 1], entity, links);
}

/** With its children, and the joints, ignored pairs and bones that name any of them. */
export function remove(scene: SceneFile, path: Path): Edit {
  const parent = parentOf(path);
  const rest = splice(scene, path, 1);
  const gone = (others: readonly SceneEntity[]) => {
    const left = new Set(namesIn(others));
    const names = namesIn([entityAt(scene, path)]).filter((name) => !left.has(name));
    return new Map(names.map((name) => [name, null]));
  };
  const unlinked = withLinksRenamed(rest, gone(rest.entities));
  const siblings = childrenAt(rest, parent);
  const next =
    siblings.length > 0 ? [...parent, Math.min(indexOf(path), siblings.length - 1)] : parent;
  return {
    scene: withBonesRenamed(unlinked, parent, gone(siblings)),
    selection: next.length > 0 ? next : null,
  };
}

export function rename(scene: SceneFile, path: Path, name: string): Edit {
  const old = entityAt(scene, path).name;
  if (name === (old ?? "")) return { scene };
  const linked = linkedNames(scene);
  const isLinked = old !== undefined && linked.has(old);
  if (isLinked && name === "") throw new Error(`"${old}" needs a name, as it is joined by it.`);
  if ((isLinked || linked.has(name)) && namesIn(scene.entities).includes(name)) {
    throw new Error(`Another entity is named "${name}", and a joint must name exactly one.`);
  }
  const next = withEntity(scene, path, (entity) => patch(entity, { name: name || undefined }));
  if (old === undefined) return { scene: next };
  const renaming = new Map([[old, name]]);
  return { scene: withBonesRenamed(withLinksRenamed(next, renaming), parentOf(path), renaming) };
}

/** To just before what is now at `target`, which may be one past the last. It keeps its world pose. */
export function move(scene: SceneFile, path: Path, target: Path): Edit {
  let entity = entityAt(scene, path);
  const parent = parentOf(target);
  if (isWithin(parent, path)) throw new Error(`"${labelOf(entity)}" cannot go inside itself.`);
  if (!isSamePath(parent, parentOf(path))) {
    const local = decompose(worldMatrix(scene, parent).invert().multiply(worldMatrix(scene, path)));
    if (!local) {
      throw new Error(
        `"${labelOf(entity)}" would change its shape, as a parent is scaled unevenly.`,
      );
    }
    entity = withSettledTransform(entity, local);
  }
  const depth = path.length - 1;
  const closesGap = isWithin(target, parentOf(path)) && target[depth] > path[depth];
  const selection = closesGap ? target.with(depth, target[depth] - 1) : target;
  if (isSamePath(selection, path)) return { scene };
  return { scene: splice(splice(scene, path, 1), selection, 0, entity), selection };
}

/** A joint that is placed in the world goes along if both of its ends do. */
export function transform(scene: SceneFile, path: Path, to: Transform): Edit {
  const next = withEntity(scene, path, (entity) => withTransform(entity, to));
  if (next === scene || !scene.joints) return { scene: next };
  const names = new Set(namesIn([entityAt(scene, path)]));
  const goesAlong = ({ a, b, at }: SceneJoint) => at && names.has(a) && names.has(b);
  if (!scene.joints.some(goesAlong)) return { scene: next };
  const motion = worldMatrix(next, path).multiply(worldMatrix(scene, path).invert());
  const joints = scene.joints.map((joint) => (goesAlong(joint) ? carried(joint, motion) : joint));
  return { scene: patch(next, { joints }) };
}

export type Direction = "up" | "down" | "in" | "out";

/** Where one step takes an entity: past a sibling, into the one before it, or out of its parent. */
export function stepTarget(scene: SceneFile, path: Path, direction: Direction): Path | undefined {
  const [parent, index] = [parentOf(path), indexOf(path)];
  if (direction === "out") {
    return parent.length > 0 ? [...parentOf(parent), indexOf(parent) + 1] : undefined;
  }
  if (direction === "down") {
    return index + 1 < childrenAt(scene, parent).length ? [...parent, index + 2] : undefined;
  }
  if (index === 0) return undefined;
  const before = [...parent, index - 1];
  return direction === "up" ? before : [...before, childrenAt(scene, before).length];
}
