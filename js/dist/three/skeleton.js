import { Group } from "three";
function isWithin(object, ancestor) {
    return object !== null && (object === ancestor || isWithin(object.parent, ancestor));
}
export function gatherSkeleton(object) {
    const bones = object.skeleton?.bones ?? [];
    for (const bone of bones) {
        const isTop = !bones.some((other) => other !== bone && isWithin(bone, other));
        if (!isTop || isWithin(bone, object) || isWithin(object, bone))
            continue;
        const holder = new Group();
        bone.parent?.add(holder);
        object.attach(holder.add(bone));
    }
}
