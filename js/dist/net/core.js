import { inJavaScriptTerms } from "../engine/instance.js";
import { textIn } from "../engine/text.js";
import decode from "../plumb-net.wasm.js";
export var Action;
(function (Action) {
    Action[Action["Done"] = 0] = "Done";
    Action[Action["Save"] = 1] = "Save";
    Action[Action["Restore"] = 2] = "Restore";
    Action[Action["Simulate"] = 3] = "Simulate";
    Action[Action["Confirm"] = 4] = "Confirm";
    Action[Action["Send"] = 5] = "Send";
    Action[Action["Desync"] = 6] = "Desync";
    Action[Action["Mismatch"] = 7] = "Mismatch";
    Action[Action["Capture"] = 8] = "Capture";
    Action[Action["Load"] = 9] = "Load";
    Action[Action["Joined"] = 10] = "Joined";
})(Action || (Action = {}));
const RULES = [
    "players",
    "local",
    "host",
    "inputBytes",
    "inputDelay",
    "maxPrediction",
    "checkInterval",
    "dropAfter",
    "syncTest",
    "revision",
];
let wasm;
let u8 = new Uint8Array(0);
let f64 = new Float64Array(0);
const dropped = new FinalizationRegistry((peer) => wasm.destroy(peer));
function at(address) {
    if (u8.length === 0) {
        u8 = new Uint8Array(wasm.memory.buffer);
        f64 = new Float64Array(wasm.memory.buffer);
    }
    return address >>> 0;
}
function textAt(address) {
    if (at(address) === 0)
        return undefined;
    return textIn(u8, address);
}
function check(fault) {
    const message = textAt(fault);
    if (message !== undefined)
        throw new RangeError(inJavaScriptTerms(message));
}
export class Core {
    rules;
    action = Action.Done;
    tick = 0;
    slot = 0;
    row = 0;
    peer = 0;
    keptTick = 0;
    localBytes;
    bytes = 0;
    size = 0;
    gameSize = 0;
    address;
    inbox;
    inboxSize;
    constructor(rules) {
        this.rules = rules;
        if (wasm === undefined) {
            wasm = new WebAssembly.Instance(new WebAssembly.Module(decode())).exports;
            wasm._initialize();
        }
        const words = RULES.map((name) => rules[name]);
        new Int32Array(wasm.memory.buffer, wasm.rules(), words.length).set(words);
        check(wasm.fault());
        this.address = wasm.create();
        dropped.register(this, this.address);
        [this.inbox, this.inboxSize, this.localBytes] = this.numbers(wasm.layout(this.address), 3);
    }
    numbers(address, count) {
        const first = at(address) / 8;
        return f64.subarray(first, first + count);
    }
    putInput(input, offset = 0) {
        const start = at(this.inbox) + offset;
        u8.set(input, start);
    }
    advance() {
        return wasm.advance(this.address) !== 0;
    }
    poll() {
        wasm.poll(this.address);
    }
    next() {
        let index = at(wasm.next(this.address)) / 8;
        this.action = f64[index++];
        this.tick = f64[index++];
        this.slot = f64[index++];
        this.row = f64[index++];
        this.peer = f64[index++];
        this.keptTick = f64[index++];
        this.bytes = f64[index++];
        this.size = f64[index++];
        this.gameSize = f64[index];
        return this.action !== Action.Done;
    }
    copyBytes(offset = 0, size = this.size) {
        const start = at(this.bytes) + offset;
        return u8.slice(start, start + size);
    }
    copyGame() {
        return this.copyBytes(this.size, this.gameSize);
    }
    copyInputs() {
        const { players, inputBytes } = this.rules;
        const inputs = new Array(players);
        for (let player = 0; player < players; ++player) {
            inputs[player] = this.copyBytes(player * (inputBytes + 1) + 1, inputBytes);
        }
        return inputs;
    }
    isPresent(player) {
        const entry = at(this.bytes) + player * (this.rules.inputBytes + 1);
        return u8[entry] !== 0;
    }
    answerHash(hash) {
        wasm.answerHash(this.address, hash);
    }
    answerLoaded() {
        wasm.answerLoaded(this.address);
    }
    answerSnapshot(world, game) {
        const room = at(wasm.answerSnapshot(this.address, world.length, game.length));
        if (room === 0)
            throw new RangeError("the world and the game are over 64 MB: none can join");
        u8.set(world, room);
        u8.set(game, room + world.length);
    }
    receive(from, bytes) {
        const fitting = bytes.length > this.inboxSize ? bytes.subarray(0, this.inboxSize) : bytes;
        if (fitting.length > 0)
            this.putInput(fitting);
        return textAt(wasm.receive(this.address, from, fitting.length));
    }
    drop(player) {
        check(wasm.drop(this.address, player));
    }
    progress(field) {
        const first = at(wasm.status(this.address)) / 8;
        return f64[first + (field === "tick" ? 0 : field === "confirmed" ? 1 : 2)];
    }
    stats() {
        const [, , , rollbacks, replayedTicks, stalls, refusedPackets] = this.numbers(wasm.status(this.address), 7);
        return { rollbacks, replayedTicks, stalls, refusedPackets };
    }
    contact(player) {
        const [connected, roundTrip, silence, stalls] = this.numbers(wasm.contact(this.address, player), 4);
        return { connected: connected !== 0, roundTrip, silence, stalls };
    }
}
