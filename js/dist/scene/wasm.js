import { alsoLoaded } from "../engine/load.js";
import { loadRunner } from "./link.js";
export async function inlinedWasm() {
    return (await import("../plumb-runner.wasm.js")).default();
}
export function initRunner() {
    return loadRunner(inlinedWasm);
}
alsoLoaded.add(initRunner);
