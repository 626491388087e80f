import { bytes } from "../engine/arguments.js";
import { begin, c, check, error, out, textAt } from "../engine/instance.js";
import { load, runnerModule } from "../engine/load.js";
import { wordAt } from "../engine/results.js";
import type { Exports } from "./abi.js";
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

/** A scene file's text, decoded as `PhysicsRunner.load` does it. It rejects in the same words. */
export async function sceneText(source: Uint8Array, name = "scene"): Promise<string> {
  await initRunner();
  begin();
  const { address, length } = bytes(source, "source");
  try {
    check((runnerModule.exports as Exports).plumb_scene_text(address, length, out, out + 4, error));
  } catch (cause) {
    throw new RangeError(`${name}: ${(cause as Error).message}`);
  }
  const start = wordAt(out);
  const text = textAt(start, start + wordAt(out + 4));
  c.plumb_free(start);
  return text;
}

// From here on, `initSim` loads this module in place of the core's.
runnerModule.inlined = inlinedWasm;
