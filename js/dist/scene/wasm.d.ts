/** Loads the runner's WebAssembly now, which a runner otherwise does when it first needs it. */
export declare function initRunner(): Promise<void>;
