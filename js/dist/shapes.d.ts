import type { Optional, Quat, Vec3 } from "./values.js";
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
/** A surface that is solid from both sides. A dynamic body uses its convex hull. */
export interface TriangleMesh {
    /** x, y and z of each vertex. */
    vertices: ArrayLike<number>;
    /** Three for each triangle. With none, each three vertices are a triangle. */
    indices?: ArrayLike<number> | undefined;
}
/** A grid of heights, centred on the body's origin. */
export interface HeightField {
    /** Samples along z, from 2. */
    rows: number;
    /** Samples along x, from 2. */
    columns: number;
    /** Row after row, from the corner at −x, −z. */
    heights: ArrayLike<number>;
    /** The whole extent along x and z. y multiplies the heights. */
    size: Vec3;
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
}
/** One collider of a compound. */
export type CompoundPart = PartShape & PartOptions;
/**
 * Only a compound's parts take a `position` or a material. Bodies made from equal hulls or meshes
 * share one cooked form.
 */
export type ShapeDesc = PartShape | {
    compound: readonly CompoundPart[];
};
