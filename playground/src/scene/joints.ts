// Where a scene's joints hold on, in the world, by the engine's rules.
//
// The engine keeps a mirror apart from a rotation: an entity's frame is a rotation and a sign for
// each axis. A matrix has lost which axis was mirrored, so the frames are worked out here in the
// same way. Only + − × ÷ and sqrt are used, since a spawned prefab's joints are placed by these.

import { Matrix4, Quaternion, Vector3 } from "three";
import { isRecord } from "./data.ts";
import type { Links, Quat, SceneEntity, SceneJoint, Vec3 } from "./types.ts";

export interface Frame {
  matrix: Matrix4;
  rotation: Quaternion;
  /** 1 or −1 for each axis. */
  mirror: Vector3;
}

/** One end of a joint, in the world. */
export interface Hold {
  point: Vector3;
  rotation: Quaternion;
}

export const vectorOf = (value: unknown) => new Vector3().fromArray((value ?? [0, 0, 0]) as Vec3);
export const turnOf = (value: unknown) =>
  new Quaternion().fromArray((value ?? [0, 0, 0, 1]) as Quat).normalize();

function mirroredSpin(spin: Vector3, mirror: Vector3): Vector3 {
  return spin.multiply(mirror).multiplyScalar(mirror.x * mirror.y * mirror.z);
}

/** Its own inverse. */
export function mirrored({ x, y, z, w }: Quaternion, mirror: Vector3): Quaternion {
  return new Quaternion(...mirroredSpin(new Vector3(x, y, z), mirror).toArray(), w);
}

/** Of the last of a line of entities, each the parent of the next. */
export function frameOf(line: readonly SceneEntity[]): Frame {
  const frame = { matrix: new Matrix4(), rotation: new Quaternion(), mirror: new Vector3(1, 1, 1) };
  for (const { position, rotation, scale = [1, 1, 1] } of line) {
    frame.matrix.multiply(
      new Matrix4().compose(vectorOf(position), turnOf(rotation), vectorOf(scale)),
    );
    frame.rotation.multiply(mirrored(turnOf(rotation), frame.mirror));
    frame.mirror.multiply(vectorOf(scale.map(Math.sign)));
  }
  return frame;
}

/** The line that leads to the entity of this name, or an empty one. */
export function lineToName(entities: readonly SceneEntity[], name: string): SceneEntity[] {
  for (const entity of entities) {
    const below = entity.name === name ? [] : lineToName(entity.children ?? [], name);
    if (entity.name === name || below.length > 0) return [entity, ...below];
  }
  return [];
}

export function holdOf(
  joint: SceneJoint,
  end: "A" | "B",
  { matrix, rotation, mirror }: Frame,
): Hold {
  if (joint.at) return { point: vectorOf(joint.at), rotation: new Quaternion() };
  return {
    point: vectorOf(joint[`anchor${end}`]).applyMatrix4(matrix),
    rotation: rotation.clone().multiply(mirrored(turnOf(joint[`frame${end}`]), mirror)),
  };
}

/** The axis and a ball's motor, which are given in the joint's frame, after a mirror and a turn. */
export function motionOf(joint: SceneJoint, mirror: Vector3, turn = new Quaternion()) {
  const { angularVelocity, rotation } = isRecord(joint.motor) ? joint.motor : ({} as SceneJoint);
  const axis = vectorOf(joint.axis ?? [0, 1, 0]);
  const isSlider = joint.kind === "slider" || joint.kind === "prismatic";
  return {
    axis: (isSlider ? axis.multiply(mirror) : mirroredSpin(axis, mirror)).applyQuaternion(turn),
    angularVelocity: angularVelocity
      ? mirroredSpin(vectorOf(angularVelocity), mirror).applyQuaternion(turn)
      : undefined,
    rotation: rotation
      ? mirrored(turnOf(rotation), mirror).premultiply(turn).multiply(turn.clone().invert())
      : undefined,
  };
}

/** The joints and ignored pairs within a prefab, as in a scene that holds only it. */
export function linksOf({ data }: SceneEntity): Links {
  const { joints, ignoredPairs } = isRecord(data?.prefabLinks)
    ? data.prefabLinks
    : ({} as Record<string, unknown>);
  return {
    ...(Array.isArray(joints) && joints.every(isRecord) && { joints: joints as SceneJoint[] }),
    ...(Array.isArray(ignoredPairs) &&
      ignoredPairs.every(Array.isArray) && { ignoredPairs: ignoredPairs as [string, string][] }),
  };
}
