// Transforms between the game's objects and the engine's numbers, in both directions.
//
// Nothing announces a write to `position.x`, so each frame compares every watched object with the
// ten numbers last seen in it, and sends those that differ. After the step it writes the bodies that
// moved. Both loops wait on memory, not on arithmetic: a three.js object is kilobytes of small
// pieces. So what they need is kept in arrays by entity index, which lead straight to the position,
// quaternion and scale. They allocate nothing, not even a boxed number, which is why no fraction is
// ever an argument.

import { borrow, error, f32, f64, out, u32 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { PlumbPlacement as Placement, R } from "./abi.js";
import { Authored } from "./authored.js";
import { type Link, r } from "./link.js";
import type { Entity, Xyz } from "./objects.js";
import type { Node, Tree } from "./tree.js";

/** EnTT keeps a version above the index. */
export const INDEX_MASK = 0xfffff;
const WORDS = Placement.sizeof / 4;
// In words from a placement's start, where its position is.
const ENTITY_WORD = Placement.entity / 4;
const ROTATION_WORD = Placement.rotation / 4;
const SCALE_WORD = Placement.scale / 4;

// An object's numbers are in a `PlumbPlacement`'s order, so its position is first.
const ROTATION = 3;
const SCALE = 7;
const NUMBERS = 10;

type Quaternion = Entity["quaternion"];

// A NaN that stays a NaN is no new write, but nothing is lost by sending it again.

function holds(vector: Xyz, seen: Float64Array, at: number): boolean {
  return vector.x === seen[at] && vector.y === seen[at + 1] && vector.z === seen[at + 2];
}

function holdsTurn(q: Quaternion, seen: Float64Array, at: number): boolean {
  return q.x === seen[at] && q.y === seen[at + 1] && q.z === seen[at + 2] && q.w === seen[at + 3];
}

function note(vector: Xyz, seen: Float64Array, at: number): void {
  seen[at] = vector.x;
  seen[at + 1] = vector.y;
  seen[at + 2] = vector.z;
}

function noteTurn(quaternion: Quaternion, seen: Float64Array, at: number): void {
  note(quaternion, seen, at);
  seen[at + 3] = quaternion.w;
}

function isSame(floats: Float32Array, from: number, seen: Float64Array, at: number): boolean {
  return (
    floats[from] === seen[at] &&
    floats[from + 1] === seen[at + 1] &&
    floats[from + 2] === seen[at + 2]
  );
}

/** Writes three doubles to a vector, unless the game has written it since it was seen. */
function showPosition(
  vector: Xyz,
  doubles: Float64Array,
  from: number,
  seen: Float64Array,
  at: number,
): void {
  if (!holds(vector, seen, at)) return;
  vector.x = seen[at] = doubles[from];
  vector.y = seen[at + 1] = doubles[from + 1];
  vector.z = seen[at + 2] = doubles[from + 2];
}

/**
 * Writes three floats to a vector, unless they are only what was seen in it, rounded, or the game has
 * written it since.
 */
function showScale(
  vector: Xyz,
  floats: Float32Array,
  from: number,
  seen: Float64Array,
  at: number,
): void {
  const x = floats[from];
  const y = floats[from + 1];
  const z = floats[from + 2];
  const oldX = seen[at];
  const oldY = seen[at + 1];
  const oldZ = seen[at + 2];
  if (x === Math.fround(oldX) && y === Math.fround(oldY) && z === Math.fround(oldZ)) return;
  if (vector.x !== oldX || vector.y !== oldY || vector.z !== oldZ) return;
  vector.x = seen[at] = x;
  vector.y = seen[at + 1] = y;
  vector.z = seen[at + 2] = z;
}

/** The same, but only `seen` is written. Returns whether it was. */
function takeTurn(
  q: Quaternion,
  floats: Float32Array,
  from: number,
  seen: Float64Array,
  at: number,
) {
  const oldX = seen[at];
  const oldY = seen[at + 1];
  const oldZ = seen[at + 2];
  const oldW = seen[at + 3];
  if (q.x !== oldX || q.y !== oldY || q.z !== oldZ || q.w !== oldW) return false;
  const x = floats[from];
  const y = floats[from + 1];
  const z = floats[from + 2];
  const w = floats[from + 3];
  if (
    x === Math.fround(oldX) &&
    y === Math.fround(oldY) &&
    z === Math.fround(oldZ) &&
    w === Math.fround(oldW)
  )
    return false;
  seen[at] = x;
  seen[at + 1] = y;
  seen[at + 2] = z;
  seen[at + 3] = w;
  return true;
}

const IDENTITY = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);

