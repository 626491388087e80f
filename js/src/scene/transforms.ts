// Transforms between objects and the engine's floats. These run for each body on each frame, so they
// allocate nothing: not even a boxed number, which is why no fraction is ever an argument.

import { PlumbPlacement as Placement } from "./abi.js";
import { Authored } from "./authored.js";
import type { Entity } from "./objects.js";
import type { Node } from "./tree.js";

const POSITION = Placement.position / 4;
const ROTATION = Placement.rotation / 4;
const SCALE = Placement.scale / 4;

// A NaN that stays a NaN is no new write, but nothing is lost by sending it again.

function isShifted({ position }: Entity, seen: number[]): boolean {
  return position.x !== seen[0] || position.y !== seen[1] || position.z !== seen[2];
}

function isTurned({ quaternion: q }: Entity, seen: number[]): boolean {
  return q.x !== seen[3] || q.y !== seen[4] || q.z !== seen[5] || q.w !== seen[6];
}

function isScaled({ scale }: Entity, seen: number[]): boolean {
  return scale.x !== seen[7] || scale.y !== seen[8] || scale.z !== seen[9];
}

export function isWritten(object: Entity, seen: number[]): boolean {
  return isShifted(object, seen) || isTurned(object, seen) || isScaled(object, seen);
}

/** Takes in what the game has written. */
export function note(node: Node<Entity>): void {
  const { object, seen } = node;
  if (!Number.isNaN(seen[0]) || node.scripts.length > 0) {
    node.authored ??= new Authored();
    if (isShifted(object, seen)) node.authored.notePosition(object);
    if (isTurned(object, seen)) node.authored.noteRotation(object);
  }
  notePosition(object, seen);
  noteRotation(object, seen);
  seen[7] = object.scale.x;
  seen[8] = object.scale.y;
  seen[9] = object.scale.z;
}

function notePosition({ position }: Entity, seen: number[]): void {
  seen[0] = position.x;
  seen[1] = position.y;
  seen[2] = position.z;
}

function noteRotation({ quaternion }: Entity, seen: number[]): void {
  seen[3] = quaternion.x;
  seen[4] = quaternion.y;
  seen[5] = quaternion.z;
  seen[6] = quaternion.w;
}

/** The −0 makes V8 store it as doubles, as it does `seen`, so the comparisons meet one kind. */
const IDENTITY = [0, -0, 0, 0, 0, 0, 1, 1, 1, 1];

export function isIdentity(object: Entity): boolean {
  return !isWritten(object, IDENTITY);
}

/** Copies the floats at `from` into `seen`, unless they are only what it holds, rounded. */
function take(floats: Float32Array, from: number, seen: number[], to: number, count: number) {
  let same = 0;
  while (same < count && floats[from + same] === Math.fround(seen[to + same])) ++same;
  if (same === count) return false;
  for (let index = 0; index < count; ++index) seen[to + index] = floats[from + index];
  return true;
}

/**
 * From the `PlumbPlacement` at word `at`. A part that the game has written since keeps its value,
 * and so does one that has not changed: three.js would work out its Euler angles anew.
 */
export function show(
  { object, seen, authored }: Node<Entity>,
  floats: Float32Array,
  at: number,
): void {
  if (!isShifted(object, seen) && take(floats, at + POSITION, seen, 0, 3)) {
    object.position.x = seen[0];
    object.position.y = seen[1];
    object.position.z = seen[2];
    authored?.recallPosition(object);
    if (authored) notePosition(object, seen);
  }
  if (!isTurned(object, seen) && take(floats, at + ROTATION, seen, 3, 4)) {
    object.quaternion.fromArray(floats, at + ROTATION);
    authored?.recallRotation(object);
    if (authored) noteRotation(object, seen);
  }
  if (!isScaled(object, seen) && take(floats, at + SCALE, seen, 7, 3)) {
    object.scale.x = seen[7];
    object.scale.y = seen[8];
    object.scale.z = seen[9];
  }
  if (object.matrixAutoUpdate === false) object.updateMatrix?.();
}
