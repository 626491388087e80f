// Keeps the engine's entities equal to the tree's objects, in both directions.

import { C } from "../engine/abi.js";
import { borrow, error, f32, f64, out, u32 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { PlumbPlacement as Placement, R } from "./abi.js";
import { COMPONENT_KEYS } from "./components.js";
import { type Json, spelledOut } from "./json.js";
import { cString, type Link, r } from "./link.js";
import type { Entity } from "./objects.js";
import { isIdentity, isWritten, note, show } from "./transforms.js";
import { byTurn, type Node, type Tree } from "./tree.js";

/** EnTT keeps a version above the index. */
const INDEX_MASK = 0xfffff;
const WORDS = Placement.sizeof / 4;

export class Mirror<O extends Entity> {
  /** Whether entities or components have changed since the runner last caught up with them. */
  isAhead = false;
  /** Replaced by each stop, after which the engine refuses the checkpoints from before. */
  life = {};
  private readonly byIndex: (Node<O> | undefined)[] = [];
  private readonly watched: Node<O>[] = [];
  /** Only the first `outgoingCount` count: emptying a list would free its room. */
  private readonly outgoing: (Node<O> | undefined)[] = [];
  private outgoingCount = 0;
  /** Objects that have left, for the exits of their contacts: the latest, and those before. */
  departed = [new Map<number, O>(), new Map<number, O>()];
  /** Until the root has a transform or a component, its children are the engine's roots. */
  private rootCounts = false;
  private scriptings = 0;

  constructor(
    readonly link: Link,
    readonly tree: Tree<O>,
    private readonly report: (error: Error, object: O) => void,
  ) {}

  nodeOf(entity: number): Node<O> | undefined {
    const node = this.byIndex[entity & INDEX_MASK];
    return node?.entity === entity ? node : undefined;
  }

  /** All that have an entity. */
  nodes(): Node<O>[] {
    return this.byIndex.filter((node) => node !== undefined);
  }

  objectOf(entity: number): O | null {
    if (entity === R.NO_ENTITY) return null;
    const [latest, earlier] = this.departed;
    return this.nodeOf(entity)?.object ?? latest.get(entity) ?? earlier.get(entity) ?? null;
  }

  get hasDeparted(): boolean {
    return this.departed[0].size + this.departed[1].size > 0;
  }

  /** Call it after a frame that had a step. */
  forgetDeparted(): void {
    this.departed[1].clear();
    this.departed.reverse();
  }

  /** For an entity that the engine has made, with all that the node says. */
  adopt(node: Node<O>, entity: number, parentEntity: number): void {
    Object.assign(node, { entity, parentEntity, name: node.object.name });
    node.sent = { ...node.components };
    this.byIndex[entity & INDEX_MASK] = node;
  }

  /** Sends what has come, gone and been set. */
  sendChanges(): void {
    const { tree } = this;
    tree.settle();
    if (!this.rootCounts) this.checkRoot();
    if (tree.left.size === 0 && tree.changed.size === 0) return;
    this.isAhead = true;
    this.destroyLeft();
    const rescripted = new Set<Node<O>>();
    const faults: [Error, O][] = [];
    for (const node of tree.changed) {
      this.sendNode(node);
      if (!node.isInside) continue;
      const fault = this.sendComponents(node);
      if (node.scripts.length > 0 !== node.isScripted) rescripted.add(node);
      if (fault) faults.push([fault, node.object]);
      if (node.components.ragdoll) tree.trackBelow(node.object);
      tree.settle();
    }
    tree.changed.clear();
    for (const node of [...rescripted].sort(byTurn)) this.sendScripted(node);
    this.flushOutgoing();
    for (const [fault, object] of faults) this.report(fault, object);
  }

  /** Sends everything that the game may have written. */
  send(): void {
    this.tree.beforeScan?.();
    this.sendChanges();
    const { watched } = this;
    for (let index = 0; index < watched.length; ++index) this.queueIfWritten(watched[index]);
    this.flushOutgoing();
  }

  /** The same, but for `Static` objects too. */
  sendAll(): void {
    this.send();
    for (const node of this.byIndex) if (node) this.queueIfWritten(node);
    this.flushOutgoing();
  }

  /** Sends the transforms that bear on one object. */
  sendAbove(node: Node<O>): void {
    this.sendChanges();
    for (let above: Node<O> | undefined = node; above; above = above.parent) {
      if (above === node || above.watchedAt >= 0) this.queueIfWritten(above);
    }
    this.flushOutgoing();
  }

  /** Gives the objects what physics has written. */
  receive(): void {
    this.link.check(r.plumb_runner_take_written(this.link.enter(), out, out + 4, error));
    const first = wordAt(out) >>> 2;
    const end = first + WORDS * wordAt(out + 4);
    for (let at = first; at < end; at += WORDS) {
      const node = this.byIndex[u32[at] & INDEX_MASK];
      if (node) show(node, f32, at);
    }
  }

  private checkRoot(): void {
    const { root } = this.tree;
    this.rootCounts = root.hasPhysics;
    for (let above: Node<O> | undefined = root; above; above = above.parent) {
      if (above.object.matrixAutoUpdate === false) this.readMatrix(above);
      this.rootCounts ||= !isIdentity(above.object);
    }
    if (this.rootCounts) for (const child of root.children ?? []) this.tree.touch(child);
  }

  /** It takes the identifier `former` if that is free. */
  create(node: Node<O>, former: number): void {
    this.link.check(r.plumb_entity_create(this.link.enter(), former, out, error));
    node.entity = wordAt(out);
    node.seen[0] = NaN;
    this.byIndex[node.entity & INDEX_MASK] = node;
  }

  destroyLeft(): void {
    this.tree.settle();
    for (const node of this.tree.left) if (!node.isInside) this.destroy(node);
    this.tree.left.clear();
  }

  destroy(node: Node<O>): void {
    this.isAhead = true;
    this.link.check(r.plumb_entity_destroy(this.link.enter(), node.entity, error));
    this.departed[0].set(node.entity, node.object);
    this.byIndex[node.entity & INDEX_MASK] = undefined;
    this.watch(node, false);
    node.entity = node.parentEntity = R.NO_ENTITY;
    Object.assign(node, { name: "", sent: {}, isScripted: false });
  }

  private sendNode(node: Node<O>): void {
    const { link } = this;
    const parent = node.parent === this.tree.root && !this.rootCounts ? undefined : node.parent;
    if (parent?.entity === R.NO_ENTITY) this.sendNode(parent);
    if (node.entity === R.NO_ENTITY) this.create(node, R.NO_ENTITY);
    const parentEntity = parent?.entity ?? R.NO_ENTITY;
    if (parentEntity !== node.parentEntity) {
      link.check(r.plumb_entity_set_parent(link.enter(), node.entity, parentEntity, error));
      node.parentEntity = parentEntity;
    }
    if (node.name !== node.object.name) {
      node.name = node.object.name;
      link.check(r.plumb_entity_set_name(link.enter(), node.entity, cString(node.name), error));
    }
    this.watch(node, node.scripts.length > 0 || node.components.static?.text !== "true");
    this.queueIfWritten(node);
  }

  /** The engine puts a scripted entity last in turn, also one that was scripted already. */
  sendScripted(node: Node<O>): void {
    const { link } = this;
    node.isScripted = node.scripts.length > 0;
    node.scriptedAt = node.isScripted ? ++this.scriptings : 0;
    link.check(r.plumb_entity_set_scripted(link.enter(), node.entity, +node.isScripted, error));
  }

  /** Returns the refusal, if there is one. */
  private sendComponents(node: Node<O>): Error | undefined {
    const { components, sent } = node;
    const keys = COMPONENT_KEYS.filter((key) => components[key] !== sent[key]);
    if (keys.length === 0) return undefined;
    const json: Json = {
      text: `{${keys.map((key) => `"${key}":${components[key]?.text ?? "null"}`)}}`,
      numbers: ([] as number[]).concat(...keys.map((key) => components[key]?.numbers ?? [])),
    };
    const { link } = this;
    const runner = link.enter();
    const numbers = borrow(8 * json.numbers.length);
    f64.set(json.numbers, numbers >>> 3);
    const text = cString(json.text);
    const status = r.plumb_entity_set(
      runner,
      node.entity,
      text,
      numbers,
      json.numbers.length,
      error,
    );
    link.check(C.OK); // The memory may have grown.
    if (status === C.OUT_OF_MEMORY) link.check(status);
    if (status !== C.OK) {
      try {
        // Again with the real numbers, for the refusal to quote.
        link.check(r.plumb_entity_set(runner, node.entity, cString(spelledOut(json)), 0, 0, error));
      } catch (failure) {
        node.sent = {};
        return new RangeError(`${node.label}: ${(failure as Error).message}`);
      }
    }
    node.sent = { ...components };
    return undefined;
  }

  private watch(node: Node<O>, isWatched: boolean): void {
    const { watched } = this;
    if (isWatched === node.watchedAt >= 0) return;
    if (isWatched) {
      node.watchedAt = watched.push(node) - 1;
      return;
    }
    const last = watched[watched.length - 1];
    watched[node.watchedAt] = last;
    last.watchedAt = node.watchedAt;
    watched.pop();
    node.watchedAt = -1;
  }

  private readMatrix({ object, seen }: Node<O>): void {
    const isNew = Number.isNaN(seen[0]);
    this.tree.readMatrix?.(object, isNew ? !isIdentity(object) : isWritten(object, seen));
  }

  private queueIfWritten(node: Node<O>): void {
    if (node.entity === R.NO_ENTITY) return;
    if (node.object.matrixAutoUpdate === false) this.readMatrix(node);
    if (!isWritten(node.object, node.seen)) return;
    note(node);
    this.outgoing[this.outgoingCount++] = node;
  }

  private flushOutgoing(): void {
    const count = this.outgoingCount;
    if (count === 0) return;
    this.outgoingCount = 0;
    const runner = this.link.enter();
    const address = borrow(count * Placement.sizeof);
    for (let index = 0, at = address >>> 2; index < count; ++index, at += WORDS) {
      const node = this.outgoing[index] as Node<O>;
      this.outgoing[index] = undefined;
      u32[at] = node.entity;
      for (let part = 0; part < node.seen.length; ++part) f32[at + 1 + part] = node.seen[part];
      // The engine will not write back what it was given, and an instance is drawn from its matrix.
      if ("isInstance" in node.object) node.object.updateMatrix?.();
    }
    this.link.check(r.plumb_runner_place(runner, address, count, error));
  }
}
