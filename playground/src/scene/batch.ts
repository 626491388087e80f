// All that share one geometry and one material, drawn in one call.

import {
  type BufferGeometry,
  type Color,
  DoubleSide,
  DynamicDrawUsage,
  FrontSide,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  type Object3D,
} from "three";
import type { Form } from "./geometry.ts";

const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const mirrored = new Matrix4();

/** Instances that the renderer takes for mirrored or not as a whole. */
class Instances {
  mesh: InstancedMesh;
  readonly owners: Object3D[] = [];

  constructor(geometry: BufferGeometry, material: MeshLambertMaterial) {
    this.mesh = new InstancedMesh(geometry, material, 0);
  }

  /** Room for one more. */
  grow(group: Object3D, isMirrored: boolean): void {
    const old = this.mesh;
    if (old.count < old.instanceMatrix.count) return;
    const mesh = new InstancedMesh(old.geometry, old.material, Math.max(4, 4 * old.count));
    mesh.instanceMatrix.setUsage(DynamicDrawUsage).array.set(old.instanceMatrix.array);
    mesh.setColorAt(0, (old.material as MeshLambertMaterial).color);
    mesh.instanceColor?.array.set(old.instanceColor?.array ?? []);
    mesh.count = old.count;
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = !(old.material as MeshLambertMaterial).transparent;
    mesh.scale.x = isMirrored ? -1 : 1;
    mesh.updateMatrixWorld();
    old.removeFromParent().dispose();
    group.add(mesh);
    this.mesh = mesh;
  }
}

export class Batch {
  readonly geometry: BufferGeometry;
  readonly sides: readonly [plain: Instances, mirrored: Instances];
  /** How many parts of entities refer to it. */
  users = 0;
  private readonly material: MeshLambertMaterial;
  private readonly group: Object3D;

  constructor(form: Form, group: Object3D) {
    this.group = group;
    this.geometry = form.make();
    this.geometry.computeBoundingBox();
    this.material = new MeshLambertMaterial({
      vertexColors: this.geometry.hasAttribute("color"),
      side: typeof form.key === "string" ? FrontSide : DoubleSide,
      ...(form.isSensor && { transparent: true, opacity: 0.25, depthWrite: false }),
    });
    const side = () => new Instances(this.geometry, this.material);
    this.sides = [side(), side()];
  }

  begin(): void {
    for (const { mesh } of this.sides) mesh.count = 0;
  }

  add(owner: Object3D, matrix: Matrix4, color: Color): void {
    const isMirrored = matrix.determinant() < 0;
    const side = this.sides[isMirrored ? 1 : 0];
    side.grow(this.group, isMirrored);
    const { mesh, owners } = side;
    mesh.setMatrixAt(mesh.count, isMirrored ? mirrored.multiplyMatrices(MIRROR, matrix) : matrix);
    mesh.setColorAt(mesh.count, color);
    owners[mesh.count++] = owner;
  }

  end(): void {
    for (const { mesh, owners } of this.sides) {
      owners.length = mesh.count;
      mesh.visible = mesh.count > 0;
      mesh.boundingSphere = null;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const { mesh } of this.sides) mesh.removeFromParent().dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}
