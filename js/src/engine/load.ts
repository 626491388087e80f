// Which WebAssembly module is loaded, and when.
//
// plumb-runner.wasm holds all of plumb.wasm, so a program needs only one of them. Importing a
// runner fills in `runnerModule.inlined`, and from then on every way of loading leads to its module. The
// plain entry never names that module, so a program without a runner never bundles it.

import { C, type Exports } from "./abi.js";
import { asBytes, option, refusal } from "./arguments.js";
import { adopt, isLoaded } from "./instance.js";
import { checkOptions } from "./keys.js";

// The little that is needed of the host, which `lib: ["ES2022"]` does not declare.
declare const WebAssembly: {
  Module: (abstract new () => object) & { exports(module: object): { name: string }[] };
  compile(bytes: Uint8Array): Promise<object>;
  instantiate(module: object, imports: object): Promise<{ exports: Partial<Exports> }>;
};
declare function fetch(url: string): Promise<Response>;
interface Response {
  ok: boolean;
  status: number;
  url: string;
  arrayBuffer(): Promise<ArrayBuffer>;
}

function has<Key extends string>(value: unknown, key: Key): value is Record<Key, unknown> {
  return typeof value === "object" && value !== null && key in value;
}

/** The host's own error does not say what was being fetched. */
function fetched(url: string): Promise<Response> {
  return fetch(url).catch((cause: unknown) => {
    const advice = "For a file on disk, give its bytes";
    throw new Error(`could not fetch ${url.slice(0, 200)} (${cause}). ${advice}`, { cause });
  });
}

async function bytesOf(source: unknown): Promise<Uint8Array> {
  if (typeof source === "string" || has(source, "href")) return bytesOf(await fetched(`${source}`));
  if (has(source, "arrayBuffer")) {
    const response = source as Response;
    if (response.ok === false) {
      throw new Error(`could not fetch ${response.url}: status ${response.status}`);
    }
    return new Uint8Array(await response.arrayBuffer());
  }
  const bytes = asBytes(source);
  if (!bytes) throw refusal("wasm", "bytes, a URL, a Response or a WebAssembly.Module", source);
  return bytes;
}

async function compile(source: unknown): Promise<object> {
  if (source instanceof WebAssembly.Module) return source;
  const bytes = await bytesOf(source);
  return WebAssembly.compile(bytes).catch((cause: unknown) => {
    const reason = "the bytes are not plumb.wasm, or this host lacks SIMD or forbids WebAssembly";
    throw new Error(`could not compile the physics: ${reason} (${cause})`, { cause });
  });
}

/** Gives the bytes of a module that is inside the package. */
export type Inlined = () => Promise<Uint8Array>;

/** Where the runner's code and its module meet. Either may come first. */
export const runnerModule: {
  inlined?: Inlined;
  /** The one function that the module imports. */
  hook?: (call: number) => void;
  exports?: object;
} = {};

async function instantiate(module: object): Promise<void> {
  const host = { hook: (call: number) => runnerModule.hook?.(call) };
  const { exports } = await WebAssembly.instantiate(module, { host });
  if (exports.plumb_interface_version?.() !== C.INTERFACE_VERSION) {
    throw new Error("wasm is not the plumb.wasm of this release: write it again with plumb-wasm");
  }
  adopt(exports as Exports);
  if ("plumb_runner_create" in exports) runnerModule.exports = exports;
}

function isCoreAlone(module: object): boolean {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  return names.includes("plumb_interface_version") && !names.includes("plumb_runner_create");
}

async function loadMissing(options: unknown, core: Inlined | undefined): Promise<void> {
  checkOptions(options, ["wasm"]);
  const given = option(options, "wasm");
  if (!isLoaded() && (given !== undefined || !runnerModule.inlined)) {
    const module = await compile(await (given === undefined ? core?.() : given));
    if (!(runnerModule.inlined && isCoreAlone(module))) await instantiate(module);
  }
  if (runnerModule.inlined && !runnerModule.exports)
    await instantiate(await compile(await runnerModule.inlined()));
}

let latest: Promise<unknown> | undefined;

/**
 * Loads what is not loaded yet. Each call waits for the one before, so none loads twice, and after a
 * failure the next tries again. The first waits too, for the imports that follow its caller's.
 */
export function load(options?: unknown, core?: Inlined): Promise<void> {
  const loading = Promise.resolve(latest).then(() => loadMissing(options, core));
  latest = loading.catch(() => {});
  return loading;
}
