import type { SceneFile, SceneJoint } from "../../scene/types.ts";
import type { Edit } from "./edits.ts";
import { freeName, namesIn } from "./names.ts";
import { tripleOf, worldPosition } from "./pose.ts";
import {
  entityAt,
  isSamePath,
  labelOf,
  lineTo,
  type Path,
  patch,
  walk,
  withEntity,
} from "./tree.ts";

/** Each kind with the keys that only some kinds take. */
export const JOINT_KEYS = {
  hinge: ["limits", "friction", "motor"],
  slider: ["limits", "friction", "motor"],
  ball: ["limits", "twistLimits", "coneLimit", "friction", "motor"],
  spring: ["length", "restLength", "stiffness", "damping"],
  rope: ["length", "maxLength"],
  fixed: [],
} satisfies Record<string, string[]>;

export type JointKind = keyof typeof JOINT_KEYS;
export const JOINT_KINDS = Object.keys(JOINT_KEYS) as JointKind[];

export function kindOf({ kind }: SceneJoint): JointKind {
  return ({ spherical: "ball", revolute: "hinge", prismatic: "slider" }[kind] ?? kind) as JointKind;
}

/** Limits and motors mean other things to another kind, so they go. */
export function withKind(joint: SceneJoint, kind: JointKind): SceneJoint {
  const cleared = Object.fromEntries(JOINT_KEYS[kindOf(joint)].map((key) => [key, undefined]));
  return patch(joint, {
    ...cleared,
    kind,
    ...(kind === "spring" && { stiffness: 50, damping: 1 }),
  });
}

/** The entity whose body the one at `path` is part of. */
function ownerOf(scene: SceneFile, path: Path): Path {
  const line = lineTo(scene, path);
  const depth = line.findLastIndex(({ rigidBody }) => rigidBody);
  return depth < 0 || line.at(-1)?.static ? path : path.slice(0, depth + 1);
}

/** The entities with other bodies than that at `path`, nearest first. */
export function partnersOf(scene: SceneFile, path: Path): Path[] {
  const [own, here] = [ownerOf(scene, path), worldPosition(scene, path)];
  return [...walk(scene.entities)]
    .filter(([{ collider, rigidBody, character }]) => (collider ?? rigidBody) && !character)
    .filter(([, other]) => !isSamePath(ownerOf(scene, other), own))
    .map(([, other]) => ({ other, distance: worldPosition(scene, other).distanceTo(here) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ other }) => other);
}

/** The scene with a name on the entity that no other has, as a link needs, and that name. */
export function withOwnName(scene: SceneFile, path: Path): [SceneFile, string] {
  const entity = entityAt(scene, path);
  const names = namesIn(scene.entities);
  if (entity.name && names.indexOf(entity.name) === names.lastIndexOf(entity.name)) {
    return [scene, entity.name];
  }
  const name = freeName(labelOf(entity), new Set(names));
  return [withEntity(scene, path, (old) => patch(old, { name })), name];
}

function withNearest(scene: SceneFile, path: Path) {
  const [partner] = partnersOf(scene, path);
  if (!partner) throw new Error("There is no other body in the scene. Add one first.");
  const [once, a] = withOwnName(scene, partner);
  const [named, b] = withOwnName(once, path);
  return { named, a, b };
}

/** Joins an entity to the nearest other body. */
export function addJoint(scene: SceneFile, path: Path, kind: JointKind): Edit {
  const { named, a, b } = withNearest(scene, path);
  const hasLength = kind === "spring" || kind === "rope";
  const at = hasLength ? undefined : tripleOf(worldPosition(scene, path));
  const joint = patch(withKind({ kind, a, b }, kind), { at });
  return { scene: patch(named, { joints: [...(named.joints ?? []), joint] }) };
}

export function addIgnoredPair(scene: SceneFile, path: Path): Edit {
  const { named, a, b } = withNearest(scene, path);
  return { scene: patch(named, { ignoredPairs: [...(named.ignoredPairs ?? []), [a, b]] }) };
}
