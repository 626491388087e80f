import type { SceneKeys } from "./file-keys.js";
import type { SceneSource } from "./runner.js";
/** Loads the runner's WebAssembly now, which a runner otherwise does when it first needs it. */
export declare function initRunner(): Promise<void>;
/** A scene file as plain JSON. It rejects as `PhysicsRunner.load` does, calling the file `name`. */
export declare function parseScene(source: SceneSource, name?: string): Promise<SceneKeys>;
