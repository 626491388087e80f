import { PhysicsRunner as WithoutPhysics } from "./no-physics.js";
export { initRunner, parseScene, sceneText } from "../scene/wasm.js";
export * from "./no-physics.js";
/** Simulates the objects under `root`. They may come, go and change at any time. */
export declare class PhysicsRunner extends WithoutPhysics {
}
