// The entry `plumb-physics/net`: createSession(options: SessionOptions): Session, and
// createSyncTest(options: SyncTestOptions): SyncTest.

export type * from "./types.js";
