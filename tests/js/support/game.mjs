// What each host is asked to do, with the package that it is given. Snapshots are arrays of
// numbers, so that all of it passes through JSON.

import { call, callsOf, populate, Random } from "./calls.mjs";

/** @typedef {Omit<typeof import("plumb-physics"), "initSim">} Physics */

/** Of all that a call returned, to the bit. @param {unknown} result */
function digest(result) {
  const text = JSON.stringify(result, (key, value) => {
    if (key === "handle") return undefined; // An address is no result.
    if (value?.type === "contact.start") return [value.a, value.b, value.point, value.impulse];
    return typeof value === "bigint" ? `${value}` : value;
  });
  let hash = 0;
  for (const letter of text ?? "") hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  return hash;
}

/**
 * Calls every method several times, between steps. Returns a line for each call, and a snapshot.
 * @param {Physics} physics @param {number} seed
 */
export function playGame({ createPhysics, sin, cos, atan2 }, seed) {
  const world = populate(createPhysics());
  const calls = callsOf(world, new Random(seed));
  const lines = [];
  for (let round = 0; round < 4; ++round) {
    for (const [method, draw] of Object.entries(calls)) {
      const result = call(world, method, Object.values(draw()));
      world.setKinematicTarget(4, [sin(world.tick / 9), 0.1, 4 + cos(atan2(world.tick, 50))]);
      const stepped = call(world, "step", Object.values(calls.step()));
      lines.push(`${method} ${digest(result)} ${digest(stepped)} ${world.stateHash64()}`);
    }
  }
  return { lines, snapshot: [...world.snapshot()] };
}

/** @param {Physics} physics @param {ArrayLike<number>} snapshot @param {number} ticks */
export function goOn({ restorePhysics }, snapshot, ticks) {
  const world = restorePhysics(Uint8Array.from(snapshot));
  for (let tick = 0; tick < ticks; ++tick) world.step();
  const result = { hash: world.stateHash(), snapshot: [...world.snapshot()] };
  world.destroy();
  return result;
}
