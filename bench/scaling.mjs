// How native Plumb grows with threads and with bodies. `./dev bench scaling` calls it.
import { availableParallelism } from "node:os";
import { exitFailed, Failure, hosts, processor, runRound, writeWorkload } from "./hosts.mjs";
import { figure, medianAndRange, ratiosOf, table } from "./table.mjs";

/** @import { Read, Series } from "./table.mjs" */

const rounds = 5;
const cores = availableParallelism();
const largeScale = 10;
const crowded = ["pyramid", "pile", "crowd"];
const plannedThreads = 8;

/** @type {Read} */
const tickTime = (figures) => figures.msPerTick;

/**
 * Runs each variant in turn, round after round. A series is named after its variant.
 * @type {(workload: string, variants: [name: string, args: string[]][]) => Series[]}
 */
function interleave(workload, variants) {
  const runs = variants.map(([engine, args]) => ({
    series: /** @type {Series} */ ({ workload, engine, rounds: [] }),
    args,
  }));
  for (let round = 0; round < rounds; round++) {
    console.error(`${workload}: round ${round + 1} of ${rounds}`);
    for (const { series, args } of round % 2 ? runs.toReversed() : runs) {
      runRound(hosts.native, series, args, "plumb");
    }
  }
  return runs.map(({ series }) => series);
}

/** @type {(series: Series, all: Series[]) => Series} */
const baseline = (series, all) => all.find((one) => one.workload === series.workload) ?? series;

/** @type {(series: Series, all: Series[]) => number[]} */
const speedUps = (series, all) => ratiosOf(baseline(series, all), series, tickTime);

/** @type {(workload: string, series: Series[]) => void} */
function checkHashes(workload, series) {
  if (new Set(series.flatMap((one) => one.rounds.map(({ hash }) => hash))).size > 1) {
    throw new Failure(`The hash on ${workload} differed between threads.`, exitFailed);
  }
}

function threadTable() {
  const all = [...crowded, "arena"].flatMap((workload) => {
    const file = writeWorkload(workload, 1);
    const counts = new Set([1, 2, cores, 4 * cores].map((count) => Math.min(count, 64)));
    const series = interleave(
      workload,
      [...counts].map((count) => [`${count} threads`, [file, "--threads", String(count)]]),
    );
    checkHashes(workload, series);
    return series;
  });
  return table(all, [
    figure("ms/tick", 3, tickTime),
    ["speed / 1 thread", (series) => medianAndRange(speedUps(series, all))],
  ]);
}

/** The leader's time outside shared work, while it does the work of all the threads itself. */
function serialTable() {
  const all = crowded.flatMap((workload) => {
    const args = [writeWorkload(workload, 1), "--threads", String(plannedThreads), "--in-turn"];
    return interleave(workload, [[`as ${plannedThreads} threads`, args]]);
  });
  const stages = Object.keys(all[0].rounds[0].serialStages ?? {});
  return table(all, [
    figure("serial %", 1, (figures) => figures.serialShare, 0.01),
    ...stages.map((stage) =>
      figure(`${stage} µs`, 0, (figures) => figures.serialStages?.[stage], 0.001),
    ),
  ]);
}

function sizeTable() {
  const all = ["pile", "arena"].flatMap((workload) =>
    interleave(
      workload,
      [1, largeScale].map((scale) => [`scale ${scale}`, [writeWorkload(workload, scale)]]),
    ),
  );
  return table(all, [
    figure("ms/tick", 3, tickTime),
    ["time / scale 1", (one) => medianAndRange(ratiosOf(one, baseline(one, all), tickTime))],
    figure("worst ms", 3, (figures) => figures.worstTickMs),
    figure("peak MB", 1, (figures) => figures.peakBytes, 1e6),
  ]);
}

const heading = `${processor}; ${cores} cores, rounds ${rounds}`;
console.log([heading, threadTable(), serialTable(), sizeTable()].join("\n\n"));
