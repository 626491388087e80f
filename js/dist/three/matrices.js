import { Matrix4 } from "three";
export function matrixReader() {
    const seen = new WeakMap();
    const composed = new Matrix4();
    return (object, arePartsWritten) => {
        const { matrix, position, quaternion, scale } = object;
        const before = seen.get(object);
        if (before?.equals(matrix))
            return;
        if (before)
            before.copy(matrix);
        else
            seen.set(object, matrix.clone());
        if (arePartsWritten || composed.compose(position, quaternion, scale).equals(matrix))
            return;
        decompose(object);
    };
}
export function decompose({ matrix, position, quaternion, scale }) {
    const before = scale.clone();
    matrix.decompose(position, quaternion, scale);
    if (scale.distanceTo(before) < 1e-5 * before.length())
        scale.copy(before);
    else
        evenOut(scale);
}
function evenOut(scale) {
    for (const axis of ["y", "z"]) {
        const size = Math.abs(scale.x);
        if (Math.abs(scale[axis] - size) < 1e-5 * size)
            scale[axis] = size;
    }
}
