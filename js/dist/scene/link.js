import { Handle } from "../engine/handle.js";
import { begin, check, error, inJavaScriptTerms, out, textAt } from "../engine/instance.js";
import { runnerModule } from "../engine/load.js";
export let r;
let active;
export function isRunnerLoaded() {
    return runnerModule.exports !== undefined;
}
function toActive(call) {
    active?.receive(call >>> 0);
}
export function respelled(message) {
    return message.replace(/"(?:[^"\\]|\\.)*"|[^"]+/g, (part) => part.startsWith('"') ? part : inJavaScriptTerms(part));
}
export class Link {
    onHook;
    handle = new Handle("runner");
    isLost = false;
    lent;
    thrown = [];
    constructor(onHook) {
        this.onHook = onHook;
        r = runnerModule.exports;
        runnerModule.hook = toActive;
        begin();
        check(r.plumb_runner_create(r.plumb_runner_host_hook(), 0, out, error));
        this.handle.take(this);
    }
    enter() {
        begin();
        if (this.handle.address === 0)
            throw new Error("this runner is destroyed");
        return this.handle.address;
    }
    check(status, spell = respelled) {
        try {
            check(status);
        }
        catch (failure) {
            this.isLost ||= status === 4 && `${failure}`.includes("is lost");
            if (this.isLost)
                this.recall();
            const message = textAt(r.plumb_runner_message(this.handle.address) >>> 0);
            if (message === "")
                throw failure;
            throw failure instanceof RangeError ? new RangeError(spell(message)) : new Error(message);
        }
    }
    recall() {
        if (this.lent)
            this.lent.address = 0;
    }
    run(call) {
        const outer = active;
        active = this;
        try {
            this.check(call(this.enter()));
        }
        finally {
            active = outer;
        }
        if (this.thrown.length > 0)
            throw this.thrown.splice(0)[0];
    }
    receive(call) {
        try {
            check(0);
            this.onHook(call);
        }
        catch (failure) {
            this.thrown.push(failure);
        }
        begin();
    }
}
