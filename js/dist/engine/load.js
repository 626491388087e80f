import { asBytes, refusal } from "./arguments.js";
import { adopt } from "./instance.js";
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
export async function compile(source) {
    if (source instanceof WebAssembly.Module)
        return source;
    const bytes = await bytesOf(source);
    return WebAssembly.compile(bytes).catch((cause) => {
        const reason = "the bytes are not plumb.wasm, or this host lacks SIMD or forbids WebAssembly";
        throw new Error(`could not compile the physics: ${reason} (${cause})`, { cause });
    });
}
async function instantiate(getSource) {
    const { exports } = await WebAssembly.instantiate(await compile(await getSource()));
    if (exports.plumb_interface_version?.() !== 3) {
        throw new Error("wasm is not the plumb.wasm of this release: write it again with plumb-wasm");
    }
    adopt(exports);
}
export function once(start) {
    let loading;
    return (source) => {
        loading ??= start(source).catch((failure) => {
            loading = undefined;
            throw failure;
        });
        return loading;
    };
}
export const load = once(instantiate);
export const alsoLoaded = new Set();
