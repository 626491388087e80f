import type { SceneKeys } from "./file-keys.js";
import { SceneObject } from "./objects.js";
import { Runner, type SceneSource } from "./runner.js";
import type { RunnerSettings } from "./scripts.js";
export * from "./common.js";
export { SceneObject } from "./objects.js";
export declare function initRunner(): Promise<void>;
export declare function parseScene(source: SceneSource, _name?: string): Promise<SceneKeys>;
export declare function sceneText(source: Uint8Array, _name?: string): Promise<string>;
/** Simulates the objects under `root`. They may come, go and change at any time. */
export declare class PhysicsRunner extends Runner<SceneObject> {
    constructor(root?: SceneObject, settings?: RunnerSettings<SceneObject>);
    /**
     * A runner whose root holds a scene file's entities. `settings` win over the file's. It rejects
     * with what `plumb run` would say, and messages call the file `name`.
     */
    static load(source: SceneSource, { name, ...settings }?: RunnerSettings<SceneObject> & {
        name?: string | undefined;
    }): Promise<PhysicsRunner>;
}
