import { load, runnerModule } from "../engine/load.js";
import { readScene } from "./file.js";
import type { SceneKeys } from "./file-keys.js";
import { Link } from "./link.js";
import type { SceneSource } from "./runner.js";

/** @internal A module of its own, so that a bundler makes it a download of its own. */
export async function inlinedWasm(): Promise<Uint8Array> {
  return (await import("../plumb-runner.wasm.js")).default();
}

/**
 * Loads the runner's WebAssembly now, which a runner otherwise does when it first needs it. It serves
 * `createPhysics` too, in place of `initSim`.
 */
export function initRunner(): Promise<void> {
  return load();
}

/** A scene file as plain JSON. It rejects as `PhysicsRunner.load` does, calling the file `name`. */
export async function parseScene(source: SceneSource, name = "scene"): Promise<SceneKeys> {
  await initRunner();
  const link = new Link(() => {});
  try {
    return readScene(link, source, String(name)).unpack() as SceneKeys;
  } finally {
    link.handle.free();
  }
}

// From here on, `initSim` loads this module in place of the core's.
runnerModule.inlined = inlinedWasm;
