/**
 * A past state of one world, from `save`. It shares all that has not changed with the world's other
 * checkpoints, and is freed by `release`, by garbage collection or with its world.
 */
export declare class Checkpoint {
    private readonly handle;
    /** The world's tick when it was saved. */
    get tick(): number;
    /** Frees it now, and may be called twice. It can still be given to `save`. */
    release(): void;
}
