// Changes to the hierarchy. Each gives the new scene and what to select, or throws why it cannot.

import { Vector3 } from "three";
import type { SceneEntity, SceneFile, SceneJoint } from "../../scene/types.ts";
import {
  freeName,
  linkedNames,
  namesIn,
  withBonesRenamed,
  withLinksRenamed,
  withOwnBonesRenamed,
} from "./names.ts";
import {
  decompose,
  type Transform,
  type Triple,
  tripleOf,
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

/** A copy that can live beside the original: no body id twice, nor a name that must be unique. */
function copyFor(scene: SceneFile, original: SceneEntity) {
  const taken = new Set(namesIn(scene.entities));
  const linked = linkedNames(scene);
  const renaming = new Map<string, string>();
  const top = withoutIds(original);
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
  return { entity: copy(top), renaming };
}

/** As the last child of `parent`. */
export function add(scene: SceneFile, parent: Path, entity: SceneEntity): Required<Edit> {
  const selection = [...parent, childrenAt(scene, parent).length];
  return { scene: splice(scene, selection, 0, copyFor(scene, entity).entity), selection };
}

/** Joints and ignored pairs with both ends in the copy are copied too. */
export function duplicate(scene: SceneFile, path: Path): Edit {
  const { entity, renaming } = copyFor(scene, entityAt(scene, path));
  const selection = [...parentOf(path), indexOf(path) + 1];
  const links = withLinksRenamed(scene, renaming);
  const copied = new Set(renaming.values());
  const joints = (links.joints ?? [])
    .filter(({ a, b }) => copied.has(a) && copied.has(b))
    .map((joint) => patch({ ...joint }, { id: undefined }));
  const pairs = (links.ignoredPairs ?? []).filter((pair) => pair.every((end) => copied.has(end)));
  const linked = patch(scene, {
    joints: joints.length > 0 ? scene.joints?.concat(joints) : scene.joints,
    ignoredPairs: pairs.length > 0 ? scene.ignoredPairs?.concat(pairs) : scene.ignoredPairs,
  });
  return { scene: splice(linked, selection, 0, entity), selection };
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
    entity = withTransform(entity, local);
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
  const joints = scene.joints.map((joint) => {
    if (!goesAlong(joint)) return joint;
    const axis = new Vector3().fromArray((joint.axis ?? [0, 1, 0]) as Triple);
    const turned = axis.clone().transformDirection(motion);
    return patch(joint, {
      at: tripleOf(new Vector3().fromArray(joint.at as Triple).applyMatrix4(motion)),
      axis: turned.distanceTo(axis.normalize()) < 1e-6 ? joint.axis : tripleOf(turned),
    });
  });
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
