import { refusal, toAnyId, toFields, toFinite, toFunction, toIndexIn, toVector, } from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import { error, out } from "../engine/instance.js";
import { toKnownFields } from "../engine/keys.js";
import { load } from "../engine/load.js";
import { wordAt } from "../engine/results.js";
import { COMPONENT_KEYS } from "./components.js";
import { readLines } from "./debug-lines.js";
import { Driver } from "./driver.js";
import { buildEntity, buildScene, readScene, readSceneUnchecked } from "./file.js";
import { toQueryOptions, withLayerNames } from "./forms.js";
import { HOOKS, PHASES } from "./hooks.js";
import { r } from "./link.js";
import { pack } from "./packed.js";
import { SavedMirror } from "./saved-mirror.js";
import { checkedSettings } from "./settings.js";
export class RunnerCheckpoint {
    handle = new Handle("runner_checkpoint");
    objects;
    release() {
        this.handle.free();
    }
}
function remover(remove) {
    let isRemoved = false;
    return () => {
        if (!isRemoved)
            remove();
        isRemoved = true;
    };
}
function without(items, item) {
    const found = items.indexOf(item);
    return items.filter((_, index) => index !== found);
}
export class Runner {
    driver;
    registry;
    prefabs = new Map();
    lines = { count: 0, positions: new Float32Array(), colors: new Float32Array() };
    constructor(root, settings, host) {
        this.driver = new Driver(root, checkedSettings(settings), host);
        this.registry = this.driver.registry;
    }
    async read(source, name = "scene") {
        const { driver } = this;
        if (driver.wasm)
            await load();
        const link = driver.connect()?.link;
        const packed = link ? readScene(link, source, String(name)) : readSceneUnchecked(source);
        const scene = packed.members();
        const settings = scene.get("settings")?.unpack() ?? {};
        driver.settings = { ...checkedSettings(settings), ...driver.settings };
        if (link)
            driver.configure(link);
        this.timeScale = driver.settings.timeScale ?? 1;
        this.prefabs = scene.get("prefabs")?.members() ?? this.prefabs;
        buildScene(driver, scene);
        return this;
    }
    get root() {
        return this.driver.tree.root.object;
    }
    set(object, components) {
        const fields = toKnownFields(components, "components", COMPONENT_KEYS);
        const copies = Object.entries(fields).map(([key, value]) => [
            key,
            value === null || value === undefined ? undefined : pack(withLayerNames(value)),
        ]);
        const node = this.driver.nodeOf(object);
        Object.assign(node.components, Object.fromEntries(copies));
        this.driver.tree.touch(node);
        this.driver.notice();
    }
    addScript(object, script) {
        const fields = toFields(script, "script");
        for (const hook of HOOKS)
            if (fields[hook] !== undefined)
                toFunction(fields[hook], hook);
        const { tree, hooks } = this.driver;
        const node = this.driver.nodeOf(object);
        const replace = (scripts) => {
            node.scripts = scripts;
            tree.touch(node);
        };
        node.turn ||= ++hooks.turns;
        replace([...node.scripts, script]);
        return remover(() => replace(without(node.scripts, script)));
    }
    addSystem(phase, system) {
        const index = toIndexIn(phase, "phase", PHASES);
        const { systems } = this.driver.hooks;
        systems[index] = [...systems[index], toFunction(system, "system")];
        return remover(() => {
            systems[index] = without(systems[index], system);
        });
    }
    spawn(prefab, position, parent = this.root) {
        const keys = this.prefabs.get(prefab)?.members();
        if (!keys) {
            const names = Array.from(this.prefabs.keys(), (name) => JSON.stringify(name));
            throw refusal("prefab", `one of the scene's (${names.join(", ") || "it has none"})`, prefab);
        }
        if (position)
            keys.set("position", pack(toVector(position, "position")));
        const below = this.driver.nodeOf(parent, "parent").object;
        const object = buildEntity(this.driver, keys, below);
        this.driver.notice();
        return object;
    }
    async prewarm() {
        if (!this.driver.connect())
            await this.driver.arrive();
        const mirror = this.driver.isDisposed ? undefined : this.driver.connect();
        if (mirror)
            this.driver.build(mirror, false);
    }
    start() {
        this.driver.start();
        return this.driver.arrival;
    }
    frame(dt) {
        this.driver.frame(toFinite(dt, "dt"));
    }
    step() {
        this.driver.frame();
    }
    stop() {
        this.driver.stop();
    }
    destroy() {
        this.driver.refuseInsideHook("destroy");
        this.stop();
        this.driver.isDisposed = true;
        this.driver.tree.release();
        this.driver.mirror?.link.handle.free();
    }
    get isStarted() {
        return this.driver.isStarted;
    }
    get timeScale() {
        return this.driver.timeScale;
    }
    set timeScale(scale) {
        this.driver.timeScale = scale;
    }
    get alpha() {
        return this.driver.alpha;
    }
    get tick() {
        return this.driver.tick;
    }
    get stepCount() {
        return this.driver.stepCount;
    }
    moved(object) {
        this.driver.tree.beforeScan?.();
        this.driver.tree.touch(this.driver.nodeOf(object));
    }
    syncColliderPoses() {
        const mirror = this.driver.connect();
        if (mirror)
            this.driver.catchUp(mirror);
    }
    api(object) {
        return this.driver.apiOf(this.driver.nodeOf(object));
    }
    raycast(origin, direction, maxDistance = Infinity, options) {
        const ray = [toVector(origin, "origin"), toVector(direction, "direction")];
        const filter = toQueryOptions(options, (object) => this.bodyOf(object));
        const hit = this.world?.raycast(...ray, maxDistance, filter);
        return hit ? { ...hit, object: this.objectOf(hit.body) } : null;
    }
    get world() {
        return this.driver.world;
    }
    bodyOf(object) {
        return this.driver.bodyOf(object);
    }
    objectOf(body) {
        const id = toAnyId(body, "body");
        const mirror = this.driver.withBodies();
        mirror?.link.check(r.plumb_registry_entity_of(mirror.link.enter(), id, out, error));
        return mirror?.objectOf(wordAt(out)) ?? null;
    }
    save() {
        const mirror = this.driver.needEngine("save");
        mirror.send();
        mirror.link.run((runner) => r.plumb_runner_save(runner, out, error));
        const checkpoint = new RunnerCheckpoint();
        checkpoint.handle.take(checkpoint);
        checkpoint.objects = new SavedMirror(mirror);
        return checkpoint;
    }
    restore(checkpoint) {
        if (!(checkpoint instanceof RunnerCheckpoint)) {
            throw refusal("checkpoint", "a checkpoint from a runner's save()", checkpoint);
        }
        if (checkpoint.handle.address === 0)
            throw new RangeError("checkpoint is released");
        const mirror = this.driver.needEngine("restore");
        const objects = checkpoint.objects;
        objects.revive(mirror);
        mirror.send();
        mirror.link.run((runner) => r.plumb_runner_restore(runner, checkpoint.handle.address, error));
        objects.restore(mirror);
        mirror.receive();
    }
    debugLines({ origin = [0, 0, 0] } = {}) {
        const from = toVector(origin, "origin");
        return readLines(this.driver.withBodies()?.link, this.lines, from);
    }
}
