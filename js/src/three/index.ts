// The entry `plumb-physics/three`: the runner for three.js.

import { inlinedWasm } from "../scene/wasm.js";
import { PhysicsRunner as WithoutPhysics } from "./no-physics.js";

export { initRunner, parseScene, sceneText } from "../scene/wasm.js";
export * from "./no-physics.js";

/** Simulates the objects under `root`. They may come, go and change at any time. */
export class PhysicsRunner extends WithoutPhysics {
  /** @internal */
  static override wasm = inlinedWasm;
}
