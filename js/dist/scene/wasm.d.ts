import type { SceneKeys } from "./file-keys.js";
import type { SceneSource } from "./runner.js";
/**
 * Loads the runner's WebAssembly now, which a runner otherwise does when it first needs it. It serves
 * `createPhysics` too, in place of `initSim`.
 */
export declare function initRunner(): Promise<void>;
/** A scene file as plain JSON. It rejects as `PhysicsRunner.load` does, calling the file `name`. */
export declare function parseScene(source: SceneSource, name?: string): Promise<SceneKeys>;
/** A scene file's text, decoded as `PhysicsRunner.load` does it. It rejects in the same words. */
export declare function sceneText(source: Uint8Array, name?: string): Promise<string>;
