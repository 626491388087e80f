// What a checkpoint holds on this side of the WebAssembly.

import { R } from "./abi.js";
import type { Authored } from "./authored.js";
import type { Mirror } from "./mirror.js";
import type { Entity } from "./objects.js";
import type { Node } from "./tree.js";

interface SavedNode {
  entity: number;
  scriptedAt: number;
  authored: Authored | undefined;
}

/** Those that have scripts, in the order in which the engine calls them. */
function inTurn<O extends Entity>(mirror: Mirror<O>): Node<O>[] {
  const scripted = mirror.nodes().filter((node) => node.isScripted);
  return scripted.sort((a, b) => a.scriptedAt - b.scriptedAt);
}

export class SavedMirror<O extends Entity> {
  private readonly life: object;
  private readonly nodes = new WeakMap<Entity, SavedNode>();
  private readonly departed: Map<number, O>[];

  constructor(mirror: Mirror<O>) {
    this.life = mirror.life;
    this.departed = mirror.departed.map((objects) => new Map(objects));
    for (const { object, entity, scriptedAt, authored } of mirror.nodes()) {
      this.nodes.set(object, { entity, scriptedAt, authored: authored?.copy() });
    }
  }

  /** Before the engine restores: gives each object its old entity, and so its old body and turn. */
  revive(mirror: Mirror<O>): void {
    if (mirror.life !== this.life) return;
    const { tree } = mirror;
    mirror.destroyLeft();
    // One that has left and come back has another entity, and a newer one may sit in an old place.
    for (const node of mirror.nodes()) {
      if (this.nodes.get(node.object)?.entity === node.entity) continue;
      mirror.destroy(node);
      for (const each of [node, ...(node.children ?? [])]) {
        if (each.isInside || each.entity !== R.NO_ENTITY) tree.changed.add(each);
      }
    }
    for (const node of tree.changed) {
      const saved = this.nodes.get(node.object);
      if (saved && node.entity === R.NO_ENTITY) mirror.create(node, saved.entity);
    }
    mirror.sendChanges();
    const now = inTurn(mirror);
    const turnOf = ({ object }: Node<Entity>) =>
      this.nodes.get(object)?.scriptedAt || Number.MAX_SAFE_INTEGER;
    const wanted = [...now].sort((a, b) => turnOf(a) - turnOf(b));
    const first = wanted.findIndex((node, at) => node !== now[at]);
    if (first >= 0) for (const node of wanted.slice(first)) mirror.sendScripted(node);
  }

  /** After the engine has restored. */
  restore(mirror: Mirror<O>): void {
    for (const node of mirror.nodes()) {
      mirror.transforms.setAuthored(node, this.nodes.get(node.object)?.authored?.copy());
    }
    mirror.departed = this.departed.map((objects) => new Map(objects));
  }
}
