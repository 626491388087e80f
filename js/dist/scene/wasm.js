import { alsoLoaded } from "../engine/load.js";
import { readScene } from "./file.js";
import { Link, loadRunner } from "./link.js";
export async function inlinedWasm() {
    return (await import("../plumb-runner.wasm.js")).default();
}
export function initRunner() {
    return loadRunner(inlinedWasm);
}
export async function parseScene(source, name = "scene") {
    await initRunner();
    const link = new Link(() => { });
    try {
        return readScene(link, source, String(name));
    }
    finally {
        link.handle.free();
    }
}
alsoLoaded.add(initRunner);
