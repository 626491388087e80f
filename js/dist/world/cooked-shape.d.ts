/**
 * What `cookShape` or `loadShape` made. Give it as `{cooked, scale?}` wherever a shape goes, in any
 * number of worlds. It is freed by `release` or by garbage collection, once no body uses it.
 */
export declare class CookedShape {
    private readonly handle;
    /** For the other instance of the WebAssembly, if there are two. */
    private twin;
    /** For `loadShape`, in this release or any later one. They are the same on every machine. */
    bytes(): Uint8Array;
    /** Lets go of it now, and may be called twice. Bodies that have it keep it. */
    release(): void;
}
