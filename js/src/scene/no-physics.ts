// The entry `plumb-physics/scene` under the export condition "plumb-no-physics".

import { decode } from "../engine/text.js";
import { readSceneUnchecked } from "./file.js";
import type { SceneKeys } from "./file-keys.js";
import { SceneObject } from "./objects.js";
import { Runner, type SceneSource } from "./runner.js";
import type { RunnerSettings } from "./scripts.js";

export * from "./common.js";
export { SceneObject } from "./objects.js";

export async function initRunner(): Promise<void> {}

export async function parseScene(source: SceneSource, _name?: string): Promise<SceneKeys> {
  return readSceneUnchecked(source).unpack() as SceneKeys;
}

export async function sceneText(source: Uint8Array, _name?: string): Promise<string> {
  return decode(source);
}

/** Simulates the objects under `root`. They may come, go and change at any time. */
export class PhysicsRunner extends Runner<SceneObject> {
  /** @internal */
  static wasm: (() => Promise<Uint8Array>) | undefined;

  constructor(root = new SceneObject(), settings: RunnerSettings<SceneObject> = {}) {
    super(root, settings, { wasm: new.target.wasm, create: () => new SceneObject() });
  }

  /**
   * A runner whose root holds a scene file's entities. `settings` win over the file's. It rejects
   * with what `plumb run` would say, and messages call the file `name`.
   */
  static load(
    source: SceneSource,
    { name, ...settings }: RunnerSettings<SceneObject> & { name?: string | undefined } = {},
  ): Promise<PhysicsRunner> {
    return new this(new SceneObject(), settings).read(source, name);
  }
}
