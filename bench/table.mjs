// Turns the rounds of a comparison into Markdown tables.

/**
 * What `plumb-bench` and js/run.mjs print. bench/README.md defines each figure.
 * @typedef {object} Figures
 * @property {string} [simd]
 * @property {number} buildMs
 * @property {number} msPerTick
 * @property {number | null} worstTickMs
 * @property {Record<string, number> | null} [stages]
 * @property {Record<string, number> | null} [serialStages]
 * @property {number | null} [serialShare]
 * @property {number} [allocationsPerStep]
 * @property {number | null} rayMicros
 * @property {number | null} rayHits
 * @property {number | null} saveMicros
 * @property {number | null} restoreMicros
 * @property {number | null} [hashMicros]
 * @property {number | null} snapshotBytes
 * @property {number} [peakBytes]
 * @property {string} hash
 * @property {number} lost
 * @property {number} drift
 * @property {number | null} jointGap
 * @property {number | null} sunk
 * @property {number | null} meanHeight
 * @property {{lost: number, grounded: number, walked: number, overlap: number} | null} characters
 * @property {number} [posesMicros]
 * @property {number} [posesRead]
 *
 * What js/run.mjs prints without a workload.
 * @typedef {Record<"importMs" | "initMs" | "firstStepMs" | "wasmBytes" | "gzippedBytes", number>} Start
 * @typedef {Partial<Figures & Start>} Round
 *
 * One engine on one workload. It has no rounds if the engine refused.
 * @typedef {{workload: string, engine: string, rounds: Round[], refusal?: string}} Series
 *
 * @typedef {(figures: Round) => number | null | undefined} Read
 * @typedef {[heading: string, cell: (series: Series, all: Series[]) => string]} Column
 */

const absent = "-";

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @type {(heading: string, digits: number, read: Read, unit?: number) => Column} */
export const figure = (heading, digits, read, unit = 1) => [
  heading,
  ({ rounds }) => {
    const values = rounds.map(read).filter((value) => typeof value === "number");
    return values.length > 0 ? (median(values) / unit).toFixed(digits) : absent;
  },
];

/**
 * One series' times over another's, or none if either lacks the figure. They are taken within each
 * round, so that a slow spell of the machine cancels out.
 * @type {(over: Series | undefined, under: Series, time: Read) => number[]}
 */
export function ratiosOf(over, under, time) {
  const ratios = under.rounds.map(
    (round, i) => (time(over?.rounds[i] ?? {}) ?? Number.NaN) / (time(round) ?? Number.NaN),
  );
  return ratios.some(Number.isNaN) ? [] : ratios;
}

/** @param {number[]} ratios */
export function medianAndRange(ratios) {
  if (ratios.length === 0) return absent;
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  return `${median(ratios).toFixed(2)} (${range})`;
}

/** @type {(all: Series[], workload: string, engine: string) => Series | undefined} */
export const seriesOf = (all, workload, engine) =>
  all.find((series) => series.engine === engine && series.workload === workload);

/**
 * A peer's time over Plumb's, in Plumb's row.
 * @type {(name: string, peer: string, time: Read) => Column}
 */
export const ratio = (name, peer, time) => [
  `${name} / ${peer}`,
  (series, all) =>
    series.engine.startsWith("plumb")
      ? medianAndRange(ratiosOf(seriesOf(all, series.workload, peer), series, time))
      : absent,
];

/** @type {Read} */
export const rollbackMicros = ({ saveMicros, restoreMicros }) =>
  (saveMicros ?? Number.NaN) + (restoreMicros ?? Number.NaN);

export const qualityColumns = [
  figure("worst ms", 3, (f) => f.worstTickMs),
  figure("lost", 0, (f) => f.lost),
  figure("drift", 4, (f) => f.drift),
  figure("meanHeight", 4, (f) => f.meanHeight),
  figure("jointGap", 4, (f) => f.jointGap),
  figure("sunk", 3, (f) => f.sunk),
];

/** @type {Column[]} */
const stepColumns = [
  ["simd", ({ rounds }) => rounds[0].simd ?? absent],
  figure("ms/tick", 3, (f) => f.msPerTick),
  ratio("speed", "jolt", (f) => f.msPerTick),
  ...qualityColumns,
];

/** @type {Column[]} */
const costColumns = [
  figure("allocs/step", 2, (f) => f.allocationsPerStep),
  figure("peak MB", 1, (f) => f.peakBytes, 1e6),
  figure("ray µs", 3, (f) => f.rayMicros),
  ratio("rays", "jolt", (f) => f.rayMicros),
  figure("save µs", 1, (f) => f.saveMicros),
  figure("restore µs", 1, (f) => f.restoreMicros),
  ratio("rollback", "jolt", rollbackMicros),
  figure("hash µs", 1, (f) => f.hashMicros),
  figure("snapshot KB", 0, (f) => f.snapshotBytes, 1e3),
];

/** @type {Column[]} */
const crowdColumns = [
  figure("characters lost", 0, (f) => f.characters?.lost),
  figure("grounded %", 1, (f) => f.characters?.grounded, 0.01),
  figure("walked m", 2, (f) => f.characters?.walked),
  figure("overlap m", 3, (f) => f.characters?.overlap),
];

/** @type {(all: Series[], columns: Column[]) => string} */
export function table(all, columns) {
  if (all.length === 0) return "";
  const headings = ["workload", "engine", ...columns.map(([heading]) => heading)];
  const rows = all.map((s) => [s.workload, s.engine, ...columns.map(([, cell]) => cell(s, all))]);
  const widths = headings.map((h, i) => Math.max(h.length, ...rows.map((row) => row[i].length)));
  /** @type {(cell: string, i: number) => string} */
  const pad = (cell, i) => (i < 2 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]));
  return [headings, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map(pad).join(" | ")} |`)
    .join("\n");
}

/** @param {Series[]} all */
function stageTable(all) {
  const staged = all.filter(({ rounds }) => rounds[0].stages);
  if (staged.length === 0) return "";
  const names = new Set(staged.flatMap(({ rounds }) => Object.keys(rounds[0].stages ?? {})));
  const columns = [...names].map((name) => figure(name, 3, (f) => f.stages?.[name]));
  return `ms/tick by stage:\n\n${table(staged, columns)}`;
}

/** @param {Series[]} all */
export const crowdTable = (all) =>
  table(
    all.filter(({ rounds }) => rounds[0].characters),
    crowdColumns,
  );

/** @param {Series[]} all */
export const refusals = (all) =>
  all
    .filter(({ refusal }) => refusal)
    .map(({ workload, engine, refusal }) => `- ${workload} did not run on ${engine}: ${refusal}`)
    .join("\n");

/**
 * The tables of the native benchmark.
 * @param {Series[]} all
 */
export function report(all) {
  const ran = all.filter(({ rounds }) => rounds.length > 0);
  const tables = [table(ran, stepColumns), crowdTable(ran), table(ran, costColumns)];
  return [...tables, stageTable(ran), refusals(all)].filter(Boolean).join("\n\n");
}
