// Times one workload on one engine. bench/README.md defines each figure.
import { createHash } from "node:crypto";
import { median } from "../table.mjs";
import { poseStride } from "./driver.mjs";
import { CrowdWatch, depthGauge, measureQuality, widestJointGap } from "./quality.mjs";

/** @import { Figures } from "../table.mjs" */
/** @import { Workload } from "../workloads.mjs" */
/** @import { Driver, Ray } from "./driver.mjs" */

const mostRollbacks = 20;
const rollbackPatienceMs = 1000;
const microsPerMs = 1000;

/** @param {() => void} work */
function msOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @type {<Event extends {tick: number}>(events: Event[]) => Map<number, Event[]>} */
function byTick(events) {
  const groups = new Map();
  for (const event of events) groups.set(event.tick, [...(groups.get(event.tick) ?? []), event]);
  return groups;
}

/** @type {(workload: Workload, driver: Driver) => (tick: number) => void} */
function player({ kicks = [], sticks = [] }, driver) {
  const kicksAt = byTick(kicks);
  const sticksAt = byTick(sticks);
  return (tick) => {
    for (const { body, velocity } of kicksAt.get(tick) ?? []) driver.setVelocity(body, velocity);
    for (const { character, move } of sticksAt.get(tick) ?? []) {
      driver.crowd?.steer(character, move[0], move[1]);
    }
    driver.step();
  };
}

/** @param {Workload} workload */
const poseBuffer = ({ bodies, characters = [] }) =>
  new Float32Array((bodies.length + characters.length) * poseStride);

/** @type {(driver: Driver, rays: Ray[]) => number} */
function countHits(driver, rays) {
  let hits = 0;
  for (const ray of rays) if (driver.cast(ray) !== undefined) hits++;
  return hits;
}

/** @type {(ms: number, work: (round: number) => void) => void} */
function repeatFor(ms, work) {
  for (let round = 0, end = performance.now() + ms; performance.now() < end; round++) work(round);
}

/**
 * V8 compiles code well only once it has run for a while, so each timed call runs first in a world
 * that is thrown away.
 * @type {(workload: Workload, driver: Driver, ms: number) => void}
 */
function warmUp(workload, driver, ms) {
  const play = player(workload, driver);
  const out = poseBuffer(workload);
  repeatFor(ms, (tick) => {
    play(tick % workload.ticks);
    driver.readMoved(out);
  });
  repeatFor(ms / 10, () => driver.readMoved(out));
  countHits(driver, workload.rays?.slice(0, 20_000) ?? []);
  repeatFor(driver.rollback ? ms / 5 : 0, () => {
    driver.rollback?.save();
    driver.step();
    driver.rollback?.restore();
  });
  driver.free();
}

/**
 * @param {Workload} workload
 * @param {Driver} driver
 */
function runTicks(workload, driver) {
  const play = player(workload, driver);
  const out = poseBuffer(workload);
  const crowdWatch = new CrowdWatch(workload);
  const times = [];
  const gaps = [];
  const depths = [];
  const depthOf = depthGauge(workload);
  const readTimes = [];
  let read = 0;
  for (let tick = 0; tick < workload.ticks; tick++) {
    const start = performance.now();
    play(tick);
    const stepped = performance.now();
    read += driver.readMoved(out);
    readTimes.push(performance.now() - stepped);
    times.push(stepped - start);
    if (workload.joints?.length) gaps.push(widestJointGap(workload, driver));
    if (depthOf) depths.push(depthOf(driver));
    if (driver.crowd) crowdWatch.tickFinished(driver.crowd);
  }
  /** @param {number[]} values */
  const largest = (values) => (values.length > 0 ? values.reduce((a, b) => Math.max(a, b)) : null);
  return {
    msPerTick: times.reduce((a, b) => a + b) / workload.ticks,
    worstTickMs: largest(times.slice(1)),
    // A read is so short that one pause of the process would outweigh all the others in a mean.
    posesMicros: median(readTimes) * microsPerMs,
    posesRead: read / workload.ticks,
    jointGap: largest(gaps),
    sunk: largest(depths),
    characters: crowdWatch.quality(),
  };
}

/**
 * The engine's own hash, or else one of the dynamic bodies' poses and the characters' centres.
 * @type {(workload: Workload, driver: Driver) => string}
 */
function hashOf({ bodies, characters = [] }, driver) {
  if (driver.hash) return driver.hash();
  const poses = bodies.map(({ type }, body) => type === "dynamic" && driver.pose(body));
  const centres = characters.map((_, index) => driver.crowd?.status(index));
  return createHash("sha1")
    .update(JSON.stringify([poses, centres]))
    .digest("hex")
    .slice(0, 16);
}

/**
 * @param {Workload} workload
 * @param {Driver} driver
 */
function castRays({ rays = [] }, driver) {
  if (rays.length === 0) return { rayMicros: null, rayHits: null };
  const start = performance.now();
  const rayHits = countHits(driver, rays);
  return { rayMicros: ((performance.now() - start) * microsPerMs) / rays.length, rayHits };
}

/**
 * @param {Workload} workload
 * @param {Driver} driver
 */
function saveAndRestore(workload, driver) {
  const { rollback } = driver;
  if (!rollback) return { saveMicros: null, restoreMicros: null, snapshotBytes: null };
  rollback.save(); // Untimed: it sizes the buffers that the later ones reuse.
  let saveMs = 0;
  let restoreMs = 0;
  let rounds = 0;
  const end = performance.now() + rollbackPatienceMs;
  do {
    // A step before each save, too: an engine that copies only changes must have some to copy.
    driver.step();
    const saved = hashOf(workload, driver);
    saveMs += msOf(rollback.save);
    driver.step();
    restoreMs += msOf(rollback.restore);
    if (hashOf(workload, driver) !== saved) throw new Error("a restore gave another state");
  } while (++rounds < mostRollbacks && performance.now() < end);
  return {
    saveMicros: (saveMs * microsPerMs) / rounds,
    restoreMicros: (restoreMs * microsPerMs) / rounds,
    snapshotBytes: rollback.snapshotBytes(),
  };
}

/**
 * Builds the world and runs its ticks; then casts its rays, and saves and restores it.
 * @param {Workload} workload
 * @param {() => Driver} build
 * @param {number} warmUpMs
 * @returns {Figures}
 */
export function measure(workload, build, warmUpMs) {
  if (warmUpMs > 0) warmUp(workload, build(), warmUpMs);
  const start = performance.now();
  const driver = build();
  const figures = {
    buildMs: performance.now() - start,
    ...runTicks(workload, driver),
    hash: hashOf(workload, driver),
    ...measureQuality(workload, driver),
    ...castRays(workload, driver),
    ...saveAndRestore(workload, driver),
  };
  driver.free();
  return figures;
}
