import { c, error, f32, list, out, u8, u32, word } from "../engine/instance.js";
import { itemsAt, plainVec3At, positionAt, wordAt } from "../engine/results.js";
export class Copy {
    bytes;
    words;
    floats;
    doubles;
    constructor(bytes) {
        this.bytes = bytes;
        this.words = new Uint32Array(bytes.buffer);
        this.floats = new Float32Array(bytes.buffer);
        this.doubles = new Float64Array(bytes.buffer, 0, bytes.length >>> 3);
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
    point: detail((copy, event) => positionAt(event + 16, copy.doubles)),
    normal: detail((copy, event) => plainVec3At(event + 40, copy.floats)),
    speed: detail((copy, event) => copy.float(event + 52)),
    impulse: detail((copy, event) => copy.float(event + 56)),
    colliderA: detail((copy, event) => copy.word(event + 60)),
    colliderB: detail((copy, event) => copy.word(event + 64)),
});
const TRIGGER_DETAILS = CONTACT_DETAILS.filter(([name]) => name.startsWith("collider"));
export function eventAt(copy, address) {
    const type = EVENT_TYPES[copy.word(address + 0)];
    const a = copy.word(address + 4);
    const b = copy.word(address + 8);
    if (type === "joint.break")
        return { type, a, b, joint: copy.word(address + 12) };
    const event = { type, a, b };
    if (type === "contact.start" || type === "trigger.enter") {
        const details = type === "contact.start" ? CONTACT_DETAILS : TRIGGER_DETAILS;
        Object.defineProperty(event, SOURCE, { value: [copy, address] });
        for (const [name, getter] of details)
            Object.defineProperty(event, name, getter);
    }
    return event;
}
function reportAt({ bytes, words, floats }, address) {
    return {
        id: words[(address + 0) >>> 2],
        grounded: bytes[address + 4] !== 0,
        landed: bytes[address + 5] !== 0,
        jumped: bytes[address + 6] !== 0,
        dashed: bytes[address + 7] !== 0,
        hitCeiling: bytes[address + 8] !== 0,
        groundNormal: plainVec3At(address + 12, floats),
    };
}
export function liveReportAt(address) {
    return reportAt({ bytes: u8, words: u32, floats: f32 }, address);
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
    const firstEvent = list(72, (items, room) => c.plumb_world_events(world, items, 72, room, out, error));
    const eventCount = wordAt(out);
    const reportCount = word(c.plumb_world_character_reports(world, out + 4, out, error));
    if (eventCount === 0 && reportCount === 0)
        return { tick, events: [], characters: [] };
    let events = lazily(firstEvent, eventCount, 72, eventAt);
    let characters = lazily(wordAt(out + 4), reportCount, 24, reportAt);
    return {
        tick,
        get events() {
            return events();
        },
        set events(others) {
            events = () => others;
        },
        get characters() {
            return characters();
        },
        set characters(others) {
            characters = () => others;
        },
    };
}
