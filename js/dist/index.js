import { option } from "./engine/arguments.js";
import { alsoLoaded, load } from "./engine/load.js";
export * from "./external.js";
export async function initSim(options = {}) {
    await load(async () => {
        const wasm = option(options, "wasm");
        return wasm === undefined ? (await import("./plumb.wasm.js")).default() : wasm;
    });
    if (option(options, "wasm") === undefined)
        await Promise.all([...alsoLoaded].map((it) => it()));
}
