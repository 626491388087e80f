/** Laid out as three.js's `LineSegments` takes them. The arrays may have room to spare. */
export interface RunnerLines {
    count: number;
    /** x, y and z of both ends of each line, along the world's axes from the `origin`. */
    positions: Float32Array;
    /** Red, green and blue of both ends, from 0 to 1. */
    colors: Float32Array;
}
