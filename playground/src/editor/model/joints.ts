import type { Matrix4, Vector3 } from "three";
import {
  frameOf,
  holdOf,
  lineToName,
  mirrored,
  motionOf,
  turnOf,
  vectorOf,
} from "../../scene/joints.ts";
import type { SceneFile, SceneJoint } from "../../scene/types.ts";
import type { Edit } from "./edits.ts";
import { freeName, namesIn } from "./names.ts";
import { quadOf, settle, tripleOf, worldPosition } from "./pose.ts";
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

const UP = [0, 1, 0];
const NO_TURN = [0, 0, 0, 1];
const NO_PLACEMENT = {
  axis: UP,
  anchorA: [0, 0, 0],
  anchorB: [0, 0, 0],
  frameA: NO_TURN,
  frameB: NO_TURN,
};

/** `written` itself, unless the vector has really changed. */
function rewritten(written: unknown, next: Vector3, none?: number[]) {
  const old = vectorOf(written ?? none);
  const settled = settle(next, old);
  return settled.equals(old) ? written : settled.toArray();
}

/** A joint that is placed in the world, after both of its ends have made one motion. */
export function carried(joint: SceneJoint, motion: Matrix4): SceneJoint {
  if (!joint.at) return joint;
  const axis = vectorOf(joint.axis ?? UP);
  const turned = axis.clone().transformDirection(motion).multiplyScalar(axis.length());
  return patch(joint, {
    at: rewritten(joint.at, vectorOf(joint.at).applyMatrix4(motion)),
    axis: rewritten(joint.axis, turned, UP),
  });
}

function withMotion(
  joint: SceneJoint,
  { axis, angularVelocity, rotation }: ReturnType<typeof motionOf>,
) {
  const motor = joint.motor as Record<string, unknown> | undefined;
  const isTurned = rotation && rotation.angleTo(turnOf(motor?.rotation)) > 1e-6;
  const changes = {
    ...(angularVelocity && { angularVelocity: rewritten(motor?.angularVelocity, angularVelocity) }),
    ...(isTurned && { rotation: quadOf(rotation) }),
  };
  return patch(
    joint,
    { axis: rewritten(joint.axis, axis, UP), motor: motor && patch(motor, changes) },
    NO_PLACEMENT,
  );
}

const framesOf = ({ entities }: SceneFile, { a, b }: SceneJoint) =>
  [a, b].map((name) => frameOf(lineToName(entities, name)));

/** Where a joint holds on to A and to B, in the world. */
export function holdsOf(scene: SceneFile, joint: SceneJoint) {
  const [a, b] = framesOf(scene, joint);
  return [holdOf(joint, "A", a), holdOf(joint, "B", b)];
}

/** The same joint, with its point in the world said as an anchor and a frame on each end. */
export function placedByAnchors(scene: SceneFile, joint: SceneJoint): SceneJoint {
  const frames = framesOf(scene, joint);
  const [[anchorA, frameA], [anchorB, frameB]] = frames.map(({ matrix, rotation, mirror }) => [
    tripleOf(vectorOf(joint.at).applyMatrix4(matrix.invert())),
    quadOf(mirrored(rotation.invert(), mirror)),
  ]);
  const anchored = patch(joint, { at: undefined, anchorA, anchorB, frameA, frameB }, NO_PLACEMENT);
  return withMotion(anchored, motionOf(joint, frames[0].mirror));
}

/** The other way round. Of two ends that do not meet, B's counts, unless only A's is given. */
export function placedByPoint(scene: SceneFile, joint: SceneJoint): SceneJoint {
  const [a, b] = holdsOf(scene, joint);
  const at = tripleOf((joint.anchorA && !joint.anchorB ? a : b).point);
  const anchors = { anchorA: undefined, anchorB: undefined, frameA: undefined, frameB: undefined };
  const motion = motionOf(joint, framesOf(scene, joint)[0].mirror, a.rotation);
  return withMotion(patch(joint, { ...anchors, at }), motion);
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
