// The entry `plumb-physics`.

import { option } from "./engine/arguments.js";
import { alsoLoaded, load } from "./engine/load.js";
import type { InitOptions } from "./external.js";

export * from "./external.js";

/**
 * Loads the WebAssembly, once: calling it again is harmless. By default it comes from inside the
 * package, and nothing is fetched. So does the runner's, in a program that imports a runner.
 */
export async function initSim(options: Partial<InitOptions> = {}): Promise<void> {
  await load(async () => {
    const wasm = option(options, "wasm");
    return wasm === undefined ? (await import("./plumb.wasm.js")).default() : wasm;
  });
  if (option(options, "wasm") === undefined) await Promise.all([...alsoLoaded].map((it) => it()));
}
