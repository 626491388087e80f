import { Object3D } from "three";
import { refusal, toWhole } from "../engine/arguments.js";
import { decompose } from "./matrices.js";
class Instance extends Object3D {
    instances;
    index;
    isInstance = true;
    constructor(instances, index) {
        super();
        this.instances = instances;
        this.index = index;
        this.name = `${instances.mesh.name}[${index}]`;
        this.matrixAutoUpdate = false;
    }
    updateMatrix() {
        super.updateMatrix();
        this.instances.write(this);
    }
    setPresent(isPresent) {
        if (isPresent === (this.parent !== null))
            return;
        this.parent = isPresent ? this.instances.mesh : null;
        this.dispatchEvent({ type: isPresent ? "added" : "removed" });
    }
}
export class Instances {
    mesh;
    objects = [];
    seen;
    version;
    count;
    constructor(mesh) {
        this.mesh = mesh;
        if (mesh?.isInstancedMesh !== true)
            throw refusal("mesh", "an InstancedMesh", mesh);
        this.seen = new Float32Array(mesh.instanceMatrix.array.length);
        this.version = mesh.instanceMatrix.version;
        this.count = mesh.count;
    }
    at(index) {
        let object = this.objects[toWhole(index, "index", 0, this.seen.length / 16 - 1)];
        if (!object) {
            object = this.objects[index] = new Instance(this, index);
            this.take(object);
            object.setPresent(index < this.mesh.count);
        }
        return object;
    }
    read() {
        const { instanceMatrix, count } = this.mesh;
        if (instanceMatrix.version === this.version && count === this.count)
            return;
        this.count = count;
        for (const object of this.objects) {
            if (!object)
                continue;
            if (this.isWritten(object.index))
                this.take(object);
            object.setPresent(object.index < count);
        }
        this.version = instanceMatrix.version;
    }
    write({ matrix, index }) {
        const { instanceMatrix } = this.mesh;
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
        if (isCurrent)
            this.version = instanceMatrix.version;
        this.mesh.boundingSphere = this.mesh.boundingBox = null;
    }
    isWritten(index) {
        const { array } = this.mesh.instanceMatrix;
        const { seen } = this;
        let at = 16 * index;
        const end = at + 16;
        while (at < end && array[at] === seen[at])
            ++at;
        return at < end;
    }
    take(object) {
        this.mesh.getMatrixAt(object.index, object.matrix);
        object.matrix.toArray(this.seen, 16 * object.index);
        object.matrixWorldNeedsUpdate = true;
        decompose(object);
    }
}
