// The entry `plumb-physics/net`. See docs/session.md.

import { asBytes, option, refusal, toBoolean, toFunction, toWhole } from "../engine/arguments.js";
import { keysOf, toKnownFields } from "../engine/keys.js";
import type { StepEvent } from "../events.js";
import { simulationRevision } from "../snapshots.js";
import { PhysicsWorld } from "../world/world.js";
import { Core, type Rules } from "./core.js";
import { Driver } from "./driver.js";
import type { GameOptions, Session, SessionOptions, SyncTest, SyncTestOptions } from "./types.js";

export type * from "./types.js";

const NO_BYTES = new Uint8Array(0);
const OPTIONAL_CALLBACKS = [
  ...["saveGame", "loadGame", "hashGame", "encodeGame", "decodeGame"],
  ...["onConfirmed", "onDesync", "onJoined", "onMismatch"],
];

// biome-ignore format: a table
const GAME_KEYS = keysOf<GameOptions>({
  world: 0, players: 0, inputBytes: 0, simulate: 0, saveGame: 0, loadGame: 0, hashGame: 0, onConfirmed: 0,
});
// biome-ignore format: a table
const SESSION_KEYS = keysOf<Omit<SessionOptions, keyof GameOptions>>({
  localPlayer: 0, host: 0, send: 0, inputDelay: 0, maxPrediction: 0, checkInterval: 0, dropAfter: 0,
  sendAssets: 0, encodeGame: 0, decodeGame: 0, onDesync: 0, onJoined: 0,
});
const SYNC_TEST_KEYS = keysOf<Omit<SyncTestOptions, keyof GameOptions>>({
  depth: 0,
  onMismatch: 0,
});

/** Whether it is in range is for the protocol to say. */
function count(options: unknown, name: string, otherwise?: number): number {
  return toWhole(option(options, name, otherwise), name, 0, 2 ** 31 - 1);
}

/** Checks what both kinds of options have, and returns those rules. */
function gameRules(options: unknown, ownKeys: readonly string[], ...callbacks: string[]) {
  const fields = toKnownFields(options, "options", [...GAME_KEYS, ...ownKeys]);
  if (!(fields.world instanceof PhysicsWorld))
    throw refusal("world", "a PhysicsWorld", fields.world);
  const given = OPTIONAL_CALLBACKS.filter((name) => fields[name] !== undefined);
  for (const name of [...callbacks, ...given]) toFunction(fields[name], name);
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
  } satisfies Partial<Rules>;
}

function toBytes(value: unknown): Uint8Array | undefined {
  return value instanceof Uint8Array ? value : asBytes(value);
}

function toInput(value: unknown, name: string, size: number): Uint8Array {
  const bytes = toBytes(value);
  if (!bytes) throw refusal(name, "a Uint8Array", value);
  if (bytes.length === size) return bytes;
  throw new RangeError(`${name} must have ${size} bytes, but has ${bytes.length}`);
}

/** A rollback session for one peer. It needs `await initSim()` first, as its world does. */
export function createSession<Events = StepEvent[], State = unknown>(
  options: SessionOptions<Events, State>,
): Session {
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
  let lastRefusal: string | undefined;
  return {
    advance(input) {
      if (core.localBytes > 0) core.putInput(toInput(input, "input", core.localBytes));
      return driver.frame(false);
    },
    poll() {
      driver.frame(true);
    },
    receive(fromPlayer, bytes) {
      // A server may pass on whatever a stranger sent, so nothing here throws.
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

/** Rolls back on every tick, with no network, to find what a game fails to save or to repeat. */
export function createSyncTest<Events = StepEvent[], State = unknown>(
  options: SyncTestOptions<Events, State>,
): SyncTest {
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
        core.putInput(
          toInput(inputs[player], `inputs[${player}]`, inputBytes),
          player * inputBytes,
        );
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
