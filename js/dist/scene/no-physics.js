import { decode } from "../engine/text.js";
import { readSceneUnchecked } from "./file.js";
import { SceneObject } from "./objects.js";
import { Runner } from "./runner.js";
export * from "./common.js";
export { SceneObject } from "./objects.js";
export async function initRunner() { }
export async function parseScene(source, _name) {
    return readSceneUnchecked(source).unpack();
}
export async function sceneText(source, _name) {
    return decode(source);
}
export class PhysicsRunner extends Runner {
    static wasm;
    constructor(root = new SceneObject(), settings = {}) {
        super(root, settings, { wasm: new.target.wasm, create: () => new SceneObject() });
    }
    static load(source, { name, ...settings } = {}) {
        return new this(new SceneObject(), settings).read(source, name);
    }
}
