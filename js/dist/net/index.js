import { asBytes, option, refusal, toBoolean, toFunction, toWhole } from "../engine/arguments.js";
import { keysOf, toKnownFields } from "../engine/keys.js";
import { simulationRevision } from "../snapshots.js";
import { PhysicsWorld } from "../world/world.js";
import { Core } from "./core.js";
import { Driver } from "./driver.js";
const NO_BYTES = new Uint8Array(0);
const OPTIONAL_CALLBACKS = [
    ...["saveGame", "loadGame", "hashGame", "encodeGame", "decodeGame"],
    ...["onConfirmed", "onDesync", "onJoined", "onMismatch"],
];
const GAME_KEYS = keysOf({
    world: 0, players: 0, inputBytes: 0, simulate: 0, saveGame: 0, loadGame: 0, hashGame: 0, onConfirmed: 0,
});
const SESSION_KEYS = keysOf({
    localPlayer: 0, host: 0, send: 0, inputDelay: 0, maxPrediction: 0, checkInterval: 0, dropAfter: 0,
    sendAssets: 0, encodeGame: 0, decodeGame: 0, onDesync: 0, onJoined: 0,
});
const SYNC_TEST_KEYS = keysOf({
    depth: 0,
    onMismatch: 0,
});
function count(options, name, otherwise) {
    return toWhole(option(options, name, otherwise), name, 0, 2 ** 31 - 1);
}
function gameRules(options, ownKeys, ...callbacks) {
    const fields = toKnownFields(options, "options", [...GAME_KEYS, ...ownKeys]);
    if (!(fields.world instanceof PhysicsWorld))
        throw refusal("world", "a PhysicsWorld", fields.world);
    const given = OPTIONAL_CALLBACKS.filter((name) => fields[name] !== undefined);
    for (const name of [...callbacks, ...given])
        toFunction(fields[name], name);
    for (const [one, other] of [
        ["saveGame", "loadGame"],
        ["encodeGame", "decodeGame"],
    ]) {
        if (given.includes(one) !== given.includes(other)) {
            throw new RangeError(`${one} and ${other} go together`);
        }
    }
    return {
        players: count(options, "players"),
        inputBytes: count(options, "inputBytes"),
        revision: simulationRevision(),
    };
}
function toBytes(value) {
    return value instanceof Uint8Array ? value : asBytes(value);
}
function toInput(value, name, size) {
    const bytes = toBytes(value);
    if (!bytes)
        throw refusal(name, "a Uint8Array", value);
    if (bytes.length === size)
        return bytes;
    throw new RangeError(`${name} must have ${size} bytes, but has ${bytes.length}`);
}
export function createSession(options) {
    const core = new Core({
        ...gameRules(options, SESSION_KEYS, "simulate", "send"),
        local: count(options, "localPlayer"),
        host: options.host === undefined ? -1 : count(options, "host"),
        inputDelay: count(options, "inputDelay", 2),
        maxPrediction: count(options, "maxPrediction", 8),
        checkInterval: count(options, "checkInterval", 30),
        dropAfter: count(options, "dropAfter", 60),
        syncTest: 0,
    });
    toBoolean(option(options, "sendAssets", true), "sendAssets");
    const driver = new Driver(core, options);
    let lastRefusal;
    return {
        advance(input) {
            if (core.localBytes > 0)
                core.putInput(toInput(input, "input", core.localBytes));
            return driver.frame(false);
        },
        poll() {
            driver.frame(true);
        },
        receive(fromPlayer, bytes) {
            const isPeer = typeof fromPlayer === "number" && (fromPlayer & 0xff) === fromPlayer;
            const refused = core.receive(isPeer ? fromPlayer : -1, toBytes(bytes) ?? NO_BYTES);
            lastRefusal = refused ?? lastRefusal;
            return refused === undefined;
        },
        drop: (player) => core.drop(toWhole(player, "player", 0, 255)),
        peer: (player) => core.contact(toWhole(player, "player", 0, 255)),
        get tick() {
            return core.progress("tick");
        },
        get confirmedTicks() {
            return core.progress("confirmed");
        },
        get joined() {
            return core.progress("joined") !== 0;
        },
        get stats() {
            return core.stats();
        },
        get lastRefusal() {
            return lastRefusal;
        },
    };
}
export function createSyncTest(options) {
    const core = new Core({
        ...gameRules(options, SYNC_TEST_KEYS, "simulate"),
        local: 0,
        host: -1,
        inputDelay: 0,
        maxPrediction: count(options, "depth", 8),
        checkInterval: 1,
        dropAfter: 0,
        syncTest: 1,
    });
    const driver = new Driver(core, options);
    const { players, inputBytes } = core.rules;
    return {
        advance(inputs) {
            if (!Array.isArray(inputs) || inputs.length !== players) {
                throw refusal("inputs", `a list of ${players}`, inputs);
            }
            for (let player = 0; player < players; ++player) {
                core.putInput(toInput(inputs[player], `inputs[${player}]`, inputBytes), player * inputBytes);
            }
            driver.frame(false);
        },
        get tick() {
            return core.progress("tick");
        },
        get stats() {
            return core.stats();
        },
    };
}
