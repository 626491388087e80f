/** `[x, y, z]`, in metres unless it says otherwise. y is up. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** `[x, y, z, w]`, of any length but zero. No rotation is `[0, 0, 0, 1]`. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** A `Vec3` that was returned to you: yours to keep and to change. */
export type NewVec3 = [x: number, y: number, z: number];
/** A `Quat` that was returned to you: yours to keep and to change. */
export type NewQuat = [x: number, y: number, z: number, w: number];

/** Bodies count from 1 in creation order. Only a restore or a load makes an id come twice. */
export type BodyId = number;
/** Joints count in the same way, apart from bodies. */
export type JointId = number;

/** Each field may be left out, or be `undefined`. */
export type Optional<Fields> = { [Name in keyof Fields]?: Fields[Name] | undefined };
