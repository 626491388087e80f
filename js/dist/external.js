import { load } from "./engine/load.js";
export * from "./cooked.js";
export { DEFAULT_TICK_RATE } from "./engine/records.js";
export * from "./layers.js";
export * from "./math.js";
export * from "./snapshots.js";
export * from "./stepper.js";
export { resolveCharacter } from "./world/character-options.js";
export * from "./world/world.js";
export function initSim(options) {
    return load(options);
}
