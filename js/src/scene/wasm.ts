import { alsoLoaded } from "../engine/load.js";
import { loadRunner } from "./link.js";

/** @internal A module of its own, so that a bundler makes it a download of its own. */
export async function inlinedWasm(): Promise<Uint8Array> {
  return (await import("../plumb-runner.wasm.js")).default();
}

/** Loads the runner's WebAssembly now, which a runner otherwise does when it first needs it. */
export function initRunner(): Promise<void> {
  return loadRunner(inlinedWasm);
}

// A program that has awaited `initSim` expects physics from its first frame.
alsoLoaded.add(initRunner);
