export * from "./cooked.js";
export { DEFAULT_TICK_RATE } from "./engine/records.js";
export * from "./layers.js";
export * from "./math.js";
export * from "./snapshots.js";
export * from "./stepper.js";
export type * from "./types.js";
export type { WorldCounts } from "./world/base.js";
export { resolveCharacter } from "./world/character-options.js";
export type { Checkpoint } from "./world/checkpoint.js";
export type { CookedShape } from "./world/cooked-shape.js";
export type { DebugLines, DebugOptions } from "./world/debug-lines.js";
export type { MovedBodies } from "./world/moved.js";
export type { OriginOptions } from "./world/origin.js";
export * from "./world/world.js";
export interface InitOptions {
    /**
     * A separate `plumb.wasm`, which `npx plumb-wasm FILE` writes: its bytes, a URL to fetch, a
     * `Response` or a `WebAssembly.Module`, or a promise of one of those. A program that imports a
     * runner needs the file of `npx plumb-wasm --runner FILE`, or it loads the inlined one instead.
     */
    wasm: string | object;
}
/** Loads the WebAssembly, once: calling it again is harmless. */
export declare function initSim(options: InitOptions): Promise<void>;
