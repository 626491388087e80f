import { byTurn } from "./tree.js";
const SLACK = 1e-6;
export class StandIn {
    driver;
    alpha = 0;
    tick = 0;
    scripted = [];
    edition = -1;
    constructor(driver) {
        this.driver = driver;
    }
    frame(elapsed) {
        const { driver } = this;
        const { fixedRate = 60, maxStepsPerFrame = 5 } = driver.settings;
        const isForced = elapsed === undefined;
        const dt = isForced ? 1 / fixedRate : Math.max(elapsed, 0) * driver.timeScale;
        const due = isForced ? 1 : Math.min(this.advance(dt * fixedRate), maxStepsPerFrame);
        for (let done = 0; done < due && (isForced || driver.timeScale > 0); ++done) {
            ++this.tick;
            this.callAll(0, 1 / fixedRate);
        }
        this.callAll(1, dt);
    }
    advance(ticks) {
        const clock = this.alpha + ticks;
        const due = Math.floor(clock + SLACK);
        this.alpha = Math.max(clock - due, 0);
        return due;
    }
    callAll(hook, dt) {
        const { tree, hooks } = this.driver;
        tree.settle();
        if (this.edition !== tree.edition) {
            this.edition = tree.edition;
            this.scripted = [...tree.changed].filter((node) => node.scripts.length > 0).sort(byTurn);
        }
        for (const node of this.scripted)
            hooks.callScripts(node, hook, dt);
    }
}
function within(object, displacement) {
    if (!object)
        return displacement;
    const [vx, vy, vz] = within(object.parent, displacement);
    const { x, y, z, w } = object.quaternion;
    const twice = 2 / (x * x + y * y + z * z + w * w);
    const [tx, ty, tz] = [z * vy - y * vz, x * vz - z * vx, y * vx - x * vy].map((t) => twice * t);
    return [
        (vx + w * tx + z * ty - y * tz) / object.scale.x,
        (vy + w * ty + x * tz - z * tx) / object.scale.y,
        (vz + w * tz + y * tx - x * ty) / object.scale.z,
    ];
}
export function moveFreely(object, displacement) {
    const [x, y, z] = within(object.parent, displacement);
    object.position.x += x;
    object.position.y += y;
    object.position.z += z;
    if (object.matrixAutoUpdate === false)
        object.updateMatrix?.();
}
