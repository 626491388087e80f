import { Group, Object3D } from "three";
import { Looks, place } from "../../scene/looks.ts";
import type { SceneEntity } from "../../scene/types.ts";
import { identityOf, type Path } from "../model/tree.ts";

class Placed extends Object3D {
  entity: SceneEntity | undefined;
  path: Path = [];
}

/** The scene as it is written: an object for each entity, with no physics and no scripts. */
export class EditedScene {
  readonly root = new Group();
  readonly looks = new Looks();
  #objects = new Map<number, Placed>();
  #byPath = new Map<string, Placed>();

  constructor() {
    this.root.add(this.looks.group);
  }

  /** Only the entities that changed are drawn anew. */
  show(entities: readonly SceneEntity[]): void {
    const old = this.#objects;
    this.#objects = new Map();
    this.#byPath = new Map();
    const visit = (children: readonly SceneEntity[], parent: Object3D, above: Path) => {
      for (const [index, entity] of children.entries()) {
        const identity = identityOf(entity);
        const object = old.get(identity) ?? new Placed();
        old.delete(identity);
        object.path = [...above, index];
        this.#objects.set(identity, object);
        this.#byPath.set(object.path.join(), object);
        if (object.parent !== parent) parent.add(object);
        if (object.entity !== entity) {
          object.entity = entity;
          place(object, entity);
          this.looks.set(object, entity);
        }
        visit(entity.children ?? [], object, object.path);
      }
    };
    visit(entities, this.root, []);
    for (const object of old.values()) this.looks.delete(object.removeFromParent());
  }

  draw(): void {
    this.root.updateMatrixWorld();
    this.looks.update();
  }

  objectAt(path: Path): Object3D | undefined {
    return this.#byPath.get(path.join());
  }

  pathOf(object: Object3D): Path | undefined {
    return object instanceof Placed ? object.path : undefined;
  }

  /** Takes back what a gizmo did to an object. */
  putBack(object: Object3D): void {
    if (object instanceof Placed && object.entity) place(object, object.entity);
  }
}
