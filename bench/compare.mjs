// Runs workloads on every engine, interleaved, and prints the tables. `./dev bench` calls it.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { chart } from "./chart.mjs";
import {
  exitBadInput,
  exitFailed,
  Failure,
  hosts,
  processor,
  runRound,
  writeWorkload,
} from "./hosts.mjs";
import { startup } from "./js/table.mjs";
import { levelWorkloads } from "./levels.mjs";
import { workloads as standard } from "./workloads.mjs";

/** @import { Host } from "./hosts.mjs" */
/** @import { Series } from "./table.mjs" */

const workloads = { ...standard, ...levelWorkloads };
const engines = Object.values(hosts).flatMap((host) => host.engines);
const defaultRounds = 3;
/** A start is short, and so noisy. */
const startsPerRound = 3;

const usage = `usage: ./dev bench [${Object.keys(workloads).join("|")}|${startup}]... [OPTION]...
  --host NAME       only native, or only js
  --engine NAME     only ${engines.join(", ")}; may be repeated
  --rounds N        how often each engine runs each workload (${defaultRounds}; in js, fewer for slow ones)
  --threads N       for every native engine; with more, js is left out (1)
  --scale X         multiplies the number of bodies (1)
  --simd NAME       native Plumb's instruction set: auto, scalar, sse2, avx2, avx512 or neon
  --substep-rate N  Plumb's, in Hz
  --chart FILE      also draws the speeds over the peers', as SVG
  --json            every round's figures, in place of the tables`;

/** @param {string} message */
const badInput = (message) => new Failure(`${message}\n${usage}`, exitBadInput);

function parseCommandLine() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        host: { type: "string" },
        engine: { type: "string", multiple: true },
        rounds: { type: "string" },
        threads: { type: "string", default: "1" },
        scale: { type: "string", default: "1" },
        simd: { type: "string" },
        "substep-rate": { type: "string" },
        chart: { type: "string" },
        json: { type: "boolean" },
        help: { type: "boolean", short: "h" },
      },
    });
  } catch (error) {
    throw badInput(error instanceof Error ? error.message : String(error));
  }
}

/** @typedef {ReturnType<typeof parseCommandLine>["values"]} Options */

/** @type {(names: string[], options: Options) => void} */
function validate(names, { host, rounds = "1", scale, engine = [] }) {
  for (const name of names) {
    if (name !== startup && !Object.hasOwn(workloads, name)) {
      throw badInput(`No workload is named "${name}".`);
    }
  }
  if (host !== undefined && !Object.hasOwn(hosts, host)) {
    throw badInput(`No host is named "${host}".`);
  }
  for (const name of engine) {
    if (!engines.includes(name)) throw badInput(`No engine is named "${name}".`);
  }
  if (!/^[1-9]\d*$/.test(rounds)) throw badInput("--rounds takes a whole number from 1.");
  if (!(Number(scale) > 0 && Number(scale) <= 100)) {
    throw badInput("--scale takes a number above 0, up to 100.");
  }
}

/** @type {(host: Host, options: Options) => string[]} */
function chosenEngines(host, options) {
  if (options.host !== undefined && hosts[options.host] !== host) return [];
  if (host === hosts.js && options.threads !== "1") return [];
  return host.engines.filter((engine) => options.engine?.includes(engine) ?? true);
}

/** @type {(host: Host, names: string[]) => string[]} */
function chosenWorkloads(host, names) {
  if (names.length > 0) return names.filter((name) => host === hosts.js || name !== startup);
  return host === hosts.js ? [...Object.keys(standard), startup] : Object.keys(workloads);
}

/** @type {(host: Host, engine: string, options: Options) => string[]} */
const passedOn = (host, engine, options) =>
  (engine === host.engines[0] ? host.plumbOptions : host.peerOptions).flatMap((name) => {
    const value = options[name];
    return value === undefined ? [] : [`--${name}`, value];
  });

/** @type {(host: Host, workload: string, options: Options) => Series[]} */
function compare(host, workload, options) {
  /** @type {Series[]} */
  const all = chosenEngines(host, options).map((engine) => ({ workload, engine, rounds: [] }));
  if (all.length === 0) return [];
  const files =
    workload === startup ? [] : [writeWorkload(workload, Number(options.scale), workloads)];
  const rounds =
    Number(options.rounds ?? defaultRounds) * (workload === startup ? startsPerRound : 1);
  const patience = options.rounds ? Number.POSITIVE_INFINITY : host.patienceSeconds;
  const end = performance.now() + patience * 1000;
  for (let round = 0; round < rounds && performance.now() < end; round++) {
    const names = all.map(({ engine }) => engine).join(", ");
    console.error(`${workload} on ${names}: round ${round + 1} of ${rounds}`);
    // No engine always goes first.
    for (const series of round % 2 ? all.toReversed() : all) {
      if (series.refusal) continue;
      runRound(host, series, [...files, ...passedOn(host, series.engine, options)]);
    }
  }
  return all;
}

/** @type {(all: Series[], options: Options) => void} */
function checkResults(all, options) {
  // Havok has no characters, so its refusal alone is no mistake of the caller's.
  const expected = options.engine ?? all.map(({ engine }) => engine).filter((e) => e !== "havok");
  for (const engine of new Set(expected)) {
    if (all.every((series) => series.engine !== engine || series.refusal)) {
      throw new Failure(`Nothing ran on ${engine}.`, exitBadInput);
    }
  }
  const plumbs = Object.values(hosts).map((host) => host.engines[0]);
  for (const { engine, workload, rounds } of all) {
    if (plumbs.includes(engine) && new Set(rounds.map(({ hash }) => hash)).size > 1) {
      throw new Failure(`Plumb's hash on ${workload} differed between rounds.`, exitFailed);
    }
  }
}

/** @type {(file: string, drawing: string) => void} */
function writeChart(file, drawing) {
  try {
    writeFileSync(file, drawing);
  } catch (error) {
    throw new Failure(`The chart was not written: ${String(error)}`, exitBadInput);
  }
}

function main() {
  const { positionals, values: options } = parseCommandLine();
  if (options.help) return console.log(usage);
  const names = [...new Set(positionals)];
  validate(names, options);

  const results = Object.values(hosts).map((host) => ({
    host,
    all: chosenWorkloads(host, names).flatMap((name) => compare(host, name, options)),
  }));
  const all = results.flatMap((result) => result.all);
  if (all.length === 0) throw badInput("These options leave nothing to run.");

  const { threads, scale, rounds = defaultRounds, "substep-rate": rate = "default" } = options;
  const setting = `threads ${threads}, scale ${scale}, substep rate ${rate}, rounds ${rounds}`;
  const heading = `${processor}; ${setting}`;
  const tables = results
    .filter(({ all }) => all.length > 0)
    .map(({ host, all }) => host.report(all));
  console.log(options.json ? JSON.stringify(all, null, 2) : [heading, ...tables].join("\n\n"));
  checkResults(all, options);
  if (options.chart !== undefined) writeChart(options.chart, chart(all, heading));
}

try {
  main();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  process.exitCode = error.status;
}
