import { option } from "./engine/arguments.js";
import { load } from "./engine/load.js";
export * from "./external.js";
export function initSim(options = {}) {
    return load(async () => {
        const wasm = option(options, "wasm");
        return wasm === undefined ? (await import("./plumb.wasm.js")).default() : wasm;
    });
}
