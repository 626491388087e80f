import { PhysicsRunner as WithoutPhysics } from "./no-physics.js";
import { inlinedWasm } from "./wasm.js";
export * from "./no-physics.js";
export { initRunner, parseScene, sceneText } from "./wasm.js";
export class PhysicsRunner extends WithoutPhysics {
    static wasm = inlinedWasm;
}
