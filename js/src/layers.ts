// These need no WebAssembly, so a game's masks can be constants of its modules.

import { C } from "./engine/abi.js";
import { toChoice, toMask } from "./engine/arguments.js";

/** The 16 layers, one bit each. */
export const Layer = Object.freeze({
  // <generated Layer>
  Level: 1,
  Player: 2,
  Enemy: 4,
  Projectile: 8,
  Pickup: 16,
  Prop: 32,
  Trigger: 64,
  Debris: 128,
  User1: 256,
  User2: 512,
  User3: 1024,
  User4: 2048,
  User5: 4096,
  User6: 8192,
  User7: 16384,
  User8: 32768,
  // </generated>
});

export type LayerName = keyof typeof Layer;
export type LayerBit = (typeof Layer)[LayerName];

/** The mask of every layer. */
export const ALL_LAYERS: number = C.ALL_LAYERS;

/** The mask of these layers, each given by its name or as bits. */
export function layerMask(...layers: readonly (LayerName | number)[]): number {
  let mask = 0;
  for (const layer of layers) {
    mask |= typeof layer === "number" ? toMask(layer, "layer") : toChoice(layer, "layer", Layer);
  }
  return mask;
}

/** An unsigned word with the layer in its high 16 bits and the mask in its low 16. */
export function collisionGroups(layer: number, mask: number): number {
  return ((toMask(layer, "layer") << 16) | toMask(mask, "mask")) >>> 0;
}

/** Two bodies meet only if each one's mask holds the other's layer. */
export function layersCollide(
  layerA: number,
  maskA: number,
  layerB: number,
  maskB: number,
): boolean {
  const aMeetsB = toMask(maskA, "maskA") & toMask(layerB, "layerB");
  const bMeetsA = toMask(maskB, "maskB") & toMask(layerA, "layerA");
  return aMeetsB !== 0 && bMeetsA !== 0;
}
