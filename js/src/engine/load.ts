import { C, type Exports } from "./abi.js";
import { asBytes, refusal } from "./arguments.js";
import { adopt } from "./instance.js";

// The little that is needed of the host, which `lib: ["ES2022"]` does not declare.
declare const WebAssembly: {
  Module: abstract new () => object;
  compile(bytes: Uint8Array): Promise<object>;
  instantiate(module: object): Promise<{ exports: Partial<Exports> }>;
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

export async function compile(source: unknown): Promise<object> {
  if (source instanceof WebAssembly.Module) return source;
  const bytes = await bytesOf(source);
  return WebAssembly.compile(bytes).catch((cause: unknown) => {
    const reason = "the bytes are not plumb.wasm, or this host lacks SIMD or forbids WebAssembly";
    throw new Error(`could not compile the physics: ${reason} (${cause})`, { cause });
  });
}

async function instantiate(getSource: () => unknown): Promise<void> {
  const { exports } = await WebAssembly.instantiate(await compile(await getSource()));
  if (exports.plumb_interface_version?.() !== C.INTERFACE_VERSION) {
    throw new Error("wasm is not the plumb.wasm of this release: write it again with plumb-wasm");
  }
  adopt(exports as Exports);
}

/** Makes a loader that loads once. After a failure, the next call tries again. */
export function once<Source>(start: (source: Source) => Promise<void>) {
  let loading: Promise<void> | undefined;
  return (source: Source): Promise<void> => {
    loading ??= start(source).catch((failure: unknown) => {
      loading = undefined;
      throw failure;
    });
    return loading;
  };
}

export const load = once(instantiate);

/** What `initSim` loads as well. The runner's entries add to it, so that others need not know them. */
export const alsoLoaded = new Set<() => Promise<void>>();
