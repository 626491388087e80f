import type { BodyOptions, BodyType } from "../bodies.js";
import type { CharacterOptions } from "../characters.js";
import type { JointLimits } from "../joints.js";
import type { LayerBit, LayerName } from "../layers.js";
import type { PartOptions, PartShape } from "../shapes.js";
import type { BodyId, Optional, Vec3 } from "../values.js";
type ByName<Options> = Omit<Options, "layer" | "mask"> & Optional<{
    layer: LayerName | LayerBit;
    mask: readonly LayerName[] | number;
}>;
/** Its material, `sensor`, `layer` and `mask` are the defaults of its shapes. */
export interface RigidBody extends ByName<Omit<BodyOptions, "rotation">> {
    /** Default "dynamic". */
    type?: BodyType | undefined;
}
/** In the XY plane. `depth` is the whole thickness along z, and 1 by default. */
export type Shape2d = ({
    box: readonly [hx: number, hy: number];
} | {
    circle: number;
} | {
    polygon: ArrayLike<number> | readonly (readonly [x: number, y: number])[];
}) & {
    depth?: number | undefined;
};
/** Placed in its object's frame, and scaled with it. */
export type ColliderShape = (PartShape | {
    shape2d: Shape2d;
} | {
    compound: readonly ColliderShape[];
}) & ByName<PartOptions> & {
    oneWay?: boolean | undefined;
};
export interface Collider {
    shapes: readonly ColliderShape[];
}
export interface Character extends ByName<Optional<CharacterOptions>> {
    id?: BodyId | undefined;
}
/** One capsule, from its bone to the next. It is jointed to the nearest such bone above it. */
export interface RagdollBone {
    /** The name of a descendant. */
    bone: string;
    /** m. Not scaled. If unset, from the length. Above 0. */
    radius?: number | undefined;
    /** A ball, a hinge or fixed. Default "ball". */
    joint?: "ball" | "hinge" | "fixed" | undefined;
    /** rad. Of a hinge; of a ball, its twist. */
    limits?: JointLimits | undefined;
    /** rad. Of a ball: the most angle between the two axes. From 0 to π. */
    coneLimit?: number | undefined;
    /** Of a hinge, in the bone's frame. If unset, x. */
    axis?: Vec3 | undefined;
}
export interface Ragdoll {
    /** kg. Above 0. Default 70. */
    mass?: number | undefined;
    /** Without any, a humanoid is fitted from Mixamo or VRM bone names. */
    bones?: readonly RagdollBone[] | undefined;
}
/** A key that is left out stays as it was. `null` or `undefined` removes its component. */
export interface Components {
    rigidBody?: RigidBody | null | undefined;
    collider?: Collider | null | undefined;
    character?: Character | null | undefined;
    /** Scenery. Unless it has a script, it is not watched: after moving it, call `runner.moved`. */
    static?: boolean | null | undefined;
    ragdoll?: Ragdoll | null | undefined;
}
export {};
