// What a buggy page or a mistyped command gets.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { request as httpRequest } from "node:http";
import { after, test } from "node:test";
import { Client } from "@colyseus/sdk";
import { message, roomType } from "../../examples/match/game/protocol.ts";
import { readOptions } from "../../examples/match/server/options.ts";
import { seededRandom } from "../../examples/prediction/link.ts";
import { root } from "../js/support/programs.mjs";
import { join, newTicket } from "./support/players.ts";
import { freePort, serverScript, startServer, until } from "./support/servers.ts";

const server = await startServer("--seconds", "77");
after(() => server.stop());

test("bad options for joining are refused by name, and a page cannot set the room's", async (t) => {
  const client = new Client(server.url);
  const ticket = newTicket();
  for (const code of [undefined, "", 7, { $ne: 1 }, "a\nb", "x".repeat(33)]) {
    await assert.rejects(client.joinOrCreate(roomType, { code, ticket }), /a room's code/);
  }
  await assert.rejects(client.joinOrCreate(roomType, { code: "a", ticket: [ticket] }), /a ticket/);
  await assert.rejects(client.create(roomType, { code: "a", ticket }), /invalid method/);

  const room = await client.joinOrCreate(roomType, {
    code: "set",
    ticket,
    seconds: 1,
    name: { a: 1 },
  });
  room.onMessage("*", () => {});
  t.after(() => room.leave());
  const { peer, play } = await join(t, server.url, "set");
  play();
  await until("it has joined", () => peer.session.joined);
  assert.equal(peer.game.state.playTicks, 77 * 60);
  assert.equal(peer.info.names[0], "Player 1");
});

test("a room plays on through junk at every level of its protocol", async (t) => {
  const honest = await join(t, server.url, "junk");
  honest.play();
  const random = seededRandom(11);
  const junk = (most: number) => Uint8Array.from({ length: most * random() }, () => 256 * random());
  const ticket = newTicket();
  const visit = async () => (await join(t, server.url, "junk", "", ticket)).peer;

  const buggy = await visit();
  for (let count = 0; count < 300; ++count) buggy.room.sendBytes(message.packet, junk(80));
  for (const name of [undefined, 5, [], { toString: 1 }]) buggy.room.send(message.rename, name);
  buggy.room.send(`_$b${message.packet}`, "no bytes"); // Colyseus's own name for that handler.
  buggy.rename("Still here");
  await until("its messages are read", () => honest.peer.info.names[1] === "Still here");

  // Each of Colyseus's kinds of frame, cut short and with junk. Most cost the sender its socket.
  const tails = [[], [0xd9], [0xdb, 255, 255, 255, 127], [0xcb], [0xbf, 65], [1, 0xc1], junk(9000)];
  for (let kind = 9; kind <= 23; ++kind) {
    for (const tail of tails) {
      const { room, closed, game } = await visit();
      room.connection.send(Uint8Array.of(kind, ...tail));
      room.connection.close();
      await closed;
      game.world.destroy();
    }
  }

  const { session } = honest.peer;
  const tick = session.confirmedTicks;
  await until("the match goes on", () => session.confirmedTicks > tick + 30);
  assert.doesNotMatch(server.log(), /differed|Room junk: closed/);
});

test("a malformed request ends no room, and no file but the page's is served", async () => {
  const request = httpRequest(`${server.url}matchmake/create/${roomType}`, {
    method: "POST",
    headers: { host: "not a host" },
  });
  request.on("error", () => {}).end();
  await server.printed(/not a host/);
  request.destroy();
  assert.equal((await fetch(`${server.url}main.ts`)).status, 404);
  assert.match(await (await fetch(`${server.url}?room=a`)).text(), /<title>Plumb Match/);
});

test("a bad option is named", () => {
  const cases = [
    ["--port 70000", /--port must be a whole number from 0 to 65535, but is "70000"/],
    ["--seconds 1e2", /--seconds must be/],
    ["--hold 0", /--hold must be/],
    ["--redis localhost:6379", /--redis must be a URL/],
    ["--redis redis://127.0.0.1 --host 0.0.0.0", /needs --public-address/],
    ["--colour", /Unknown option '--colour'/],
  ] as const;
  for (const [words, error] of cases) assert.throws(() => readOptions(words.split(" ")), error);
  assert.equal(readOptions([]).host, "127.0.0.1");
});

test("a port that is taken, or a Redis that is not there, ends the server with status 2", async () => {
  const cases = [
    [["--port", new URL(server.url).port], /match: .*address already in use/],
    [["--redis", `redis://127.0.0.1:${await freePort()}`], /match: no Redis answers at/],
  ] as const;
  for (const [words, error] of cases) {
    const { status, stderr } = spawnSync(process.execPath, [serverScript, ...words], { cwd: root });
    assert.match(`${stderr}`, error);
    assert.equal(status, 2);
  }
});
