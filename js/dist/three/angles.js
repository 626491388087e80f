import { Object3D } from "three";
class Angles {
    quaternion;
    values;
    source;
    isOutdated = false;
    constructor(rotation, quaternion) {
        this.quaternion = quaternion;
        this.values = rotation.clone();
        this.source = quaternion.clone();
        for (const key of ["x", "y", "z", "order"]) {
            Object.defineProperty(rotation, `_${key}`, {
                get: () => (key === "order" ? this.values : this.current())[key],
                set: (value) => {
                    this.current()[key] = value;
                },
            });
        }
        const turnQuaternion = rotation._onChangeCallback;
        rotation._onChangeCallback = () => {
            turnQuaternion.call(rotation);
            this.source.copy(quaternion);
        };
    }
    current() {
        const { source, quaternion, values } = this;
        const isSame = Object.is(source.x, quaternion.x) &&
            Object.is(source.y, quaternion.y) &&
            Object.is(source.z, quaternion.z) &&
            Object.is(source.w, quaternion.w);
        if (this.isOutdated || !isSame)
            values.setFromQuaternion(source.copy(quaternion));
        this.isOutdated = false;
        return values;
    }
}
const deferred = new WeakMap();
function outdate() {
    const angles = deferred.get(this);
    if (angles)
        angles.isOutdated = true;
}
let usualListener;
const foreignListeners = new WeakSet();
function defer(rotation, quaternion) {
    const listener = quaternion._onChangeCallback;
    if (foreignListeners.has(listener))
        return false;
    usualListener ??= String(new Object3D().quaternion._onChangeCallback);
    if (String(listener) !== usualListener) {
        foreignListeners.add(listener);
        return false;
    }
    deferred.set(quaternion, new Angles(rotation, quaternion));
    quaternion._onChangeCallback = outdate;
    return true;
}
export function turn(object, own, floats, at) {
    const quaternion = own;
    const isDeferred = quaternion._onChangeCallback === outdate;
    if (!isDeferred && !defer(object.rotation, quaternion))
        return false;
    quaternion._x = floats[at];
    quaternion._y = floats[at + 1];
    quaternion._z = floats[at + 2];
    quaternion._w = floats[at + 3];
    return true;
}
