import { asBytes, option, refusal } from "./arguments.js";
import { adopt, isLoaded } from "./instance.js";
import { checkOptions } from "./keys.js";
function has(value, key) {
    return typeof value === "object" && value !== null && key in value;
}
function fetched(url) {
    return fetch(url).catch((cause) => {
        const advice = "For a file on disk, give its bytes";
        throw new Error(`could not fetch ${url.slice(0, 200)} (${cause}). ${advice}`, { cause });
    });
}
async function bytesOf(source) {
    if (typeof source === "string" || has(source, "href"))
        return bytesOf(await fetched(`${source}`));
    if (has(source, "arrayBuffer")) {
        const response = source;
        if (response.ok === false) {
            throw new Error(`could not fetch ${response.url}: status ${response.status}`);
        }
        return new Uint8Array(await response.arrayBuffer());
    }
    const bytes = asBytes(source);
    if (!bytes)
        throw refusal("wasm", "bytes, a URL, a Response or a WebAssembly.Module", source);
    return bytes;
}
async function compile(source) {
    if (source instanceof WebAssembly.Module)
        return source;
    const bytes = await bytesOf(source);
    return WebAssembly.compile(bytes).catch((cause) => {
        const reason = "the bytes are not plumb.wasm, or this host lacks SIMD or forbids WebAssembly";
        throw new Error(`could not compile the physics: ${reason} (${cause})`, { cause });
    });
}
export const runnerModule = {};
async function instantiate(module) {
    const host = { hook: (call) => runnerModule.hook?.(call) };
    const { exports } = await WebAssembly.instantiate(module, { host });
    if (exports.plumb_interface_version?.() !== 5) {
        throw new Error("wasm is not the plumb.wasm of this release: write it again with plumb-wasm");
    }
    adopt(exports);
    if ("plumb_runner_create" in exports)
        runnerModule.exports = exports;
}
function isCoreAlone(module) {
    const names = WebAssembly.Module.exports(module).map(({ name }) => name);
    return names.includes("plumb_interface_version") && !names.includes("plumb_runner_create");
}
async function loadMissing(options, core) {
    checkOptions(options, ["wasm"]);
    const given = option(options, "wasm");
    if (!isLoaded() && (given !== undefined || !runnerModule.inlined)) {
        const module = await compile(await (given === undefined ? core?.() : given));
        if (!(runnerModule.inlined && isCoreAlone(module)))
            await instantiate(module);
    }
    if (runnerModule.inlined && !runnerModule.exports)
        await instantiate(await compile(await runnerModule.inlined()));
}
let latest;
export function load(options, core) {
    const loading = Promise.resolve(latest).then(() => loadMissing(options, core));
    latest = loading.catch(() => { });
    return loading;
}
