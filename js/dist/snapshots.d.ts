import type { BodyId } from "./values.js";
/** A snapshot, as `snapshot()` returned it or as it came off the network. */
export type Bytes = ArrayBufferView | ArrayBufferLike;
/** One field in which two snapshots differ. */
export interface SnapshotDifference {
    /** 0 for the world's own fields. */
    body: BodyId;
    /** Such as "world", "body 7" or "contact 3-7". */
    subject: string;
    field: string;
    first: string;
    second: string;
}
/** Rises whenever a release changes any result. Worlds agree bit for bit only within one. */
export declare function simulationRevision(): number;
/** Whether the bytes start as a snapshot's do. It says nothing of the rest. */
export declare function isSnapshot(snapshot: Bytes): boolean;
/** The first `most` differences: the world's own, then bodies by id, then contacts. */
export declare function diffSnapshots(first: Bytes, second: Bytes, most?: number): SnapshotDifference[];
