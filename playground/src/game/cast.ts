// The entities of a running game, as they come and go.

import type { Object3D } from "three";
import type { SceneEntity } from "../scene/types.ts";
import type { Compiled, Running } from "./compile.ts";
import type { Origin } from "./types.ts";

export interface ActorScript extends Running {
  /** In `data.scripts`. */
  index: number;
  compiled: Compiled;
}

export interface Actor {
  readonly object: Object3D;
  readonly entity: SceneEntity;
  readonly origin: Origin;
  /** The order of appearance, which is the same when a stretch of time is played again. */
  readonly serial: number;
  readonly scripts: ActorScript[];
}

export class Cast {
  readonly root: Object3D;
  /** The next serial. */
  count = 0;
  private readonly actors = new WeakMap<object, Actor>();
  private cached: { present: Actor[]; scripted: Actor[] } | undefined;

  constructor(root: Object3D) {
    this.root = root;
  }

  /** Call it when objects have been reordered, or scripts started. */
  readonly invalidate = (): void => {
    this.cached = undefined;
  };

  /** Pairs a new object and its descendants with the entity that they were made from. */
  enrol(object: Object3D, entity: SceneEntity, origin: Origin, made: Actor[] = []): Actor[] {
    const actor = { object, entity, origin, serial: this.count++, scripts: [] };
    this.actors.set(object, actor);
    made.push(actor);
    object.addEventListener("added", this.invalidate);
    object.addEventListener("removed", this.invalidate);
    entity.children?.forEach((child, at) => {
      this.enrol(object.children[at], child, { ...origin, path: [...origin.path, at] }, made);
    });
    this.invalidate();
    return made;
  }

  actorOf(object: object | null): Actor | undefined {
    return object ? this.actors.get(object) : undefined;
  }

  has(object: Object3D | null): boolean {
    return object !== null && (object === this.root || this.has(object.parent));
  }

  /** Those under the root, parents first. It is another list after any change. */
  get present(): readonly Actor[] {
    return this.lists().present;
  }

  /** In the order of their turns. */
  get scripted(): readonly Actor[] {
    return this.lists().scripted;
  }

  private lists() {
    if (this.cached) return this.cached;
    const present: Actor[] = [];
    this.root.traverse((object) => {
      const actor = this.actors.get(object);
      if (actor) present.push(actor);
    });
    const scripted = present.filter(({ scripts }) => scripts.length > 0);
    this.cached = { present, scripted: scripted.sort((a, b) => a.serial - b.serial) };
    return this.cached;
  }
}
