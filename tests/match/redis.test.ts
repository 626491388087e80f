import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { join, type Player, playTogether } from "./support/players.ts";
import {
  freePort,
  resultOf,
  type Server,
  startRedis,
  startServer,
  until,
  withRedis,
} from "./support/servers.ts";

test(
  "two processes that share Redis each host rooms, and lead to each other's",
  withRedis,
  async (t) => {
    const redis = await startRedis();
    t.after(redis.stop);
    const options = ["--redis", redis.url, "--seconds", "1", "--drop-after", "0"];
    const servers: Server[] = [];
    for (let count = 0; count < 2; ++count) {
      servers.push(await startServer("--port", `${await freePort()}`, ...options));
      t.after(servers[count].stop);
    }

    // Colyseus gives a new room to the process with the fewest, by counts that may lag a second.
    const rooms = new Map<Server, { code: string; owner: Player }>();
    for (let count = 0; rooms.size < servers.length; ++count) {
      assert.ok(count < 30, "one process got every room");
      const code = `room-${count}`;
      const owner = await join(t, servers[0].url, code);
      const host = await until("the room opens", () =>
        servers.find(({ log }) => log().includes(`Room ${code}: open`)),
      );
      rooms.set(host, { code, owner });
      await setTimeout(100 * count);
    }

    const matches = [...rooms].map(async ([host, { code, owner }]) => {
      const [other] = servers.filter((server) => server !== host);
      const guest = await join(t, other.url, code);
      assert.equal(guest.peer.room.roomId, owner.peer.room.roomId);
      assert.equal(guest.peer.seat, 1);
      assert.doesNotMatch(other.log(), new RegExp(`Room ${code}:`));

      await playTogether(owner, guest);
      const result = await resultOf(host, code);
      for (const { peer } of [owner, guest]) {
        assert.deepEqual(await until("the match ends", () => peer.result), result);
      }
    });
    await Promise.all(matches);
  },
);
