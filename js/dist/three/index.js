import { inlinedWasm } from "../scene/wasm.js";
import { PhysicsRunner as WithoutPhysics } from "./no-physics.js";
export { initRunner, parseScene, sceneText } from "../scene/wasm.js";
export * from "./no-physics.js";
export class PhysicsRunner extends WithoutPhysics {
    static wasm = inlinedWasm;
}
