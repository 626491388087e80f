import { error, textAt, u8 } from "../engine/instance.js";
import { floatAt, itemsAt, plainVec3At, positionAt, wordAt } from "../engine/results.js";
import { Copy, eventAt } from "../world/step-result.js";
import { r, respelled } from "./link.js";
export const HOOKS = [
    "onFixedUpdate",
    "onUpdate",
    "onCollisionEnter",
    "onCollisionExit",
    "onTriggerEnter",
    "onTriggerExit",
];
export const PHASES = ["prePhysics", "physics", "postPhysics"];
function contactAt(address) {
    return {
        body: wordAt(address + 4),
        otherBody: wordAt(address + 8),
        point: positionAt(address + 16),
        normal: plainVec3At(address + 40),
        speed: floatAt(address + 52),
        impulse: floatAt(address + 56),
        collider: wordAt(address + 60),
        otherCollider: wordAt(address + 64),
    };
}
function eventsOf(call, mirror) {
    const [first, count] = [wordAt(call + 96), wordAt(call + 88)];
    if (count === 0)
        return [];
    const copy = new Copy(u8.slice(first, first + count * 80));
    const read = (address) => Object.assign(eventAt(copy, address + 8), {
        objectA: mirror.objectOf(copy.word(address + 0)),
        objectB: mirror.objectOf(copy.word(address + 4)),
    });
    return itemsAt(0, 80, read, count);
}
function threw(culprit, cause) {
    const what = cause instanceof Error ? cause.message : typeof cause === "string" ? cause : "a value";
    return new Error(`${culprit} threw: ${what}`, { cause });
}
export class Hooks {
    driver;
    turns = 0;
    systems = PHASES.map(() => []);
    hasRun = false;
    frameDt = 0;
    announced = -1;
    constructor(driver) {
        this.driver = driver;
    }
    announce(link) {
        let mask = this.turns > 0 ? (1 << 0) | (1 << 1) : 0;
        for (let phase = 0; phase < PHASES.length; ++phase) {
            if (this.systems[phase].length > 0)
                mask |= 1 << (6 + phase);
        }
        if (mask !== this.announced)
            link.check(r.plumb_runner_set_hooks(link.enter(), mask, error));
        this.announced = mask;
    }
    callScripts(node, hook, first, contact) {
        const { driver } = this;
        const name = HOOKS[hook];
        for (const script of node.scripts) {
            if (script[name] === undefined)
                continue;
            driver.tree.settle();
            if (!node.isInside || !driver.isStarted)
                return;
            try {
                const api = driver.apiOf(node);
                if (name === "onFixedUpdate" || name === "onUpdate")
                    script[name]?.(api, first);
                else
                    script[name]?.(api, first, contact);
            }
            catch (cause) {
                driver.report(threw(`${node.label}: ${name}`, cause), node.object);
            }
        }
    }
    callSystems(phase, dt, events) {
        for (const system of this.systems[phase]) {
            if (!this.driver.isStarted)
                return;
            try {
                system(dt, events);
            }
            catch (cause) {
                this.driver.report(threw(`a ${PHASES[phase]} system`, cause), null);
            }
        }
    }
    answer(call, mirror) {
        const hook = wordAt(call + 0);
        const entity = wordAt(call + 4);
        if (hook === 9) {
            const start = wordAt(call + 100);
            const message = respelled(textAt(start, start + wordAt(call + 92)));
            this.driver.report(new RangeError(message), mirror.objectOf(entity));
        }
        else if (entity !== 4294967295) {
            this.answerEntity(call, hook, mirror.nodeOf(entity), mirror);
        }
        else {
            const phase = hook - 6;
            if (phase >= 0 && this.systems[phase].length > 0) {
                this.handOver(mirror);
                this.callSystems(phase, this.dtOf(call), eventsOf(call, mirror));
            }
            if (this.hasRun)
                mirror.send();
            this.hasRun = false;
        }
        this.announce(mirror.link);
    }
    answerEntity(call, hook, node, mirror) {
        if (!node?.scripts.some((script) => script[HOOKS[hook]] !== undefined))
            return;
        this.handOver(mirror);
        if (hook <= 1) {
            this.callScripts(node, hook, this.dtOf(call));
        }
        else {
            const other = mirror.objectOf(wordAt(call + 8));
            this.callScripts(node, hook, other, contactAt(call + 16));
        }
    }
    dtOf(call) {
        const dt = floatAt(call + 12);
        const tick = 1 / (this.driver.settings.fixedRate ?? 60);
        if (dt === Math.fround(tick))
            return tick;
        return dt === Math.fround(this.frameDt) ? this.frameDt : dt;
    }
    handOver(mirror) {
        if (!this.hasRun)
            mirror.receive();
        this.hasRun = true;
    }
}
