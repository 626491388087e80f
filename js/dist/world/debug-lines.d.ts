import { type OriginOptions } from "./origin.js";
/** What to draw. Each switch is true by default. */
export interface DebugOptions extends OriginOptions {
    /** They seldom change, and may be millions of lines. */
    staticColliders?: boolean | undefined;
    movingColliders?: boolean | undefined;
    contacts?: boolean | undefined;
    joints?: boolean | undefined;
}
/** Laid out as three.js's `LineSegments` takes them. */
export interface DebugLines {
    /** x, y and z of both ends of each line, along the world's axes from the `origin`. */
    positions: Float32Array;
    /** Red, green and blue of both ends, from 0 to 1. */
    colors: Float32Array;
    /** The body of each line. For a contact or a joint, one of its two. */
    bodies: Uint32Array;
}
