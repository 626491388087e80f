// The instances of an `InstancedMesh` as objects. Each has the mesh as its parent, but is not among
// its children, so the renderer never visits it.

import { type InstancedMesh, Object3D } from "three";
import { refusal, toWhole } from "../engine/arguments.js";
import { decompose } from "./matrices.js";

class Instance extends Object3D {
  readonly isInstance = true;

  constructor(
    private readonly instances: Instances,
    readonly index: number,
  ) {
    super();
    this.name = `${instances.mesh.name}[${index}]`;
    this.matrixAutoUpdate = false;
  }

  override updateMatrix(): void {
    super.updateMatrix();
    this.instances.write(this);
  }

  /** Only the mesh's `count` decides whether it is there. */
  setPresent(isPresent: boolean): void {
    if (isPresent === (this.parent !== null)) return;
    this.parent = isPresent ? this.instances.mesh : null;
    this.dispatchEvent({ type: isPresent ? "added" : "removed" });
  }
}

export class Instances {
  private readonly objects: (Instance | undefined)[] = [];
  /** The matrices as we last read or wrote them. */
  private readonly seen: Float32Array;
  private version: number;
  private count: number;

  constructor(readonly mesh: InstancedMesh) {
    if (mesh?.isInstancedMesh !== true) throw refusal("mesh", "an InstancedMesh", mesh);
    this.seen = new Float32Array(mesh.instanceMatrix.array.length);
    this.version = mesh.instanceMatrix.version;
    this.count = mesh.count;
  }

  at(index: number): Object3D {
    let object = this.objects[toWhole(index, "index", 0, this.seen.length / 16 - 1)];
    if (!object) {
      object = this.objects[index] = new Instance(this, index);
      this.take(object);
      object.setPresent(index < this.mesh.count);
    }
    return object;
  }

  /** Takes in a new `count`, and what `setMatrixAt` wrote before `needsUpdate` was set. */
  read(): void {
    const { instanceMatrix, count } = this.mesh;
    if (instanceMatrix.version === this.version && count === this.count) return;
    this.count = count;
    for (const object of this.objects) {
      if (!object) continue;
      if (this.isWritten(object.index)) this.take(object);
      object.setPresent(object.index < count);
    }
    this.version = instanceMatrix.version;
  }

  write({ matrix, index }: Instance): void {
    const { instanceMatrix } = this.mesh;
    // Or what the game has written, and we have yet to read, would be lost.
    if (this.isWritten(index)) {
      this.version = -1;
      return;
    }
    const { seen } = this;
    const { array } = instanceMatrix;
    const { elements } = matrix;
    for (let part = 0, at = 16 * index; part < 16; ++part, ++at) {
      seen[at] = array[at] = elements[part];
    }
    const isCurrent = this.version === instanceMatrix.version;
    instanceMatrix.needsUpdate = true;
    if (isCurrent) this.version = instanceMatrix.version;
    // three.js works these out again when it next culls or picks.
    this.mesh.boundingSphere = this.mesh.boundingBox = null;
  }

  private isWritten(index: number): boolean {
    const { array } = this.mesh.instanceMatrix;
    const { seen } = this;
    let at = 16 * index;
    const end = at + 16;
    while (at < end && array[at] === seen[at]) ++at;
    return at < end;
  }

  private take(object: Instance): void {
    this.mesh.getMatrixAt(object.index, object.matrix);
    object.matrix.toArray(this.seen, 16 * object.index);
    object.matrixWorldNeedsUpdate = true;
    decompose(object);
  }
}
