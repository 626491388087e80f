// Draws entities. Their own objects stay bare, and like shapes become instances of one mesh.

import type { ColliderShape } from "plumb-physics/three";
import { Box3, Color, Group, Matrix4, type Object3D, type Raycaster, type Vector3 } from "three";
import { Batch } from "./batch.ts";
import { lookOf } from "./data.ts";
import { type Form, formsOf } from "./geometry.ts";
import { loadModel } from "./model.ts";
import type { SceneEntity } from "./types.ts";

export const PALETTE = {
  fixed: "#c9cfd4",
  dynamic: "#e0a458",
  kinematic: "#7fa6c9",
  character: "#d9705b",
  sensor: "#4fb8c4",
} as const;

interface Part {
  form: Form;
  batch: Batch;
  color: Color;
}

interface Drawn {
  parts: Part[];
  model?: Object3D;
}

export interface Picked {
  object: Object3D;
  point: Vector3;
  distance: number;
}

function kindOf({ rigidBody, character, static: isStatic }: SceneEntity): keyof typeof PALETTE {
  if (character) return "character";
  const type = rigidBody && !isStatic ? (rigidBody.type ?? "dynamic") : "fixed";
  return type === "static" ? "fixed" : type;
}

/** The colour that an entity has if its look gives none. */
export function defaultColor(entity: SceneEntity): string {
  return PALETTE[kindOf(entity)];
}

/** Gives an object an entity's name and transform. */
export function place(object: Object3D, entity: SceneEntity): void {
  object.name = entity.name ?? "";
  object.position.fromArray(entity.position ?? [0, 0, 0]);
  object.quaternion.fromArray(entity.rotation ?? [0, 0, 0, 1]).normalize();
  object.scale.fromArray(entity.scale ?? [1, 1, 1]);
}

function shapesOf({ collider, character }: SceneEntity): readonly ColliderShape[] {
  if (collider) return collider.shapes;
  return character ? [{ capsule: [character.halfHeight ?? 0.5, character.radius ?? 0.4] }] : [];
}

function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent));
}

export class Looks {
  /** Add it to the scene, with no transform above it. */
  readonly group = new Group();
  /** Called when a model has arrived, so that the scene can be drawn again. */
  onLoad: (() => void) | undefined;
  /** Told of a look that cannot be drawn. */
  onError: ((error: Error, object: Object3D) => void) | undefined;
  private readonly drawn = new Map<Object3D, Drawn>();
  private readonly batches = [new Map<unknown, Batch>(), new Map<unknown, Batch>()] as const;
  private readonly matrix = new Matrix4();

  /** Draws one entity, without its children, wherever `object` is. Call it again after a change. */
  set(object: Object3D, entity: SceneEntity): void {
    this.delete(object);
    const { color, hidden, shapes, model } = lookOf(entity);
    if (hidden) return;
    const drawn: Drawn = { parts: [] };
    this.drawn.set(object, drawn);
    const fail = (cause: unknown) => {
      const reason = cause instanceof Error ? cause.message : String(cause);
      this.onError?.(new Error(`its look cannot be drawn: ${reason}`), object);
    };
    if (model !== undefined) {
      loadModel(model).then((loaded) => this.show(object, drawn, loaded), fail);
      return;
    }
    try {
      const isSensor = !shapes && entity.rigidBody?.sensor === true;
      const canRoll = kindOf(entity) === "dynamic";
      for (const form of formsOf(shapes ?? shapesOf(entity), { isSensor, canRoll })) {
        const usual = form.isSensor ? PALETTE.sensor : defaultColor(entity);
        drawn.parts.push({ form, batch: this.use(form), color: new Color(color ?? usual) });
      }
    } catch (cause) {
      fail(cause);
    }
  }

  delete(object: Object3D): void {
    const drawn = this.drawn.get(object);
    for (const { batch } of drawn?.parts ?? []) --batch.users;
    drawn?.model?.removeFromParent();
    this.drawn.delete(object);
  }

  /** Call it before each drawing, once the objects' `matrixWorld`s are up to date. */
  update(): void {
    for (const batches of this.batches) {
      for (const [key, batch] of batches) {
        batch.begin();
        if (batch.users === 0 && batches.delete(key)) batch.dispose();
      }
    }
    for (const [object, { parts, model }] of this.drawn) {
      const shown = isShown(object);
      if (model) {
        model.visible = shown;
        model.matrix.copy(object.matrixWorld);
        model.updateMatrixWorld(true);
      }
      if (!shown) continue;
      for (const { form, batch, color } of parts) {
        batch.add(object, this.matrix.multiplyMatrices(object.matrixWorld, form.matrix), color);
      }
    }
    for (const batches of this.batches) for (const batch of batches.values()) batch.end();
  }

  /** The nearest entity on a ray, as of the last `update`. */
  pick(raycaster: Raycaster, { triggers = true } = {}): Picked | undefined {
    let nearest: Picked | undefined;
    const consider = (target: Object3D, ownerOf: (instance: number) => Object3D | undefined) => {
      const [hit] = target.visible ? raycaster.intersectObject(target) : [];
      const object = hit && ownerOf(hit.instanceId ?? 0);
      if (!hit || !object || (nearest && nearest.distance <= hit.distance)) return;
      nearest = { object, point: hit.point, distance: hit.distance };
    };
    const kinds = triggers ? this.batches : [this.batches[0]];
    for (const { sides } of kinds.flatMap((batches) => [...batches.values()])) {
      for (const { mesh, owners } of sides) consider(mesh, (instance) => owners[instance]);
    }
    for (const [object, { model }] of this.drawn) if (model) consider(model, () => object);
    return nearest;
  }

  /** Around what is drawn for an object and its descendants, in world space. It may be empty. */
  boundsOf(top: Object3D): Box3 {
    const [bounds, box] = [new Box3(), new Box3()];
    top.traverse((object) => {
      const drawn = this.drawn.get(object);
      if (drawn?.model) bounds.expandByObject(drawn.model);
      for (const { form, batch } of drawn?.parts ?? []) {
        this.matrix.multiplyMatrices(object.matrixWorld, form.matrix);
        bounds.union(box.copy(batch.geometry.boundingBox as Box3).applyMatrix4(this.matrix));
      }
    });
    return bounds;
  }

  dispose(): void {
    for (const object of this.drawn.keys()) this.delete(object);
    this.update();
    this.group.removeFromParent();
  }

  private use(form: Form): Batch {
    const batches = this.batches[form.isSensor ? 1 : 0];
    const batch = batches.get(form.key) ?? new Batch(form, this.group);
    batches.set(form.key, batch);
    ++batch.users;
    return batch;
  }

  private show(object: Object3D, drawn: Drawn, loaded: Object3D): void {
    if (this.drawn.get(object) !== drawn) return;
    drawn.model = new Group().add(loaded);
    drawn.model.matrixAutoUpdate = false;
    this.group.add(drawn.model);
    this.onLoad?.();
  }
}
