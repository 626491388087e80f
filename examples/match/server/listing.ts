// One code, one room. Colyseus opens a room whenever its list shows none with the code, and the list
// can be wrong: Redis may restart empty or from an old dump, and a process that hangs is struck off.
// So each process keeps its own entries true. If a code has two rooms even so, the younger closes,
// and its pages join the older.

import { setImmediate, setTimeout } from "node:timers/promises";
import { type IRoomCache, matchMaker } from "@colyseus/core";
import { roomType } from "../game/protocol.ts";

const reviewMs = 1000;

const openedAt = ({ createdAt }: IRoomCache) => new Date(createdAt ?? 0).getTime();

/** An entry may have outlived its room. */
const answers = (roomId: string) => matchMaker.remoteRoomCall(roomId, "roomId").catch(() => false);

async function reviewListing(): Promise<void> {
  await matchMaker.stats.persist();
  await matchMaker.restoreMissingRoomCaches();
  const listed = await matchMaker.query({ name: roomType });
  await setImmediate(); // A new room is listed a moment before its process knows it by its id.

  const oldest = new Map<string, string>();
  const byAge = listed.toSorted(
    (a, b) => openedAt(a) - openedAt(b) || (a.roomId < b.roomId ? -1 : 1),
  );
  for (const { roomId, processId, metadata } of byAge) {
    const room = matchMaker.getLocalRoomById(roomId);
    if (!room && processId === matchMaker.processId) {
      await matchMaker.driver.remove(roomId);
      continue;
    }
    const elder = oldest.get(metadata.code);
    if (!elder) oldest.set(metadata.code, roomId);
    else if (room && (await answers(elder))) await room.disconnect();
  }
}

/** A room is listed only while `isConnected`, so that whoever finds it can also reach it. */
export async function keepListing(isConnected = () => true): Promise<void> {
  while (matchMaker.state !== matchMaker.MatchMakerState.SHUTTING_DOWN) {
    if (isConnected()) await reviewListing().catch(console.error);
    await setTimeout(reviewMs);
  }
}
