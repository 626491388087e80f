// The entry `plumb-physics`.

import { option } from "./engine/arguments.js";
import { load } from "./engine/load.js";
import type { InitOptions } from "./external.js";

export * from "./external.js";

/**
 * Loads the WebAssembly, once: calling it again is harmless. By default it comes from inside the
 * package, and nothing is fetched.
 */
export function initSim(options: Partial<InitOptions> = {}): Promise<void> {
  return load(async () => {
    const wasm = option(options, "wasm");
    return wasm === undefined ? (await import("./plumb.wasm.js")).default() : wasm;
  });
}
