import { load } from "./engine/load.js";
export * from "./external.js";
export function initSim(options = {}) {
    return load(options, async () => (await import("./plumb.wasm.js")).default());
}
