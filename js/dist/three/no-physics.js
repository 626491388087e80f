import { Group, Object3D } from "three";
import { toBoolean, toFields } from "../engine/arguments.js";
import { Runner } from "../scene/runner.js";
import { turn } from "./angles.js";
import { boundsOf } from "./colliders.js";
import { Instances } from "./instances.js";
import { matrixReader } from "./matrices.js";
import { Overlay } from "./overlay.js";
import { gatherSkeleton } from "./skeleton.js";
export * from "../scene/common.js";
export { parseScene, sceneText } from "../scene/no-physics.js";
export { colliderFromObject } from "./colliders.js";
export async function initRunner() { }
function withoutDebug(settings) {
    const { debug: _, ...others } = toFields(settings, "settings");
    return others;
}
export class PhysicsRunner extends Runner {
    static wasm;
    instanced = new WeakMap();
    watchedMeshes = new Set();
    overlay;
    constructor(root, settings = {}) {
        super(root, withoutDebug(settings), {
            wasm: new.target.wasm,
            create: () => new Object3D(),
            boundsOf,
        });
        this.driver.tree.turn = turn;
        this.driver.tree.readMatrix = matrixReader();
        this.driver.tree.beforeScan = () => {
            for (const reference of this.watchedMeshes) {
                const instances = reference.deref();
                if (instances)
                    instances.read();
                else
                    this.watchedMeshes.delete(reference);
            }
        };
        if (settings.debug !== undefined)
            this.debug = settings.debug;
    }
    static load(source, { name, ...settings } = {}) {
        return new this(new Group(), settings).read(source, name);
    }
    set(object, components) {
        super.set(object, components);
        if (components.ragdoll)
            gatherSkeleton(object);
    }
    instance(mesh, index) {
        return this.instancesOf(mesh).at(index);
    }
    instancesOf(mesh) {
        let instances = this.instanced.get(mesh);
        if (!instances) {
            instances = new Instances(mesh);
            this.instanced.set(mesh, instances);
            this.watchedMeshes.add(new WeakRef(instances));
        }
        return instances;
    }
    setInstances(mesh, components) {
        const instances = this.instancesOf(mesh);
        for (let index = 0; index < mesh.count; ++index)
            this.set(instances.at(index), components);
    }
    get debug() {
        return this.overlay?.lines.parent === this.root;
    }
    set debug(on) {
        if (toBoolean(on, "debug"))
            this.root.add(this.debugOverlay);
        else
            this.overlay?.lines.removeFromParent();
        this.redraw();
    }
    get debugOverlay() {
        this.overlay ??= new Overlay();
        return this.overlay.lines;
    }
    redraw() {
        const { overlay } = this;
        if (overlay?.lines.parent)
            overlay.draw(this.debugLines({ origin: overlay.origin }));
    }
    start() {
        const arrival = super.start();
        this.redraw();
        return arrival;
    }
    frame(dt) {
        super.frame(dt);
        this.redraw();
    }
    step() {
        super.step();
        this.redraw();
    }
    restore(checkpoint) {
        super.restore(checkpoint);
        this.redraw();
    }
    stop() {
        super.stop();
        this.redraw();
    }
    destroy() {
        super.destroy();
        this.overlay?.dispose();
    }
}
