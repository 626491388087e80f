import assert from "node:assert/strict";
import { test } from "node:test";
import { hostPeer, mostSpectators } from "../../examples/match/game/protocol.ts";
import { Attendance } from "../../examples/match/server/attendance.ts";
import { cleanName, Seats } from "../../examples/match/server/seats.ts";
import { Sidelines } from "../../examples/match/server/sidelines.ts";

function seated(count: number) {
  const seats = new Seats<string>();
  const guests = Array.from({ length: count }, (_, index) => {
    const guest = seats.admit(`ticket ${index}`);
    assert.ok(guest);
    Object.assign(guest, { client: `socket ${index}`, heardAt: 2000 });
    return guest;
  });
  return { seats, guests };
}

test("eight play, the next watch, and then the room is full but for a known ticket", () => {
  const { seats, guests } = seated(8 + mostSpectators);
  assert.deepEqual(
    guests.slice(0, 9).map(({ peer }) => peer),
    [0, 1, 2, 3, 4, 5, 6, 7, hostPeer + 1],
  );
  assert.equal(seats.admit("another"), undefined);
  assert.equal(seats.admit("ticket 3"), guests[3]);
  seats.leave(guests[10], 0);
  assert.equal(seats.admit("another")?.peer, guests[10].peer);
});

test("a seat is kept for a while, and newcomers then even the teams", () => {
  const { seats, guests } = seated(6);
  for (const seat of [2, 3, 5]) seats.leave(guests[seat], 1000);
  assert.deepEqual(seats.expire(999), []);
  assert.equal(seats.at(3), guests[3]);
  assert.deepEqual(seats.expire(1000), [guests[2], guests[3], guests[5]]);
  assert.deepEqual(
    ["a", "b", "c"].map((ticket) => seats.admit(ticket)?.peer),
    [3, 2, 5],
  );
});

test("a name is one short line, in any script", () => {
  assert.equal(cleanName(" Zoë\n\u202e山田 ", 0), "Zoë 山田");
  assert.equal(cleanName("🦊".repeat(99), 0), "🦊".repeat(16));
  for (const name of ["", " \t", 7, null, { length: 3 }])
    assert.equal(cleanName(name, 2), "Player 3");
});

test("only a player who stalls for over a second of one review sits out, and then comes back", () => {
  const sidelines = new Sidelines();
  const rounds = [1, 2, 3, 4, 5].map((round) => [
    sidelines.review((seat) => (seat === 2 ? 61 : 60 * round)),
    sidelines.has(2),
  ]);
  assert.deepEqual(rounds, [
    [[2], true],
    [[], true],
    [[], true],
    [[2], false],
    [[], false],
  ]);
  assert.equal(sidelines.has(hostPeer + 1), false);
});

test("a player is ignored after three bad seconds in a row, or five on joining, until one good one", () => {
  const attendance = new Attendance();
  attendance.welcome(0);
  const missedBySecond = [60, 60, 60, 60, 60, 0, 16, 30, 60, 60, 15];
  const verdicts = missedBySecond.map((missed, second) => {
    for (let tick = 1; tick <= 60; ++tick) attendance.note(60 * second + tick, [tick > missed]);
    return Number(attendance.isIgnored(0));
  });
  assert.deepEqual(verdicts, [0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0]);
  assert.equal(attendance.isIgnored(hostPeer + 1), false);
});