export function isIdentity({ position, quaternion, scale }: Entity): boolean {
  return (
    holds(position, IDENTITY, 0) &&
    holdsTurn(quaternion, IDENTITY, ROTATION) &&
    holds(scale, IDENTITY, SCALE)
  );
}

export class Transforms<O extends Entity> {
  // By entity index.
  readonly nodes: (Node<O> | undefined)[] = [];
  private readonly objects: O[] = [];
  private readonly positions: Xyz[] = [];
  private readonly quaternions: Quaternion[] = [];
  private readonly scales: Xyz[] = [];
  private readonly authored: (Authored | undefined)[] = [];
  /** Whether the last scan found `matrixAutoUpdate` on. It saves a second visit to the object. */
  private readonly wasAutomatic: boolean[] = [];
  /** `NUMBERS` numbers each. NaN until the first are sent. */
  private seen = new Float64Array();

  /** The indices that `scan` looks at. */
  private readonly watched: number[] = [];
  /** Only the first `outgoingCount` count: emptying a list would free its room. */
  private readonly outgoing: number[] = [];
  private outgoingCount = 0;

  constructor(
    private readonly link: Link,
    private readonly tree: Tree<O>,
  ) {}

  /** For a node that has just been given its entity. */
  add(node: Node<O>): void {
    const index = node.entity & INDEX_MASK;
    const { object } = node;
    this.nodes[index] = node;
    this.objects[index] = object;
    this.positions[index] = object.position;
    this.quaternions[index] = object.quaternion;
    this.scales[index] = object.scale;
    this.authored[index] = node.authored;
    this.wasAutomatic[index] = false;
    const end = NUMBERS * (index + 1);
    if (end > this.seen.length) {
      const larger = new Float64Array(2 * end);
      larger.set(this.seen);
      this.seen = larger;
    }
    this.seen.fill(NaN, end - NUMBERS, end);
  }

  /** Before it loses its entity. */
  remove(node: Node<O>): void {
    this.watch(node, false);
    const { nodes, objects, positions, quaternions, scales, authored } = this;
    const lists: unknown[][] = [nodes, objects, positions, quaternions, scales, authored];
    for (const list of lists) list[node.entity & INDEX_MASK] = undefined;
  }

  setAuthored(node: Node<O>, authored: Authored | undefined): void {
    node.authored = this.authored[node.entity & INDEX_MASK] = authored;
  }

  watch(node: Node<O>, isWatched: boolean): void {
    const { watched } = this;
    if (isWatched === node.watchedAt >= 0) return;
    if (isWatched) {
      node.watchedAt = watched.push(node.entity & INDEX_MASK) - 1;
      return;
    }
    this.wasAutomatic[node.entity & INDEX_MASK] = false;
    const last = watched[watched.length - 1];
    watched[node.watchedAt] = last;
    (this.nodes[last] as Node<O>).watchedAt = node.watchedAt;
    watched.pop();
    node.watchedAt = -1;
  }

  /** Queues each watched object that the game has written. */
  scan(): void {
    const { watched, objects, wasAutomatic } = this;
    for (let place = 0; place < watched.length; ++place) {
      const index = watched[place];
      const isAutomatic = objects[index].matrixAutoUpdate !== false;
      wasAutomatic[index] = isAutomatic;
      if (!isAutomatic) this.readMatrixAt(index);
      if (this.isWritten(index)) this.queue(index);
    }
  }

  queueIfWritten(node: Node<O>): void {
    if (node.entity === R.NO_ENTITY) return;
    this.readMatrix(node);
    if (this.isWritten(node.entity & INDEX_MASK)) this.queue(node.entity & INDEX_MASK);
  }

