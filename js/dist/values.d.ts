/** `[x, y, z]`, in metres unless it says otherwise. y is up. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** `[x, y, z, w]`, of any length but zero. No rotation is `[0, 0, 0, 1]`. */
export type Quat = readonly [x: number, y: number, z: number, w: number];
/** A `Vec3`, or an object such as three.js's `Vector3`. */
export type VectorLike = Vec3 | {
    readonly x: number;
    readonly y: number;
    readonly z: number;
};
/** A `Quat`, or an object such as three.js's `Quaternion`. */
export type RotationLike = Quat | {
    readonly x: number;
    readonly y: number;
    readonly z: number;
    readonly w: number;
};
/** What a call takes for a description: each vector or rotation in it may have either form. */
export type Given<Value> = Value extends Vec3 ? VectorLike : Value extends Quat ? RotationLike : Value extends ArrayLike<number> | ((...parameters: never[]) => unknown) ? Value : Value | {
    [Key in keyof Value]: Given<Value[Key]>;
};
/** A `Vec3` that was returned to you: yours to keep and to change. */
export type NewVec3 = [x: number, y: number, z: number];
/** A `Quat` that was returned to you: yours to keep and to change. */
export type NewQuat = [x: number, y: number, z: number, w: number];
/** Bodies count from 1 in creation order. Only a restore or a load makes an id come twice. */
export type BodyId = number;
/** Joints count in the same way, apart from bodies. */
export type JointId = number;
/** Each field may be left out, or be `undefined`. */
export type Optional<Fields> = {
    [Name in keyof Fields]?: Fields[Name] | undefined;
};
