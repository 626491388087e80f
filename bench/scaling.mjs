// How native Plumb grows with threads and with bodies. `./dev bench scaling` calls it.
import { availableParallelism } from "node:os";
import { exitFailed, Failure, hosts, processor, runRound, writeWorkload } from "./hosts.mjs";
import { figure, median, medianAndRange, ratiosOf, table } from "./table.mjs";

/** @import { Column, Read, Series } from "./table.mjs" */

const rounds = 5;
const cores = availableParallelism();
const largeScale = 10;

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

/**
 * A column worked out from the serial share of Karp and Flatt: that for which Amdahl's law gives the
 * speed-up seen with a thread to each core. So it counts waiting and shared caches as serial too.
 * @type {(heading: string, cell: (share: number) => string) => Column}
 */
const bySerialShare = (heading, cell) => [
  heading,
  (series, all) => {
    if (cores === 1 || series.engine !== `${cores} threads`) return "-";
    const share = (cores / median(speedUps(series, all)) - 1) / (cores - 1);
    return cell(Math.min(Math.max(share, 0), 1));
  },
];

function threadTable() {
  const all = ["pyramid", "pile", "arena"].flatMap((workload) => {
    const file = writeWorkload(workload, 1);
    const counts = new Set([1, 2, cores, 4 * cores].map((count) => Math.min(count, 64)));
    const series = interleave(
      workload,
      [...counts].map((count) => [`${count} threads`, [file, "--threads", String(count)]]),
    );
    if (new Set(series.flatMap((one) => one.rounds.map(({ hash }) => hash))).size > 1) {
      throw new Failure(`The hash on ${workload} differed between threads.`, exitFailed);
    }
    return series;
  });
  return table(all, [
    figure("ms/tick", 3, tickTime),
    ["speed / 1 thread", (series) => medianAndRange(speedUps(series, all))],
    bySerialShare("serial %", (share) => (100 * share).toFixed(0)),
    ...[8, 16].map((count) =>
      bySerialShare(`predicted at ${count}`, (share) =>
        (1 / (share + (1 - share) / count)).toFixed(1),
      ),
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

console.log(`${processor}; ${cores} cores, rounds ${rounds}\n\n${threadTable()}\n\n${sizeTable()}`);
