// Turns the rounds of a comparison into Markdown tables.

/**
 * What `plumb-bench` prints. docs/performance.md defines each figure.
 * @typedef {object} Figures
 * @property {string} simd
 * @property {number} msPerTick
 * @property {number | null} worstTickMs
 * @property {Record<string, number> | null} stages
 * @property {number} allocationsPerStep
 * @property {number | null} rayMicros
 * @property {number | null} rayHits
 * @property {number | null} saveMicros
 * @property {number | null} restoreMicros
 * @property {number | null} hashMicros
 * @property {number | null} snapshotBytes
 * @property {number} peakBytes
 * @property {string} hash
 * @property {number} lost
 * @property {number} drift
 * @property {number | null} jointGap
 * @property {number | null} meanHeight
 * @property {{lost: number, grounded: number, walked: number, overlap: number} | null} characters
 *
 * One engine on one workload. It has no rounds if the engine refused.
 * @typedef {{workload: string, engine: string, rounds: Figures[], refusal?: string}} Series
 *
 * @typedef {(figures: Figures) => number | null | undefined} Read
 * @typedef {[heading: string, cell: (series: Series, all: Series[]) => string]} Column
 */

/** The engine that ratios are against. */
const peer = "jolt";
const absent = "-";

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @type {(heading: string, digits: number, read: Read, unit?: number) => Column} */
const figure = (heading, digits, read, unit = 1) => [
  heading,
  ({ rounds }) => {
    const values = rounds.map(read).filter((value) => typeof value === "number");
    return values.length > 0 ? (median(values) / unit).toFixed(digits) : absent;
  },
];

/**
 * Ratios are taken within each round, so that a slow spell of the machine cancels out.
 * @type {(time: (figures: Figures) => number) => Column[1]}
 */
const ratioOf = (time) => (series, all) => {
  const other = all.find((s) => s.engine === peer && s.workload === series.workload);
  if (series === other || !other?.rounds.length) return absent;
  const ratios = series.rounds.map((round, i) => time(other.rounds[i]) / time(round));
  if (ratios.some(Number.isNaN)) return absent;
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  return `${median(ratios).toFixed(2)} (${range})`;
};

/** @param {Figures} figures */
const rollbackMicros = ({ saveMicros, restoreMicros }) =>
  (saveMicros ?? Number.NaN) + (restoreMicros ?? Number.NaN);

/** @type {Column[]} */
const stepColumns = [
  ["simd", ({ rounds }) => rounds[0].simd],
  figure("ms/tick", 3, (f) => f.msPerTick),
  [`speed / ${peer}`, ratioOf((f) => f.msPerTick)],
  figure("worst ms", 3, (f) => f.worstTickMs),
  figure("lost", 0, (f) => f.lost),
  figure("drift", 4, (f) => f.drift),
  figure("meanHeight", 4, (f) => f.meanHeight),
  figure("jointGap", 4, (f) => f.jointGap),
];

/** @type {Column[]} */
const costColumns = [
  figure("allocs/step", 2, (f) => f.allocationsPerStep),
  figure("peak MB", 1, (f) => f.peakBytes, 1e6),
  figure("ray µs", 3, (f) => f.rayMicros),
  figure("save µs", 1, (f) => f.saveMicros),
  figure("restore µs", 1, (f) => f.restoreMicros),
  [`rollback / ${peer}`, ratioOf(rollbackMicros)],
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
function table(all, columns) {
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
export function report(all) {
  const ran = all.filter(({ rounds }) => rounds.length > 0);
  const tables = ran.length > 0 ? [table(ran, stepColumns), table(ran, costColumns)] : [];
  const crowds = ran.filter(({ rounds }) => rounds[0].characters);
  if (crowds.length > 0) tables.push(table(crowds, crowdColumns));
  const refusals = all
    .filter(({ refusal }) => refusal)
    .map(({ workload, engine, refusal }) => `- ${workload} did not run on ${engine}: ${refusal}`);
  return [...tables, stageTable(ran), refusals.join("\n")].filter(Boolean).join("\n\n");
}