  /** Takes in the matrix of an object that is drawn by it. */
  readMatrix({ object, entity }: Node<O>): void {
    if (object.matrixAutoUpdate !== false) return;
    if (entity === R.NO_ENTITY) this.tree.readMatrix?.(object, !isIdentity(object));
    else this.readMatrixAt(entity & INDEX_MASK);
  }

  private readMatrixAt(index: number): void {
    const object = this.objects[index];
    if (object.isInstance) return;
    this.tree.readMatrix?.(object, this.isNew(index) ? !isIdentity(object) : this.isWritten(index));
  }

  private isNew(index: number): boolean {
    return Number.isNaN(this.seen[NUMBERS * index]);
  }

  private isWritten(index: number): boolean {
    const { seen } = this;
    const at = NUMBERS * index;
    return !(
      holds(this.positions[index], seen, at) &&
      holdsTurn(this.quaternions[index], seen, at + ROTATION) &&
      holds(this.scales[index], seen, at + SCALE)
    );
  }

  private queue(index: number): void {
    const node = this.nodes[index] as Node<O>;
    const { object } = node;
    const { seen } = this;
    const at = NUMBERS * index;
    if (!this.isNew(index) || node.scripts.length > 0) {
      const authored = node.authored ?? new Authored();
      this.setAuthored(node, authored);
      if (!holdsTurn(object.quaternion, seen, at + ROTATION)) authored.noteRotation(object);
    }
    note(object.position, seen, at);
    noteTurn(object.quaternion, seen, at + ROTATION);
    note(object.scale, seen, at + SCALE);
    this.outgoing[this.outgoingCount++] = index;
  }

  /** Sends what is queued. */
  flush(): void {
    const count = this.outgoingCount;
    if (count === 0) return;
    this.outgoingCount = 0;
    const runner = this.link.enter();
    const address = borrow(count * Placement.sizeof);
    for (let place = 0, to = address >>> 2; place < count; ++place, to += WORDS) {
      const index = this.outgoing[place];
      const { entity, object } = this.nodes[index] as Node<O>;
      const at = NUMBERS * index;
      u32[to + ENTITY_WORD] = entity;
      for (let part = 0; part < ROTATION; ++part) f64[(to >>> 1) + part] = this.seen[at + part];
      for (let part = ROTATION; part < NUMBERS; ++part) {
        f32[to + ROTATION_WORD + part - ROTATION] = this.seen[at + part];
      }
      // The engine will not write back what it was given, and an instance is drawn from its matrix.
      if (object.isInstance) object.updateMatrix?.();
    }
    this.link.check(r.plumb_runner_place(runner, address, count, error));
  }

  /** Gives the objects what physics has written. `followsScan`: no script has run since `scan`. */
  receive(followsScan: boolean): void {
    this.link.check(r.plumb_runner_take_written(this.link.enter(), out, out + 4, error));
    this.showAll(wordAt(out) >>> 2, wordAt(out + 4), followsScan);
  }

  private showAll(first: number, count: number, followsScan: boolean): void {
    const words = u32;
    const floats = f32;
    const doubles = f64;
    const { seen, objects, positions, quaternions, scales, authored, wasAutomatic } = this;
    const { turn } = this.tree;
    for (let from = first, left = count; left > 0; --left, from += WORDS) {
      const index = words[from + ENTITY_WORD] & INDEX_MASK;
      const object = objects[index];
      if (object === undefined) continue;
      const at = NUMBERS * index;
      const quaternion = quaternions[index];
      const own = authored[index];
      showPosition(positions[index], doubles, from >>> 1, seen, at);
      if (
        takeTurn(quaternion, floats, from + ROTATION_WORD, seen, at + ROTATION) &&
        (own !== undefined || !turn?.(object, quaternion, floats, from + ROTATION_WORD))
      ) {
        quaternion.fromArray(floats, from + ROTATION_WORD);
        own?.recallRotation(object);
        if (own !== undefined) noteTurn(quaternion, seen, at + ROTATION);
      }
      if (!isSame(floats, from + SCALE_WORD, seen, at + SCALE)) {
        showScale(scales[index], floats, from + SCALE_WORD, seen, at + SCALE);
      }
      if (followsScan && wasAutomatic[index]) continue;
      if (object.matrixAutoUpdate === false) object.updateMatrix?.();
    }
  }
}
