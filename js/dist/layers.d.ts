/** The 16 layers, one bit each. */
export declare const Layer: Readonly<{
    Level: 1;
    Player: 2;
    Enemy: 4;
    Projectile: 8;
    Pickup: 16;
    Prop: 32;
    Trigger: 64;
    Debris: 128;
    User1: 256;
    User2: 512;
    User3: 1024;
    User4: 2048;
    User5: 4096;
    User6: 8192;
    User7: 16384;
    User8: 32768;
}>;
export type LayerName = keyof typeof Layer;
export type LayerBit = (typeof Layer)[LayerName];
/** The mask of every layer. */
export declare const ALL_LAYERS: number;
/** The mask of these layers, each given by its name or as bits. */
export declare function layerMask(...layers: readonly (LayerName | number)[]): number;
/** An unsigned word with the layer in its high 16 bits and the mask in its low 16. */
export declare function collisionGroups(layer: number, mask: number): number;
/** Two bodies meet only if each one's mask holds the other's layer. */
export declare function layersCollide(layerA: number, maskA: number, layerB: number, maskB: number): boolean;
