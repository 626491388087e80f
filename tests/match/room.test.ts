// The real server, with players in Node.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import {
  hostPeer,
  message,
  mostSpectators,
  replacedCode,
  silentCode,
} from "../../examples/match/game/protocol.ts";
import { BadNetwork } from "../../examples/match/page/bad-network.ts";
import { Peer } from "../../examples/match/page/peer.ts";
import { join, newTicket, playTogether } from "./support/players.ts";
import { startRelay } from "./support/relay.ts";
import { resultOf, startServer, until } from "./support/servers.ts";

// The patient one drops nobody for being slow, so each peer confirms every tick on any machine.
const [patient, usual] = await Promise.all([
  startServer("--seconds", "6", "--drop-after", "0"),
  startServer(),
]);
after(() => Promise.all([patient.stop(), usual.stop()]));

describe("a room", { concurrency: true }, () => {
  test("on a bad network, all see each event once and end with the server's hash", async (t) => {
    const players = [await join(t, patient.url, "bad"), await join(t, patient.url, "bad")];
    await playTogether(players[0], players[1]);
    for (const { network } of players) Object.assign(network, { latencyMs: 120, loss: 0.2 });
    const result = await resultOf(patient, "bad");
    for (const { peer } of players) {
      assert.deepEqual(await until("the match ends", () => peer.result), result);
      assert.deepEqual(peer.score, result.score);
    }
    const [first, second] = players.map(({ events }) => events);
    const types = first.map(({ type }) => type);
    assert.equal(types.slice(0, types.indexOf("end")).filter((type) => type === "start").length, 1);

    // How the match goes depends on the machine's timing, so they play on if it was a dull one.
    await until("one has kicked", () => first.some(({ type }) => type === "kick"));
    await until("one has often rolled back", () =>
      players.some(({ peer }) => peer.session.stats.rollbacks > 10),
    );
    const count = first.length;
    await until("the second has seen as much", () => second.length >= count);
    assert.deepEqual(second.slice(0, count), first.slice(0, count));
    assert.doesNotMatch(patient.log(), /differed/);
  });

  test("goes on while a player is silent, and takes it back afterwards", async (t) => {
    const [awake, hidden] = [
      await join(t, usual.url, "hidden"),
      await join(t, usual.url, "hidden"),
    ];
    const absence = () => awake.peer.game.state.seats[1].absentTicks;
    awake.play();
    hidden.play();
    await until("both play", () => absence() === 0);
    hidden.freeze();
    await until("two seconds have been played without it", () => absence() > 120);
    const tick = awake.peer.session.tick;
    hidden.play();
    await until("it is back", () => absence() === 0 && hidden.peer.session.confirmedTicks > tick);
    assert.doesNotMatch(usual.log(), /Room hidden: .*differed/);
  });

  test("leaves out a player whose clock is slow", async (t) => {
    const { peer, play } = await join(t, usual.url, "slow");
    play();
    await until("it plays", () => peer.game.state.seats[0].absentTicks === 0);
    play(20);
    await until("it sits out", () => peer.info.isSidelined);
  });

  test("tells a player who is too far away that its input is ignored", async (t) => {
    const { peer, network, play } = await join(t, usual.url, "far");
    network.latencyMs = 1200; // At 800 it is at times near enough to play.
    play();
    await until("it is told", () => peer.info.isIgnored);
    network.latencyMs = 0;
    await until("it plays", () => !peer.info.isIgnored && !peer.info.isSidelined);
  });

  test("frees the place of one that is silent, or sends only junk", async (t) => {
    const strict = await startServer("--hold", "2");
    t.after(strict.stop);
    const visits = await Promise.all(Array.from({ length: 9 }, () => join(t, strict.url, "quiet")));
    const junk = setInterval(
      () => visits[0].peer.room.sendBytes(message.packet, Uint8Array.of(1)),
      100,
    );
    t.after(() => clearInterval(junk));
    for (const { peer } of visits) assert.equal(await peer.closed, silentCode);
    assert.equal((await join(t, strict.url, "quiet")).peer.seat, 0);
  });

  test("is given up by a page whose request or socket is never answered", async (t) => {
    for (const pattern of [/^POST/, /upgrade: websocket/i]) {
      const relay = await startRelay(t, usual.url);
      relay.swallow(pattern);
      const options = { code: "unanswered", name: "", ticket: newTicket() };
      while (relay.swallowed === 0) {
        await assert.rejects(Peer.join(relay.url, options, new BadNetwork(), 0.5));
      }
    }
  });

  test("gives a ticket its seat back, and lets a ninth page watch, and refuses one too many", async (t) => {
    const players = [];
    for (const name of "ABCDEFGH") players.push(await join(t, usual.url, "full", name));
    const ninth = await join(t, usual.url, "full");
    assert.partialDeepStrictEqual(ninth.peer.info, { peer: hostPeer + 1, spectators: 1 });

    const again = await join(t, usual.url, "full", "F", players[5].ticket);
    assert.equal(await players[5].peer.closed, replacedCode);
    assert.equal(again.peer.seat, 5);
    again.peer.rename("Fay");
    await until("the name is told", () => ninth.peer.info.names.join("") === "ABCDEFayGH");

    for (let count = 1; count < mostSpectators; ++count) await join(t, usual.url, "full");
    // However many knock at once, the code has one room, and a player finds its seat in it.
    const refuse = () => assert.rejects(join(t, usual.url, "full"), /the room is full/);
    const [back] = await Promise.all([
      join(t, usual.url, "full", "C", players[2].ticket),
      ...Array.from({ length: 6 }, refuse),
    ]);
    assert.deepEqual([back.peer.room.roomId, back.peer.seat], [ninth.peer.room.roomId, 2]);
    assert.equal(usual.log().match(/Room full: open/g)?.length, 1);

    again.play();
    ninth.play();
    await until("the spectator sees it play", () => ninth.peer.game.state.seats[5].body);
  });

  test("puts right a page whose world has gone wrong", async (t) => {
    const { peer, play } = await join(t, usual.url, "cheat");
    const { world } = peer.game;
    play();
    await until("it has joined", () => peer.session.joined);
    await until("the server has noticed", () => {
      world.setGravity([0, -1, 0]);
      return usual.log().includes("Room cheat: peer 0 differed");
    });
    await until("it has the server's world", () => world.gravity[1] === -20);
  });
});
