import type { Optional, Quat, Vec3 } from "./values.js";
import type { CookedShape } from "./world/cooked-shape.js";
/** If two shapes' rules differ, the one that is later in this list wins. */
export type CombineRule = "average" | "min" | "multiply" | "max";
/** What a collider is made of. With the default density, a cube of 1 m weighs 1 kg. */
export interface Material {
    /** kg/m³. Above 0. Default 1. */
    density: number;
    /** From 0. Default 0.5. */
    friction: number;
    /** The share of its speed that a bounce keeps. From 0 to 1. Default 0. */
    restitution: number;
    /** How two shapes' friction makes the pair's. Default "average". */
    frictionRule: CombineRule;
    /** How two shapes' restitution makes the pair's. Default "average". */
    restitutionRule: CombineRule;
    /**
     * The torque against rolling is at most this × the radius × the normal force. A pair takes the
     * greater of its two. From 0. Default 0.
     */
    rollingResistance: number;
    /** m/s. In the body's frame. Friction drags things along, as on a conveyor. */
    surfaceVelocity: Vec3;
}
/** A material for each triangle of a mesh, or each cell of a height field. */
export interface SurfaceMaterials {
    /**
     * At most 256. What one leaves out comes from the collider. Their densities do not count, and a
     * dynamic body uses none of them.
     */
    materials?: readonly Optional<Material>[] | undefined;
    /** With `materials`, one for each triangle or cell. */
    materialIndices?: ArrayLike<number> | undefined;
}
/** A surface that is solid from both sides. A dynamic body uses convex pieces that keep its hollows. */
export interface TriangleMesh extends SurfaceMaterials {
    /** x, y and z of each vertex. */
    vertices: ArrayLike<number>;
    /** Three for each triangle. With none, each three vertices are a triangle. */
    indices?: ArrayLike<number> | undefined;
}
/** A grid of heights, centred on the body's origin. */
export interface HeightField extends SurfaceMaterials {
    /** Samples along z, from 2. */
    rows: number;
    /** Samples along x, from 2. */
    columns: number;
    /** Row after row, from the corner at −x, −z. */
    heights: ArrayLike<number>;
    /** The whole extent along x and z. y multiplies the heights. */
    size: Vec3;
    /** The cells that are left out. A cell's number is row × (`columns` − 1) + column. */
    holes?: ArrayLike<number> | undefined;
}
/** New heights for a rectangle of a height field's samples. */
export interface HeightPatch {
    /** Of its first sample. */
    row: number;
    column: number;
    /** From 1. */
    rows: number;
    columns: number;
    /** Row after row. The field's `size[1]` multiplies them. */
    heights: ArrayLike<number>;
}
/** Any shape but a compound. */
export type PartShape = {
    /** Half extents. */
    box: Vec3;
} | {
    /** Half extents to the outside, and the radius of its edges. */
    roundBox: readonly [hx: number, hy: number, hz: number, radius: number];
} | {
    /** The radius. */
    sphere: number;
} | {
    /** Along y. It is 2 × (`halfHeight` + `radius`) tall. */
    capsule: readonly [halfHeight: number, radius: number];
} | {
    /** Along y, and truly round. */
    cylinder: readonly [halfHeight: number, radius: number];
} | {
    /** x, y and z of each of any cloud of points that has some volume. */
    convexHull: ArrayLike<number>;
} | {
    /** Along y, with its tip up. It collides as a pyramid of 64 sides. */
    cone: readonly [halfHeight: number, radius: number];
} | {
    cooked: CookedShape;
    /** Along the shape's own axes, from 1e-4 to 1e4 each. */
    scale?: number | Vec3 | undefined;
} | {
    trimesh: TriangleMesh;
} | {
    heightfield: HeightField;
};
/** What is left out comes from the body. */
export interface PartOptions extends Optional<Material> {
    /** In the body's frame. */
    position?: Vec3 | undefined;
    rotation?: Quat | undefined;
    layer?: number | undefined;
    /** The layers that it meets. */
    mask?: number | undefined;
    /** A trigger: it reports what overlaps it, and blocks nothing. */
    sensor?: boolean | undefined;
    /** Nothing meets or finds a disabled part, and it weighs nothing. Default true. */
    enabled?: boolean | undefined;
    /** Yours: any finite number. It does not come from the body. Default 0. */
    userData?: number | undefined;
}
/** One collider of a compound. */
export type CompoundPart = PartShape & PartOptions;
/** For `setCollider`. What is left out stays as it is, the shape included. */
export type ColliderChange = PartOptions | CompoundPart;
/** A part as `collider` gives it, with every field. */
export type ResolvedPart = PartShape & {
    [Key in keyof PartOptions]-?: NonNullable<PartOptions[Key]>;
};
/**
 * Only a compound's parts take a `position` or a material. Bodies made from equal hulls or meshes
 * share one cooked form. A compound of no parts is no shape.
 */
export type ShapeDesc = PartShape | {
    compound: readonly CompoundPart[];
};
