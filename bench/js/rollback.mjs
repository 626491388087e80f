// What a rollback costs a frame, on Plumb and on Rapier, and how many rooms one core holds.
//
//   ./dev bench rollback
//
// The engines take turns in short batches, so that both meet the same machine. Times are the
// thread's CPU time.

import { median } from "../table.mjs";
import { tickRate } from "./driver.mjs";
import * as plumb from "./plumb.mjs";
import * as rapier from "./rapier.mjs";
import { arenaWithPlayers, depth, Room } from "./room.mjs";

/** @import { Engine } from "./driver.mjs" */

const workload = arenaWithPlayers();
const tickMs = 1000 / tickRate;
/** By then the stacks have settled, and the kicks keep a few dozen props awake. */
const firstTick = 120;
const batches = 11;
const framesPerBatch = 20;

/** @param {Engine} engine */
function openRoom(engine) {
  const room = new Room(engine, workload);
  room.runTo(firstTick);
  return room;
}

/** CPU milliseconds for one room's frame. @type {(rooms: Room[], saves: number) => number} */
function timeBatch(rooms, saves) {
  const start = process.threadCpuUsage();
  for (let frame = 0; frame < framesPerBatch; ++frame) for (const room of rooms) room.frame(saves);
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000 / framesPerBatch / rooms.length;
}

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(3));

/** @param {number} saves */
function compare(saves) {
  const [ours, theirs] = [plumb, rapier].map(openRoom);
  // The first two batches only let V8 optimise.
  const times = Array.from({ length: 2 + batches }, () => ({
    ours: timeBatch([ours], saves),
    theirs: timeBatch([theirs], saves),
  })).slice(2);

  const straight = new Room(plumb, workload);
  straight.runTo(ours.tick);
  if (straight.driver.hash?.() !== ours.driver.hash?.()) throw new Error("a replay went astray");
  for (const room of [ours, theirs, straight]) room.driver.free();

  const ratios = times.map(({ ours, theirs }) => rounded(theirs / ours));
  return {
    "Plumb, ms": rounded(median(times.map(({ ours }) => ours))),
    "Rapier, ms": rounded(median(times.map(({ theirs }) => theirs))),
    "Speed over Rapier's": `${median(ratios)} (${Math.min(...ratios)} to ${Math.max(...ratios)})`,
  };
}

/**
 * Rooms push each other out of the cache, so this times as many as one room's figure promises.
 * @param {number} aloneMs
 */
function roomsPerCore(aloneMs) {
  const rooms = Array.from({ length: Math.ceil(tickMs / aloneMs) }, () => openRoom(plumb));
  const ms = median(Array.from({ length: batches }, () => timeBatch(rooms, depth)));
  return (
    `Among ${rooms.length} rooms a frame takes ${rounded(ms)} ms, ` +
    `so one core holds ${Math.floor(tickMs / ms)} at ${tickRate} Hz.`
  );
}

await Promise.all([plumb.init(), rapier.init()]);
const savingAll = compare(depth);
console.table({
  [`Restore, then replay and save ${depth} ticks`]: savingAll,
  "The same, saving only the first": compare(1),
});
console.log(roomsPerCore(savingAll["Plumb, ms"]));
