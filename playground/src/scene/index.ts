export { checkScene } from "./check.ts";
export { cameraOf, hasPhysics, hasScripts, lookOf, scriptsOf } from "./data.ts";
export { defaultColor, Looks, PALETTE, type Picked, place } from "./looks.ts";
export { entityFromGlb } from "./model.ts";
export { SKY, Stage } from "./stage.ts";
export type * from "./types.ts";
export { firstView, type View } from "./view.ts";
