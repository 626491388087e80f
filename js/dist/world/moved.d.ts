/** The bodies that the last step or restore moved, in no promised order. */
export interface MovedBodies {
    readonly count: number;
    /** `count` ids. */
    readonly ids: Uint32Array;
    /**
     * Seven numbers for each id: x, y and z of its position, measured from the `origin`, and x, y, z
     * and w of its rotation.
     */
    readonly poses: Float32Array;
}
