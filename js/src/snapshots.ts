import { PlumbDifference } from "./engine/abi.js";
import { bytes, toWhole } from "./engine/arguments.js";
import {
  begin,
  borrow,
  c,
  check,
  error,
  inJavaScriptTerms,
  loaded,
  out,
  textAt,
} from "./engine/instance.js";
import { itemsAt, wordAt } from "./engine/results.js";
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
export function simulationRevision(): number {
  return loaded("simulationRevision").plumb_simulation_revision();
}

/** Whether the bytes start as a snapshot's do. It says nothing of the rest. */
export function isSnapshot(snapshot: Bytes): boolean {
  loaded("isSnapshot");
  begin();
  const { address, length } = bytes(snapshot, "snapshot");
  return c.plumb_is_snapshot(address, length) !== 0;
}

/** The first `most` differences: the world's own, then bodies by id, then contacts. */
export function diffSnapshots(first: Bytes, second: Bytes, most = 20): SnapshotDifference[] {
  loaded("diffSnapshots");
  begin();
  const a = bytes(first, "first");
  const b = bytes(second, "second");
  const size = PlumbDifference.sizeof;
  const found = borrow(toWhole(most, "most", 0, 1e6) * size);
  check(
    c.plumb_diff_snapshots(a.address, a.length, b.address, b.length, found, size, most, out, error),
  );
  return itemsAt(found, size, (address) => ({
    body: wordAt(address + PlumbDifference.body),
    subject: textAt(address + PlumbDifference.subject),
    field: inJavaScriptTerms(textAt(address + PlumbDifference.field)),
    first: textAt(address + PlumbDifference.first),
    second: textAt(address + PlumbDifference.second),
  }));
}
