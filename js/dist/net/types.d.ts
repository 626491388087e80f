import type { StepEvent } from "../events.js";
import type { PhysicsWorld } from "../world/world.js";
/** A tick that has run with every player's real input. All of it is yours to keep. */
export interface ConfirmedTick<Events = StepEvent[]> {
    tick: number;
    inputs: Uint8Array[];
    /** By player. One who is absent has an input of zeros. */
    present: readonly boolean[];
    /** What `simulate` returned the last time that it ran this tick. */
    events: Events;
    /** `stateHash()` after it. */
    hash: number;
}
export interface Desync {
    /** The first tick after which the hashes differ. */
    tick: number;
    /** The peer that disagrees. */
    player: number;
    /** This peer's world after `snapshotTick`, for `plumb diff`. */
    snapshot: Uint8Array;
    /** `tick`, unless the news took so long that only later ticks were still kept. */
    snapshotTick: number;
}
/** The game, as both a session and a sync test see it. */
export interface GameOptions<Events = StepEvent[], State = unknown> {
    /** Change it only inside `simulate`, or a rollback undoes the change. */
    world: PhysicsWorld;
    /** From 1 to 32. With a host, these are seats, which may be empty. */
    players: number;
    /** The size of one player's input for one tick, from 0 to 1,024. */
    inputBytes: number;
    /**
     * The game's tick: applies the inputs, steps the world once and returns its events. It may run
     * many times for one tick. `present` is predicted and rolled back as the inputs are.
     */
    simulate(inputs: Uint8Array[], tick: number, present: readonly boolean[]): Events;
    /** Returns a copy of all that `simulate` changes outside the world. */
    saveGame?: (() => State) | undefined;
    loadGame?: ((state: State) => void) | undefined;
    /** A 32-bit hash of that state, so that a difference in it alone counts as a desync too. */
    hashGame?: (() => number) | undefined;
    /** Once for each tick, in order. The world may be some ticks further on by then. */
    onConfirmed?: ((confirmed: ConfirmedTick<Events>) => void) | undefined;
}
export interface SessionOptions<Events = StepEvent[], State = unknown> extends GameOptions<Events, State> {
    /**
     * This peer's number. With a host it may be from `players` to 255, for a peer that gives no
     * input: a server or a spectator.
     */
    localPlayer: number;
    /**
     * The peer that has the last word, the same number on all. The others then talk to it alone, and
     * come and go as they like: each gets the world and the game's state from it on joining, after a
     * long absence and after a desync. A player is absent until it has joined. Without a host, every
     * player talks to every other, and all start from equal worlds.
     */
    host?: number | undefined;
    /** The transport may lose, repeat and reorder. The bytes are yours to keep. */
    send(toPlayer: number, bytes: Uint8Array): void;
    /** Ticks from taking an input to applying it, from 0 to 64. Default 2. */
    inputDelay?: number | undefined;
    /** The most ticks to run past the last one with all its inputs, from 0 to 128. Default 8. */
    maxPrediction?: number | undefined;
    /** Hashes are exchanged at least once in this many ticks, or never if 0. Default 30. */
    checkInterval?: number | undefined;
    /**
     * A host counts a player as absent after this many calls of `advance` with no new input from it,
     * or never if 0. Until then the others may stall. It is back when its inputs are. Default 60.
     */
    dropAfter?: number | undefined;
    /** Whether a host's snapshots hold meshes and hulls. If not, all must have them. Default true. */
    sendAssets?: boolean | undefined;
    /** How a saved state travels from a host. By default a `Uint8Array` as it is, and else as JSON. */
    encodeGame?: ((state: State) => Uint8Array) | undefined;
    decodeGame?: ((bytes: Uint8Array) => State) | undefined;
    /** Once for each peer that differs, on both sides. A host then sends that peer its own state. */
    onDesync?: ((desync: Desync) => void) | undefined;
    /**
     * The world and the game are now the host's, as before `tick`. `onConfirmed` goes on from it, but
     * never repeats a tick.
     */
    onJoined?: ((tick: number) => void) | undefined;
}
export interface SessionStats {
    rollbacks: number;
    replayedTicks: number;
    /** Calls of `advance` that did not take their input. */
    stalls: number;
    refusedPackets: number;
}
/** The figures count calls of `advance` and `poll`. */
export interface PeerStatus {
    /** Whether this peer exchanges inputs with it. */
    connected: boolean;
    roundTrip: number;
    /** Since its last packet. */
    silence: number;
    /** Those that have waited for it. */
    stalls: number;
}
/** It owns no socket, reads no clock and needs no freeing. */
export interface Session {
    /**
     * Call it once per tick of your own clock. It rolls back and replays if it must, and then runs one
     * new tick, unless it is `maxPrediction` ahead, is letting a slower peer catch up or has yet to
     * join. Returns whether it took the input, which a peer that is no player leaves out.
     *
     * A host that is no player predicts nothing: its world is always at `confirmedTicks`.
     */
    advance(input?: Uint8Array): boolean;
    /** `advance` without the new tick, for a game that is paused or over. */
    poll(): void;
    /** Takes any bytes, at any time, and runs no callback. Returns false if it refused them. */
    receive(fromPlayer: number, bytes: Uint8Array): boolean;
    /**
     * Stops waiting for a peer that has left. All agree on the tick from which it is absent. With a
     * host, only the host may call it, and the peer joins again if more of its packets are received.
     * Without one, any player may, and it is for good.
     */
    drop(player: number): void;
    peer(player: number): PeerStatus;
    /** The next tick that the world will run. */
    readonly tick: number;
    /** The next tick that will be confirmed. */
    readonly confirmedTicks: number;
    /** False until a host's snapshot has arrived. */
    readonly joined: boolean;
    /** A copy of the counts so far. */
    readonly stats: SessionStats;
    /** Why `receive` last returned false. */
    readonly lastRefusal: string | undefined;
}
/** A tick that gave two results from the same state and inputs. */
export interface Mismatch {
    tick: number;
    /** The world after its first run, and after the replay. They are equal if only the game differs. */
    first: Uint8Array;
    replayed: Uint8Array;
}
export interface SyncTestOptions<Events = StepEvent[], State = unknown> extends GameOptions<Events, State> {
    /** How many ticks each `advance` replays, from 1 to 128. Default 8. */
    depth?: number | undefined;
    /** Comes for the first mismatch alone. Without it, `advance` throws. */
    onMismatch?: ((mismatch: Mismatch) => void) | undefined;
}
/** Rolls back on every tick, with no network, to find what a game fails to save or to repeat. */
export interface SyncTest {
    /** Takes an input for each player. */
    advance(inputs: readonly Uint8Array[]): void;
    readonly tick: number;
    readonly stats: SessionStats;
}
