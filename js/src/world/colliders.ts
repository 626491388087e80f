import { toId, toWhole } from "../engine/arguments.js";
import { c, check, error, list, out, word } from "../engine/instance.js";
import { itemsAt, wordAt } from "../engine/results.js";
import type { ColliderChange, CompoundPart, ResolvedPart } from "../shapes.js";
import type { BodyId, Given } from "../values.js";
import { WorldBodies } from "./bodies.js";
import { partOfBody } from "./shape-reader.js";
import { colliderChangeOf, partOf } from "./shape-writer.js";

export function toPartNumber(collider: unknown): number {
  return toWhole(collider, "collider", 0, 2 ** 31 - 1);
}

/**
 * A body's parts. Each keeps its number for life, and a change wakes only the body and what the part
 * meets. When the centre of mass moves, the parts keep their velocities.
 */
export class WorldColliders extends WorldBodies {
  /** Returns the part's number. What it leaves out comes from the body. */
  addCollider(id: BodyId, part: Given<CompoundPart>): number {
    return word(c.plumb_body_add_collider(this.enter(), toId(id), partOf(part), out, error));
  }

  /** A body may be left with none. */
  removeCollider(id: BodyId, collider: number): void {
    check(c.plumb_body_remove_collider(this.enter(), toId(id), toPartNumber(collider), error));
  }

  /** A part that keeps its shape keeps its contacts. */
  setCollider(id: BodyId, collider: number, change: Given<ColliderChange>): void {
    const world = this.enter();
    const some = colliderChangeOf(change);
    check(c.plumb_body_set_collider(world, toId(id), toPartNumber(collider), some, error));
  }

  /** With every field, so that `addCollider` makes the same part on any body. */
  collider(id: BodyId, collider: number): ResolvedPart {
    return partOfBody(this.enter(), toId(id), toPartNumber(collider)) as ResolvedPart;
  }

  /** The numbers of its parts, ascending. */
  colliders(id: BodyId): number[] {
    const world = this.enter();
    const numbers = list(4, (items, room) =>
      c.plumb_body_colliders(world, toId(id), items, room, out, error),
    );
    return itemsAt(numbers, 4, wordAt);
  }
}
