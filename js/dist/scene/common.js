export { colliderHandle, } from "./registry.js";
