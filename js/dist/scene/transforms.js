import { Authored } from "./authored.js";
const POSITION = 4 / 4;
const ROTATION = 16 / 4;
const SCALE = 32 / 4;
function isShifted({ position }, seen) {
    return position.x !== seen[0] || position.y !== seen[1] || position.z !== seen[2];
}
function isTurned({ quaternion: q }, seen) {
    return q.x !== seen[3] || q.y !== seen[4] || q.z !== seen[5] || q.w !== seen[6];
}
function isScaled({ scale }, seen) {
    return scale.x !== seen[7] || scale.y !== seen[8] || scale.z !== seen[9];
}
export function isWritten(object, seen) {
    return isShifted(object, seen) || isTurned(object, seen) || isScaled(object, seen);
}
export function note(node) {
    const { object, seen } = node;
    if (!Number.isNaN(seen[0]) || node.scripts.length > 0) {
        node.authored ??= new Authored();
        if (isShifted(object, seen))
            node.authored.notePosition(object);
        if (isTurned(object, seen))
            node.authored.noteRotation(object);
    }
    notePosition(object, seen);
    noteRotation(object, seen);
    seen[7] = object.scale.x;
    seen[8] = object.scale.y;
    seen[9] = object.scale.z;
}
function notePosition({ position }, seen) {
    seen[0] = position.x;
    seen[1] = position.y;
    seen[2] = position.z;
}
function noteRotation({ quaternion }, seen) {
    seen[3] = quaternion.x;
    seen[4] = quaternion.y;
    seen[5] = quaternion.z;
    seen[6] = quaternion.w;
}
const IDENTITY = [0, -0, 0, 0, 0, 0, 1, 1, 1, 1];
export function isIdentity(object) {
    return !isWritten(object, IDENTITY);
}
function take(floats, from, seen, to, count) {
    let same = 0;
    while (same < count && floats[from + same] === Math.fround(seen[to + same]))
        ++same;
    if (same === count)
        return false;
    for (let index = 0; index < count; ++index)
        seen[to + index] = floats[from + index];
    return true;
}
export function show({ object, seen, authored }, floats, at) {
    if (!isShifted(object, seen) && take(floats, at + POSITION, seen, 0, 3)) {
        object.position.x = seen[0];
        object.position.y = seen[1];
        object.position.z = seen[2];
        authored?.recallPosition(object);
        if (authored)
            notePosition(object, seen);
    }
    if (!isTurned(object, seen) && take(floats, at + ROTATION, seen, 3, 4)) {
        object.quaternion.fromArray(floats, at + ROTATION);
        authored?.recallRotation(object);
        if (authored)
            noteRotation(object, seen);
    }
    if (!isScaled(object, seen) && take(floats, at + SCALE, seen, 7, 3)) {
        object.scale.x = seen[7];
        object.scale.y = seen[8];
        object.scale.z = seen[9];
    }
    if (object.matrixAutoUpdate === false)
        object.updateMatrix?.();
}
