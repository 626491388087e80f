import { toChoice, toMask } from "./engine/arguments.js";
export const Layer = Object.freeze({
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
});
export const ALL_LAYERS = 65535;
export function layerMask(...layers) {
    let mask = 0;
    for (const layer of layers) {
        mask |= typeof layer === "number" ? toMask(layer, "layer") : toChoice(layer, "layer", Layer);
    }
    return mask;
}
export function collisionGroups(layer, mask) {
    return ((toMask(layer, "layer") << 16) | toMask(mask, "mask")) >>> 0;
}
export function layersCollide(layerA, maskA, layerB, maskB) {
    const aMeetsB = toMask(maskA, "maskA") & toMask(layerB, "layerB");
    const bMeetsA = toMask(maskB, "maskB") & toMask(layerA, "layerA");
    return aMeetsB !== 0 && bMeetsA !== 0;
}
