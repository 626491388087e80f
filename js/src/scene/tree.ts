// The objects that matter to a runner, and their ancestors. They announce their own comings and
// goings, so a frame never walks the scene.

import { R } from "./abi.js";
import type { Authored } from "./authored.js";
import type { Components } from "./components.js";
import type { Entity } from "./objects.js";
import type { Packed } from "./packed.js";
import type { Script, ScriptApi } from "./scripts.js";

/** It lasts as long as its object, so an object that comes back has its components and scripts. */
export class Node<O extends Entity> {
  parent: Node<O> | undefined;
  children: Set<Node<O>> | undefined;
  /** Whether it is the root or below it. */
  isInside = false;
  readonly components: { [Key in keyof Components]?: Packed | undefined } = {};
  /** Replaced whole, so that a hook may add or remove one. */
  scripts: readonly Script<O>[] = [];
  /** Scripts run in the order in which objects got their first. */
  turn = 0;
  api: ScriptApi<O> | undefined;

  // What the engine has been told.
  entity: number = R.NO_ENTITY;
  parentEntity: number = R.NO_ENTITY;
  name = "";
  sent: Node<O>["components"] = {};
  isScripted = false;
  /** The engine calls scripted entities in this order. */
  scriptedAt = 0;
  /** From the first time that the game moves it, or from the start if it has a script. */
  authored: Authored | undefined;
  /** Its place in the list of those whose transforms are compared, or −1. */
  watchedAt = -1;

  constructor(readonly object: O) {}

  get hasPhysics(): boolean {
    const { rigidBody, collider, character, ragdoll } = this.components;
    return (rigidBody ?? collider ?? character ?? ragdoll) !== undefined;
  }

  /** As the engine's messages begin. */
  get label(): string {
    const { name } = this.object;
    if (name !== "") return `entity ${JSON.stringify(name)}`;
    return this.entity === R.NO_ENTITY ? "an unnamed entity" : `entity ${this.entity}`;
  }
}

export function byTurn(a: { turn: number }, b: { turn: number }): number {
  return a.turn - b.turn;
}

export class Tree<O extends Entity> {
  readonly root: Node<O>;
  /** Those inside that are new, have another parent, or were given components or scripts. */
  readonly changed = new Set<Node<O>>();
  /** Those that have left and still have an entity. */
  readonly left = new Set<Node<O>>();
  /** Whether an object has ever been inside with physics. */
  hasMetPhysics = false;
  /** Brings up to date the objects that stand for something else. */
  beforeScan: (() => void) | undefined;
  /** For an object whose `matrixAutoUpdate` is off. */
  readMatrix: ((object: O, arePartsWritten: boolean) => void) | undefined;
  /** A cheaper `quaternion.fromArray`, for what physics alone turns. It may decline. */
  turn:
    | ((object: O, quaternion: O["quaternion"], floats: Float32Array, at: number) => boolean)
    | undefined;
  /** Rises whenever the objects inside, or their scripts, may have changed. */
  edition = 0;
  private readonly nodes = new WeakMap<Entity, Node<O>>();
  private readonly moved = new Set<Node<O>>();

  constructor(
    root: O,
    private readonly onMove: () => void,
  ) {
    this.root = this.track(root);
  }

  private readonly listener = ({ target }: { target: Entity }) => {
    const node = this.nodes.get(target);
    if (!node) return;
    this.moved.add(node);
    this.onMove();
  };

  find(object: O): Node<O> | undefined {
    return this.nodes.get(object);
  }

  track(object: O): Node<O> {
    let node = this.nodes.get(object);
    if (!node) {
      node = new Node(object);
      this.nodes.set(object, node);
      object.addEventListener("added", this.listener);
      object.addEventListener("removed", this.listener);
      this.moved.add(node);
    }
    return node;
  }

  /** The bones of a ragdoll have no components of their own. */
  trackBelow(object: Entity): void {
    for (const child of object.children) {
      const node = this.track(child as O);
      if (node.name !== child.name) this.touch(node);
      this.trackBelow(child);
    }
  }

  touch(node: Node<O>): void {
    ++this.edition;
    if (!node.isInside) return;
    this.changed.add(node);
    this.hasMetPhysics ||= node.hasPhysics;
  }

  /** Takes in what has been added and removed. One that only changed its parent never left. */
  settle(): void {
    if (this.moved.size === 0) return;
    for (const node of this.moved) this.relink(node);
    for (const node of this.moved) this.place(node);
    this.moved.clear();
    ++this.edition;
  }

  private relink(node: Node<O>): void {
    const { parent } = node.object;
    node.parent?.children?.delete(node);
    node.parent = parent ? this.track(parent as O) : undefined;
    if (!node.parent) return;
    node.parent.children ??= new Set();
    node.parent.children.add(node);
  }

  private place(node: Node<O>): void {
    let above: Node<O> | undefined = node;
    while (above && above !== this.root) above = above.parent;
    this.mark(node, above !== undefined);
    // An ancestor of the root has an entity too, for its transform.
    if (node.isInside || (node.entity !== R.NO_ENTITY && !this.left.has(node))) {
      this.changed.add(node);
    }
  }

  private mark(node: Node<O>, isInside: boolean): void {
    if (node.isInside === isInside) return;
    node.isInside = isInside;
    if (isInside) {
      this.touch(node);
    } else {
      this.changed.delete(node);
      if (node.entity !== R.NO_ENTITY) this.left.add(node);
    }
    for (const child of node.children ?? []) this.mark(child, isInside || child === this.root);
  }

  /** Lets go of the root's objects and of its ancestors, which would keep the runner alive. */
  release(): void {
    this.settle();
    let top = this.root;
    while (top.parent) top = top.parent;
    const all = [top];
    for (const { object, children = [] } of all) {
      object.removeEventListener("added", this.listener);
      object.removeEventListener("removed", this.listener);
      for (const child of children) all.push(child);
    }
  }
}
