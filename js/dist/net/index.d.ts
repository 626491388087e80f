import type { StepEvent } from "../events.js";
import type { Session, SessionOptions, SyncTest, SyncTestOptions } from "./types.js";
export type * from "./types.js";
/** A rollback session for one peer. It needs `await initSim()` first, as its world does. */
export declare function createSession<Events = StepEvent[], State = unknown>(options: SessionOptions<Events, State>): Session;
/** Rolls back on every tick, with no network, to find what a game fails to save or to repeat. */
export declare function createSyncTest<Events = StepEvent[], State = unknown>(options: SyncTestOptions<Events, State>): SyncTest;
