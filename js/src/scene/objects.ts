// What the runner needs of an object, and the plainest class that has it.

import type { NewQuat, NewVec3 } from "../values.js";

export interface Xyz {
  x: number;
  y: number;
  z: number;
}

export type TreeEvent = "added" | "removed";

/** three.js's `Object3D` and our `SceneObject` both fit. The transform is relative to the parent. */
export interface Entity {
  name: string;
  readonly position: Xyz;
  readonly quaternion: Xyz & {
    w: number;
    fromArray(numbers: ArrayLike<number>, offset?: number): unknown;
  };
  /** Euler angles that follow the quaternion, and that it follows. */
  readonly rotation?: Xyz & { fromArray(angles: [number, number, number]): unknown };
  readonly scale: Xyz;
  readonly parent: Entity | null;
  readonly children: readonly Entity[];
  userData: Record<string, unknown>;
  add(child: this): unknown;
  addEventListener(type: TreeEvent, listener: (event: { target: Entity }) => void): void;
  removeEventListener(type: TreeEvent, listener: (event: { target: Entity }) => void): void;
  /** If false, `updateMatrix` is called after physics has written the transform. */
  matrixAutoUpdate?: boolean;
  updateMatrix?(): void;
  /** @internal It stands for one of an `InstancedMesh`'s matrices. */
  readonly isInstance?: boolean;
}

export class Vector implements Xyz {
  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
  ) {}

  set(x: number, y: number, z: number): this {
    return Object.assign(this, { x, y, z });
  }

  toArray(): NewVec3 {
    return [this.x, this.y, this.z];
  }
}

export class Rotation implements Xyz {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  set(x: number, y: number, z: number, w: number): this {
    return Object.assign(this, { x, y, z, w });
  }

  fromArray(numbers: ArrayLike<number>, offset = 0): this {
    this.x = numbers[offset];
    this.y = numbers[offset + 1];
    this.z = numbers[offset + 2];
    this.w = numbers[offset + 3];
    return this;
  }

  toArray(): NewQuat {
    return [this.x, this.y, this.z, this.w];
  }
}

type Listener = (event: { target: Entity }) => void;

/** An entity with nothing to draw. Its names are three.js's, so that scripts suit both. */
export class SceneObject implements Entity {
  readonly position = new Vector();
  readonly quaternion = new Rotation();
  readonly scale = new Vector(1, 1, 1);
  /** Change these two with `add` and `remove`. */
  parent: SceneObject | null = null;
  readonly children: SceneObject[] = [];
  /** Yours. A scene file's `data` is `userData.data`. */
  userData: Record<string, unknown> = {};
  private listeners: readonly (readonly [TreeEvent, Listener])[] = [];

  constructor(public name = "") {}

  /** Each leaves its former parent, and keeps its local transform. */
  add(...children: SceneObject[]): this {
    for (const child of children) {
      for (let above: SceneObject | null = this; above; above = above.parent) {
        if (above === child) throw new RangeError("an object cannot be added below itself");
      }
      child.removeFromParent().parent = this;
      this.children.push(child);
      child.tell("added");
    }
    return this;
  }

  remove(...children: SceneObject[]): this {
    for (const child of children.filter((child) => child.parent === this)) {
      this.children.splice(this.children.lastIndexOf(child), 1);
      child.parent = null;
      child.tell("removed");
    }
    return this;
  }

  removeFromParent(): this {
    this.parent?.remove(this);
    return this;
  }

  /** The first of this object and its descendants to have the name. */
  getObjectByName(name: string): SceneObject | undefined {
    if (this.name === name) return this;
    for (const child of this.children) {
      const found = child.getObjectByName(name);
      if (found) return found;
    }
    return undefined;
  }

  addEventListener(type: TreeEvent, listener: Listener): void {
    this.listeners = [...this.listeners, [type, listener]];
  }

  removeEventListener(type: TreeEvent, listener: Listener): void {
    this.listeners = this.listeners.filter((each) => each[0] !== type || each[1] !== listener);
  }

  private tell(event: TreeEvent): void {
    for (const [type, listener] of this.listeners) if (type === event) listener({ target: this });
  }
}
