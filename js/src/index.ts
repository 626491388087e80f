// The entry `plumb-physics`.

import { load } from "./engine/load.js";
import type { InitOptions } from "./external.js";

export * from "./external.js";

/**
 * Loads the WebAssembly, once: calling it again is harmless. By default it comes from inside the
 * package, and nothing is fetched. In a program that imports a runner, it is the runner's.
 */
export function initSim(options: Partial<InitOptions> = {}): Promise<void> {
  return load(options, async () => (await import("./plumb.wasm.js")).default());
}
