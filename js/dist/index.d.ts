import type { InitOptions } from "./external.js";
export * from "./external.js";
/**
 * Loads the WebAssembly, once: calling it again is harmless. By default it comes from inside the
 * package, and nothing is fetched. In a program that imports a runner, it is the runner's.
 */
export declare function initSim(options?: Partial<InitOptions>): Promise<void>;
