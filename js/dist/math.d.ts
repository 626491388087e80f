import type { NewQuat, VectorLike } from "./values.js";
/** The same bits on every machine, unlike `Math.sin`. It needs `initSim`. */
export declare function sin(radians: number): number;
/** The same bits on every machine, unlike `Math.cos`. It needs `initSim`. */
export declare function cos(radians: number): number;
/** The same bits on every machine, unlike `Math.atan2`. It needs `initSim`. */
export declare function atan2(y: number, x: number): number;
/** A turn about an axis of any length, with the same bits on every machine. A zero axis is none. */
export declare function rotationAbout(axis: VectorLike, radians: number): NewQuat;
