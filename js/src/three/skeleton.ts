import { Group, type Object3D, type SkinnedMesh } from "three";

function isWithin(object: Object3D | null, ancestor: Object3D): boolean {
  return object !== null && (object === ancestor || isWithin(object.parent, ancestor));
}

/**
 * A ragdoll's bones are its descendants, but a loader leaves them beside their `SkinnedMesh`. This
 * moves them below it. Their local and world transforms stay, so the skin and its clips do too.
 */
export function gatherSkeleton(object: Object3D): void {
  const bones: Object3D[] = (object as Partial<SkinnedMesh>).skeleton?.bones ?? [];
  for (const bone of bones) {
    const isTop = !bones.some((other) => other !== bone && isWithin(bone, other));
    if (!isTop || isWithin(bone, object) || isWithin(object, bone)) continue;
    const holder = new Group();
    bone.parent?.add(holder);
    object.attach(holder.add(bone));
  }
}
