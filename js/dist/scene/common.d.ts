export type * from "./components.js";
export type { RunnerLines } from "./debug-lines.js";
export type * from "./file-keys.js";
export type { Entity, Xyz } from "./objects.js";
export { type BodyEntry, type BodyRegistry, type ColliderHandle, colliderHandle, } from "./registry.js";
export type { Runner, RunnerCheckpoint, SceneSource } from "./runner.js";
export type * from "./scripts.js";
