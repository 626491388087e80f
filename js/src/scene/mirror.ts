// Keeps the engine's entities equal to the tree's objects, in both directions.

import { C } from "../engine/abi.js";
import { bytes, cString } from "../engine/arguments.js";
import { error, out } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { R } from "./abi.js";
import { COMPONENT_KEYS } from "./components.js";
import { type Link, r } from "./link.js";
import type { Entity } from "./objects.js";
import { pack } from "./packed.js";
import { INDEX_MASK, isIdentity, Transforms } from "./transforms.js";
import { byTurn, type Node, type Tree } from "./tree.js";

export class Mirror<O extends Entity> {
  /** Whether entities or components have changed since the runner last caught up with them. */
  isAhead = false;
  /** Replaced by each stop, after which the engine refuses the checkpoints from before. */
  life = {};
  readonly transforms: Transforms<O>;
  /** Objects that have left, for the exits of their contacts: the latest, and those before. */
  departed = [new Map<number, O>(), new Map<number, O>()];
  /** Until the root has a transform or a component, its children are the engine's roots. */
  private rootCounts = false;
  private scriptings = 0;

  constructor(
    readonly link: Link,
    readonly tree: Tree<O>,
    private readonly report: (error: Error, object: O) => void,
  ) {
    this.transforms = new Transforms(link, tree);
  }

  nodeOf(entity: number): Node<O> | undefined {
    const node = this.transforms.nodes[entity & INDEX_MASK];
    return node?.entity === entity ? node : undefined;
  }

  /** All that have an entity. */
  nodes(): Node<O>[] {
    return this.transforms.nodes.filter((node) => node !== undefined);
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
    this.transforms.add(node);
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
    this.transforms.flush();
    for (const [fault, object] of faults) this.report(fault, object);
  }

  /** Sends everything that the game may have written. */
  send(): void {
    this.tree.beforeScan?.();
    this.sendChanges();
    this.transforms.scan();
    this.transforms.flush();
  }

  /** The same, but for `Static` objects too. */
  sendAll(): void {
    this.send();
    for (const node of this.transforms.nodes) if (node) this.transforms.queueIfWritten(node);
    this.transforms.flush();
  }

  /** Sends the transforms that bear on one object. */
  sendAbove(node: Node<O>): void {
    this.sendChanges();
    for (let above: Node<O> | undefined = node; above; above = above.parent) {
      if (above === node || above.watchedAt >= 0) this.transforms.queueIfWritten(above);
    }
    this.transforms.flush();
  }

  /** Gives the objects what physics has written. `followsSend`: no script has run since `send`. */
  receive(followsSend = false): void {
    this.transforms.receive(followsSend);
  }

  private checkRoot(): void {
    const { root } = this.tree;
    this.rootCounts = root.hasPhysics;
    for (let above: Node<O> | undefined = root; above; above = above.parent) {
      this.transforms.readMatrix(above);
      this.rootCounts ||= !isIdentity(above.object);
    }
    if (this.rootCounts) for (const child of root.children ?? []) this.tree.touch(child);
  }

  /** It takes the identifier `former` if that is free. */
  create(node: Node<O>, former: number): void {
    this.link.check(r.plumb_entity_create(this.link.enter(), former, out, error));
    node.entity = wordAt(out);
    this.transforms.add(node);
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
    this.transforms.remove(node);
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
    this.transforms.watch(
      node,
      node.scripts.length > 0 || node.components.static?.tag !== R.PACKED_TRUE,
    );
    this.transforms.queueIfWritten(node);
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
    const changes = pack(Object.fromEntries(keys.map((key) => [key, components[key] ?? null])));
    const runner = this.link.enter();
    const { address, length } = bytes(changes.bytes, "components");
    const status = r.plumb_entity_set_packed(runner, node.entity, address, length, error);
    try {
      this.link.check(status);
    } catch (failure) {
      if (status === C.OUT_OF_MEMORY) throw failure;
      node.sent = {};
      return new RangeError(`${node.label}: ${(failure as Error).message}`);
    }
    node.sent = { ...components };
    return undefined;
  }
}
