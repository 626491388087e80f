import type { VectorLike } from "../values.js";
/** For results that are floats, which hold only a millimetre at 10 km. */
export interface OriginOptions {
    /** The point that positions are measured from, such as the camera's. Default `[0, 0, 0]`. */
    origin?: VectorLike | undefined;
}
