import type { Vec3 } from "./values.js";
/** What a world is made with. */
export interface PhysicsOptions {
    /** Hz. From 1 to 240. Default 30. */
    tickRate?: number | undefined;
    /** m/s². Default `[0, -20, 0]`. */
    gravity?: Vec3 | undefined;
    /** Whether bodies at rest go to sleep. Default true. */
    sleep?: boolean | undefined;
    /** Hz. A higher rate buys stiffer stacks and chains. From 1. Default 240. */
    substepRate?: number | undefined;
}
