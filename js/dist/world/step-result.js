import { c, error, list, out, u8 } from "../engine/instance.js";
import { directionAt, itemsAt, wordAt } from "../engine/results.js";
export class Copy {
    bytes;
    words;
    floats;
    constructor(bytes) {
        this.bytes = bytes;
        this.words = new Uint32Array(bytes.buffer);
        this.floats = new Float32Array(bytes.buffer);
    }
    word(address) {
        return this.words[address >>> 2];
    }
    float(address) {
        return this.floats[address >>> 2];
    }
}
const EVENT_TYPES = {
    [0]: "contact.start",
    [1]: "contact.end",
    [2]: "trigger.enter",
    [3]: "trigger.exit",
    [4]: "joint.break",
};
const SOURCE = Symbol("source");
function detail(read) {
    return {
        get() {
            return read(...this[SOURCE]);
        },
    };
}
const CONTACT_DETAILS = Object.entries({
    point: detail((copy, event) => directionAt(event + 12, copy.floats)),
    normal: detail((copy, event) => directionAt(event + 24, copy.floats)),
    speed: detail((copy, event) => copy.float(event + 36)),
    impulse: detail((copy, event) => copy.float(event + 40)),
    colliderA: detail((copy, event) => copy.word(event + 44)),
    colliderB: detail((copy, event) => copy.word(event + 48)),
});
function eventAt(copy, address) {
    const type = EVENT_TYPES[copy.word(address + 0)];
    const a = copy.word(address + 4);
    const b = copy.word(address + 8);
    if (type === "joint.break")
        return { type, a, b, joint: copy.word(address + 52) };
    const event = { type, a, b };
    if (type === "contact.start") {
        Object.defineProperty(event, SOURCE, { value: [copy, address] });
        for (const [name, getter] of CONTACT_DETAILS)
            Object.defineProperty(event, name, getter);
    }
    return event;
}
function lazily(first, count, size, read) {
    let built = count === 0 ? [] : undefined;
    const bytes = built ? u8 : u8.slice(first, first + count * size);
    return () => {
        if (built)
            return built;
        const copy = new Copy(bytes);
        built = itemsAt(0, size, (address) => read(copy, address), count);
        return built;
    };
}
export function resultOf(world, tick) {
    const firstEvent = list(56, (items, room) => c.plumb_world_events(world, items, 56, room, out, error));
    const eventCount = wordAt(out);
    if (eventCount === 0)
        return { tick, events: [], characters: [] };
    const events = lazily(firstEvent, eventCount, 56, eventAt);
    return {
        tick,
        get events() {
            return events();
        },
        characters: [],
    };
}
