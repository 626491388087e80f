import { bytes } from "../engine/arguments.js";
import { begin, c, check, error, out, textAt } from "../engine/instance.js";
import { load, runnerModule } from "../engine/load.js";
import { wordAt } from "../engine/results.js";
import { readScene } from "./file.js";
import { Link } from "./link.js";
export async function inlinedWasm() {
    return (await import("../plumb-runner.wasm.js")).default();
}
export function initRunner() {
    return load();
}
export async function parseScene(source, name = "scene") {
    await initRunner();
    const link = new Link(() => { });
    try {
        return readScene(link, source, String(name)).unpack();
    }
    finally {
        link.handle.free();
    }
}
export async function sceneText(source, name = "scene") {
    await initRunner();
    begin();
    const { address, length } = bytes(source, "source");
    try {
        check(runnerModule.exports.plumb_scene_text(address, length, out, out + 4, error));
    }
    catch (cause) {
        throw new RangeError(`${name}: ${cause.message}`);
    }
    const start = wordAt(out);
    const text = textAt(start, start + wordAt(out + 4));
    c.plumb_free(start);
    return text;
}
runnerModule.inlined = inlinedWasm;
