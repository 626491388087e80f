import { toId, toWhole } from "../engine/arguments.js";
import { borrow, error, list, out } from "../engine/instance.js";
import { itemsAt, wordAt } from "../engine/results.js";
import type { BodyId } from "../values.js";
import { PlumbBodyEntry as Entry, R } from "./abi.js";
import { r } from "./link.js";
import type { Mirror } from "./mirror.js";
import type { Entity } from "./objects.js";
import type { Node, Tree } from "./tree.js";

/** One collider of one body. That of a body's first collider equals the body's id. */
export type ColliderHandle = number;

export interface BodyEntry<O> {
  object: O;
  body: BodyId;
  /** The object's first. */
  collider: ColliderHandle;
}

const IDS = 2 ** 32;

/** `index` is what hits and events call `collider`. */
export function colliderHandle(body: BodyId, index = 0): ColliderHandle {
  return toId(body, "body") + IDS * toWhole(index, "index", 0, 2 ** 20);
}

function indexIn(handle: unknown): number {
  return Math.floor(toWhole(handle, "collider", 0, Number.MAX_SAFE_INTEGER) / IDS);
}

function entryAt<O extends Entity>(address: number, mirror: Mirror<O>): BodyEntry<O> | undefined {
  const object = mirror.objectOf(wordAt(address + Entry.entity));
  const body = wordAt(address + Entry.body);
  if (!object) return undefined;
  return { object, body, collider: colliderHandle(body, wordAt(address + Entry.collider)) };
}

/** What the map needs of the runner's driver. */
interface RegistryDriver<O extends Entity> {
  readonly tree: Tree<O>;
  nodeOf(object: O): Node<O>;
  withBodies(): Mirror<O> | undefined;
}

/** A runner's map between objects and bodies. It is empty while there is no world. */
export class BodyRegistry<O extends Entity> {
  /** @internal */
  private readonly driver: RegistryDriver<O>;

  /** @internal */
  constructor(driver: RegistryDriver<O>) {
    this.driver = driver;
  }

  /** @internal */
  private entityOf(object: O): number {
    return this.driver.tree.find(object)?.entity ?? R.NO_ENTITY;
  }

  /** @internal */
  private find(ask: (runner: number, entry: number) => number): BodyEntry<O> | undefined {
    const mirror = this.driver.withBodies();
    if (!mirror) return undefined;
    const runner = mirror.link.enter();
    const entry = borrow(Entry.sizeof);
    mirror.link.check(ask(runner, entry));
    return entryAt(entry, mirror);
  }

  /**
   * Gives an object that has no body one that you made in `runner.world`. The object goes to the
   * body and follows it, and the body goes when the object leaves the root. A `collider` of
   * 0 is the body's first.
   */
  add(object: O, body: BodyId, collider: ColliderHandle = body): void {
    const [id, index] = [toId(body, "body"), indexIn(collider)];
    if (collider !== 0 && collider % IDS !== id)
      throw new RangeError(`collider is not one of body ${id}`);
    const node = this.driver.nodeOf(object);
    const mirror = this.driver.withBodies();
    if (!mirror) return;
    if (!node.isInside) throw new Error(`${node.label} is not under the runner's root`);
    mirror.sendAbove(node);
    mirror.link.check(r.plumb_registry_add(mirror.link.enter(), node.entity, id, index, error));
    mirror.receive();
  }

  /** Also for an object whose collider joined an ancestor's body. */
  get(object: O): BodyEntry<O> | undefined {
    return this.find((runner, entry) =>
      r.plumb_registry_get(runner, this.entityOf(object), entry, error),
    );
  }

  /** The object that the collider came from. */
  getByColliderHandle(handle: ColliderHandle): BodyEntry<O> | undefined {
    const index = indexIn(handle);
    return this.find((runner, entry) =>
      r.plumb_registry_get_by_collider(runner, handle % IDS, index, entry, error),
    );
  }

  /** Forgets the object's body, which stays in the world and is yours. False if it had none. */
  remove(object: O): boolean {
    const link = this.driver.withBodies()?.link;
    link?.check(r.plumb_registry_remove(link.enter(), this.entityOf(object), out, error));
    return link !== undefined && wordAt(out) !== 0;
  }

  /** By body, then collider. */
  entries(): BodyEntry<O>[] {
    const mirror = this.driver.withBodies();
    if (!mirror) return [];
    const runner = mirror.link.enter();
    const first = list(Entry.sizeof, (items, room) =>
      r.plumb_registry_entries(runner, items, room, out, error),
    );
    return itemsAt(first, Entry.sizeof, (address) => entryAt(address, mirror) ?? []).flat();
  }

  /** Removes every entry. */
  clear(): void {
    const link = this.driver.withBodies()?.link;
    link?.check(r.plumb_registry_clear(link.enter(), error));
  }
}
