import { vec3 } from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import { begin, borrowSized, c, check, error, loaded, out } from "../engine/instance.js";
import { GAME_DEFAULTS, worldSettings } from "../engine/records.js";
import { asWritten, countAt, vec3At, wordAt } from "../engine/results.js";
export const ALREADY_MADE = {};
export class WorldBase {
    handle = new Handle("world");
    constructor(options = {}) {
        if (options !== ALREADY_MADE) {
            loaded("createPhysics");
            begin();
            const defaults = worldSettings.write(GAME_DEFAULTS, "defaults");
            check(c.plumb_world_create(worldSettings.write(options, "options", defaults), 0, out, error));
        }
        this.handle.take(this);
    }
    enter() {
        begin(this.handle.instance);
        if (this.handle.address === 0)
            throw new Error("this physics world is destroyed");
        return this.handle.address;
    }
    info() {
        const world = this.enter();
        const info = borrowSized(48);
        check(c.plumb_world_info(world, info, error));
        return info;
    }
    get tick() {
        return countAt(this.info() + 8);
    }
    get tickRate() {
        return wordAt(this.info() + 4);
    }
    get dt() {
        return 1 / this.tickRate;
    }
    get gravity() {
        const [x, y, z] = vec3At(this.info() + 20);
        return [asWritten(x), asWritten(y), asWritten(z)];
    }
    get bodyCount() {
        return wordAt(this.info() + 36);
    }
    counts() {
        const info = this.info();
        return { awakeBodies: wordAt(info + 40), contacts: wordAt(info + 44) };
    }
    setGravity(gravity) {
        check(c.plumb_world_set_gravity(this.enter(), vec3(gravity, "gravity"), error));
    }
    destroy() {
        this.handle.free();
    }
}
