import { type InstancedMesh, type LineSegments, Object3D } from "three";
import type { Components } from "../scene/components.js";
import { Runner, type RunnerCheckpoint, type SceneSource } from "../scene/runner.js";
import type { RunnerSettings } from "../scene/scripts.js";
import type { Given } from "../values.js";
export * from "../scene/common.js";
export { parseScene, sceneText } from "../scene/no-physics.js";
export { type ColliderKind, colliderFromObject } from "./colliders.js";
export declare function initRunner(): Promise<void>;
export interface ThreeSettings extends RunnerSettings<Object3D> {
    /** What `runner.debug` is at first. Default false. */
    debug?: boolean | undefined;
}
/** Simulates the objects under `root`. They may come, go and change at any time. */
export declare class PhysicsRunner extends Runner<Object3D> {
    constructor(root: Object3D, settings?: ThreeSettings);
    /**
     * A runner whose root holds a scene file's entities, with nothing to draw. `settings` win over
     * the file's. It rejects with what `plumb run` would say, and messages call the file `name`.
     */
    static load(source: SceneSource, { name, ...settings }?: ThreeSettings & {
        name?: string | undefined;
    }): Promise<PhysicsRunner>;
    set(object: Object3D, components: Given<Components>): void;
    /**
     * The object that stands for one instance, always the same: give it components and scripts. It
     * and the instance's matrix follow each other. At or beyond `mesh.count`, it has left the root.
     */
    instance(mesh: InstancedMesh, index: number): Object3D;
    /** Gives each of the mesh's `count` instances these components, and so a body of its own. */
    setInstances(mesh: InstancedMesh, components: Given<Components>): void;
    /** Whether `debugOverlay` is under the root, and drawn anew by each frame. */
    get debug(): boolean;
    set debug(on: boolean);
    /** Always the same one. It is in world space, and is redrawn while it has any parent. */
    get debugOverlay(): LineSegments;
    start(): Promise<void>;
    frame(dt: number): void;
    step(): void;
    restore(checkpoint: RunnerCheckpoint): void;
    stop(): void;
    destroy(): void;
}
