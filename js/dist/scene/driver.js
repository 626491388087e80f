import { refusal } from "../engine/arguments.js";
import { borrowSized, error, f64, out } from "../engine/instance.js";
import { load } from "../engine/load.js";
import { countAt, floatAt, wordAt } from "../engine/results.js";
import { ALREADY_MADE } from "../world/base.js";
import { PhysicsWorld } from "../world/world.js";
import { Api } from "./api.js";
import { Hooks } from "./hooks.js";
import { isRunnerLoaded, Link, r } from "./link.js";
import { Mirror } from "./mirror.js";
import { BodyRegistry } from "./registry.js";
import { engineSettings, toTimeScale } from "./settings.js";
import { Tree } from "./tree.js";
import { StandIn } from "./without-engine.js";
const NO_PHYSICS = "this build ships without physics";
const NOT_LOADED = "backend WASM not loaded yet";
function toEntity(object, name) {
    if (typeof object?.addEventListener === "function" && object.quaternion)
        return object;
    throw refusal(name, "an Object3D or a SceneObject", object);
}
export class Driver {
    settings;
    host;
    tree;
    hooks = new Hooks(this);
    registry = new BodyRegistry(this);
    arrival = Promise.resolve();
    mirror;
    isStarted = false;
    isDisposed = false;
    isBusy = false;
    standIn = new StandIn(this);
    scale = 1;
    lent = null;
    needsPhysics = false;
    hasWarned = false;
    stepsSeen = 0;
    constructor(root, settings, host) {
        this.settings = settings;
        this.host = host;
        this.tree = new Tree(toEntity(root, "root"), () => this.notice());
        this.scale = settings.timeScale ?? 1;
    }
    get wasm() {
        return this.settings.physics === false ? undefined : this.host.wasm;
    }
    report(failure, object) {
        if (this.settings.onError)
            this.settings.onError(failure, object);
        else
            console.error(failure);
    }
    nodeOf(object, name = "object") {
        if (this.isDisposed)
            throw new Error("this runner is destroyed");
        return this.tree.track(toEntity(object, name));
    }
    bodyOf(object) {
        return this.registry.get(object)?.body ?? null;
    }
    apiOf(node) {
        node.api ??= new Api(this, node);
        return node.api;
    }
    notice() {
        if (this.mirror || this.needsPhysics || this.isDisposed)
            return;
        const { tree } = this;
        tree.settle();
        this.needsPhysics = tree.hasMetPhysics;
        if (!this.needsPhysics)
            return;
        if (this.isStarted)
            this.warn();
        this.arrival = this.arrive().catch((cause) => {
            this.report(cause instanceof Error ? cause : new Error(String(cause)), null);
        });
    }
    warn() {
        if (!this.needsPhysics || this.hasWarned || (this.wasm && isRunnerLoaded()))
            return;
        this.hasWarned = true;
        console.warn(this.wasm ? NOT_LOADED : NO_PHYSICS);
    }
    async arrive() {
        if (!this.wasm || !this.needsPhysics)
            return;
        await load();
        if (this.isStarted)
            this.connect();
    }
    connect() {
        if (this.isDisposed)
            throw new Error("this runner is destroyed");
        if (this.mirror || !this.wasm || !isRunnerLoaded() || this.isBusy)
            return this.mirror;
        const link = new Link((call) => this.hooks.answer(call, mirror));
        const mirror = new Mirror(link, this.tree, (failure, object) => this.report(failure, object));
        this.configure(link);
        this.mirror = mirror;
        if (this.isStarted)
            this.build(mirror, true);
        return mirror;
    }
    needEngine(call) {
        this.refuseInsideHook(call);
        const mirror = this.connect();
        if (mirror)
            return mirror;
        throw new Error(`${call} needs a world: ${this.wasm ? NOT_LOADED : NO_PHYSICS}`);
    }
    configure(link) {
        const runner = link.enter();
        const settings = engineSettings.write(this.settings, "settings");
        link.check(r.plumb_runner_configure(runner, settings, error));
        link.check(r.plumb_runner_set_time_scale(runner, this.scale, error));
    }
    build(mirror, starts) {
        this.isStarted &&= !starts;
        mirror.sendAll();
        mirror.link.run((runner) => {
            const status = (starts ? r.plumb_runner_start : r.plumb_runner_prewarm)(runner, error);
            this.isStarted ||= starts && status === 0;
            return status;
        });
        mirror.isAhead = false;
    }
    start() {
        if (this.isStarted)
            return;
        const mirror = this.connect();
        if (mirror) {
            this.build(mirror, true);
        }
        else {
            this.isStarted = true;
            this.warn();
        }
    }
    stop() {
        this.isStarted = false;
        this.standIn = new StandIn(this);
        this.mirror?.link.recall();
        if (this.mirror)
            this.mirror.life = {};
        this.lent = null;
        if (this.isDisposed || this.mirror?.link.isLost)
            return;
        this.mirror?.link.run((runner) => r.plumb_runner_stop(runner, error));
        this.mirror?.receive();
    }
    frame(dt) {
        this.refuseInsideHook(dt === undefined ? "step" : "frame");
        const mirror = this.connect();
        if (!this.isStarted)
            return;
        this.isBusy = true;
        try {
            if (mirror)
                this.runFrame(mirror, dt);
            else
                this.standIn.frame(dt);
        }
        finally {
            this.isBusy = false;
        }
    }
    refuseInsideHook(call) {
        if (this.isBusy)
            throw new Error(`${call} cannot be called from inside a hook`);
    }
    runFrame(mirror, dt) {
        mirror.send();
        this.hooks.announce(mirror.link);
        this.hooks.hasRun = false;
        this.hooks.frameDt = (dt ?? 0) * this.scale;
        try {
            mirror.link.run((runner) => dt === undefined
                ? r.plumb_runner_step(runner, error)
                : r.plumb_runner_frame(runner, dt, error));
        }
        finally {
            mirror.receive(!this.hooks.hasRun);
        }
        if (this.hooks.hasRun)
            this.catchUp(mirror);
        mirror.isAhead = false;
        if (!mirror.hasDeparted)
            return;
        const steps = this.stepCount;
        if (steps !== this.stepsSeen)
            mirror.forgetDeparted();
        this.stepsSeen = steps;
    }
    catchUp(mirror) {
        mirror.send();
        mirror.isAhead = false;
        mirror.link.run((runner) => r.plumb_runner_sync_collider_poses(runner, error));
        mirror.receive();
    }
    withBodies() {
        const mirror = this.isDisposed ? undefined : this.connect();
        mirror?.sendChanges();
        if (mirror?.isAhead)
            this.catchUp(mirror);
        return mirror;
    }
    get world() {
        const link = this.withBodies()?.link;
        if (!link || this.lent || (this.isBusy && !this.isStarted))
            return this.lent;
        link.check(r.plumb_runner_world(link.enter(), out, error));
        if (wordAt(out) === 0)
            return null;
        const world = new PhysicsWorld(ALREADY_MADE);
        world.handle.disown();
        link.lent = world.handle;
        world.destroy = () => {
            if (this.lent === world)
                this.stop();
        };
        this.lent = world;
        return world;
    }
    info() {
        const link = this.mirror?.link;
        if (!link || this.isDisposed)
            return 0;
        const runner = link.enter();
        const info = borrowSized(32);
        link.check(r.plumb_runner_info(runner, info, error));
        return info;
    }
    get alpha() {
        const info = this.info();
        return info === 0 ? this.standIn.alpha : floatAt(info + 4);
    }
    get tick() {
        const info = this.info();
        return this.standIn.tick + (info === 0 ? 0 : countAt(info + 8));
    }
    get stepCount() {
        const info = this.info();
        return info === 0 ? 0 : countAt(info + 16);
    }
    get timeScale() {
        const info = this.info();
        return info === 0 ? this.scale : f64[(info + 24) >>> 3];
    }
    set timeScale(scale) {
        toTimeScale(scale);
        const link = this.mirror?.link;
        link?.check(r.plumb_runner_set_time_scale(link.enter(), scale, error));
        this.scale = scale;
    }
}
