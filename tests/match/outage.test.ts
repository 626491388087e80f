// Two processes, and a Redis that fails them.

import assert from "node:assert/strict";
import { describe, type TestContext, test } from "node:test";
import { Redis } from "ioredis";
import { refusal } from "../../examples/match/game/protocol.ts";
import { join, type Player } from "./support/players.ts";
import { freePort, startRedis, startServer, until, withRedis } from "./support/servers.ts";

/** The host has the room "old", and the other process none. */
async function twoProcesses(t: TestContext) {
  let redis = await startRedis();
  t.after(() => redis.stop());
  const start = async () => {
    const server = await startServer("--port", `${await freePort()}`, "--redis", redis.url);
    t.after(server.stop);
    return server;
  };
  const host = await start();
  const owner = await join(t, host.url, "old");
  const restart = async () => {
    redis = await startRedis(Number(new URL(redis.url).port));
  };
  const outage = { url: redis.url, stop: () => redis.stop(), restart };
  return { host, other: await start(), owner, redis: outage };
}

/** Asks again when it is told to, as a page does. */
const joinWhenUp = (t: TestContext, url: string, code: string, ticket?: string) =>
  until("the server takes players", () =>
    join(t, url, code, "", ticket).catch((error) => {
      assert.equal(error.code, refusal.unavailable, error.message);
      return undefined;
    }),
  );

const roomOf = ({ peer }: Player) => peer.room.roomId;

describe("when Redis fails", { ...withRedis, concurrency: true }, () => {
  test("a match goes on, joins are refused meanwhile, and afterwards lead to it", async (t) => {
    const { host, other, owner, redis } = await twoProcesses(t);
    await redis.stop();
    for (const server of [host, other]) {
      await server.printed(/pub connection error/);
      await assert.rejects(join(t, server.url, "old"), { code: refusal.unavailable });
    }
    owner.play();
    await until("the match runs", () => owner.peer.session.confirmedTicks > 10);
    owner.freeze();

    await redis.restart();
    const back = await joinWhenUp(t, other.url, "old", owner.ticket);
    assert.deepEqual([roomOf(back), back.peer.seat], [roomOf(owner), 0]);
    for (const { url } of [host, other]) await joinWhenUp(t, url, "new");
  });

  test("a twin that opened while the host hung closes, and the older room stays", async (t) => {
    const { host, other, owner, redis } = await twoProcesses(t);
    host.signal("SIGSTOP");
    await redis.stop();
    await redis.restart();
    const late = await joinWhenUp(t, other.url, "old");
    assert.notEqual(roomOf(late), roomOf(owner));

    host.signal("SIGCONT");
    await other.printed(/Room old: closed/);
    await late.peer.closed;
    assert.equal(roomOf(await joinWhenUp(t, other.url, "old")), roomOf(owner));
    assert.doesNotMatch(host.log(), /Room old: closed/);
  });

  test("a list that is out of date, or once unreadable, is put right", async (t) => {
    const { host, other, owner, redis } = await twoProcesses(t);
    const store = new Redis(redis.url).on("error", () => {});
    t.after(() => store.disconnect());
    const list = "roomcaches";
    const entry = JSON.parse(`${await store.hget(list, roomOf(owner))}`);
    const gone = { ...entry, roomId: "gone", metadata: { code: "gone" } };
    await store.hset(list, gone.roomId, JSON.stringify(gone));
    await until("a closed room is struck off", async () => !(await store.hexists(list, "gone")));

    await store.set(list, "no list");
    await assert.rejects(join(t, other.url, "old"), /WRONGTYPE/);
    await store.del(list);
    await until("the room is listed again", () => store.hexists(list, roomOf(owner)));
    assert.equal(roomOf(await join(t, other.url, "old")), roomOf(owner));
    assert.doesNotMatch(host.log(), /Room old: closed/);
  });
});
