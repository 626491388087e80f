export class Authored {
    quaternion = [NaN, NaN, NaN, NaN];
    angles = [NaN, NaN, NaN];
    copy() {
        const copy = new Authored();
        Object.assign(copy.quaternion, this.quaternion);
        Object.assign(copy.angles, this.angles);
        return copy;
    }
    noteRotation({ quaternion, rotation }) {
        this.quaternion[0] = quaternion.x;
        this.quaternion[1] = quaternion.y;
        this.quaternion[2] = quaternion.z;
        this.quaternion[3] = quaternion.w;
        if (!rotation)
            return;
        this.angles[0] = rotation.x;
        this.angles[1] = rotation.y;
        this.angles[2] = rotation.z;
    }
    recallRotation({ quaternion, rotation }) {
        const { quaternion: own, angles } = this;
        if (quaternion.x !== Math.fround(own[0]) || quaternion.y !== Math.fround(own[1]))
            return;
        if (quaternion.z !== Math.fround(own[2]) || quaternion.w !== Math.fround(own[3]))
            return;
        quaternion.fromArray(own);
        if (!rotation)
            return;
        if (rotation.x !== angles[0] || rotation.y !== angles[1] || rotation.z !== angles[2]) {
            rotation.fromArray(angles);
        }
    }
}
