// The entry `plumb-physics/scene`: the runner with no renderer.

import { PhysicsRunner as WithoutPhysics } from "./no-physics.js";
import { inlinedWasm } from "./wasm.js";

export * from "./no-physics.js";
export { initRunner, parseScene, sceneText } from "./wasm.js";

/** Simulates the objects under `root`. They may come, go and change at any time. */
export class PhysicsRunner extends WithoutPhysics {
  /** @internal */
  static override wasm = inlinedWasm;
}
