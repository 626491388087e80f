// Runs workloads on every engine, interleaved, and prints the tables. `./dev bench` calls it.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { levelWorkloads } from "./levels.mjs";
import { report } from "./table.mjs";
import { workloads as standard, workloadJson } from "./workloads.mjs";

/** @import { Series } from "./table.mjs" */

const workloads = { ...standard, ...levelWorkloads };
const build = fileURLToPath(new URL("../build", import.meta.url));
const engines = ["plumb", "jolt"];
const exitFailed = 1;
const exitBadInput = 2;

const usage = `usage: ./dev bench [${Object.keys(workloads).join("|")}]... [OPTION]...
  --rounds N        how often each engine runs each workload (3)
  --engine NAME     only ${engines.join(" or ")}
  --threads N       for every engine (1)
  --scale X         multiplies the number of bodies (1)
  --simd NAME       Plumb's instruction set: auto, scalar, sse2, avx2, avx512 or neon
  --substep-rate N  Plumb's, in Hz
  --json            every round's figures, in place of the tables`;

class Failure extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} message */
const badInput = (message) => new Failure(`${message}\n${usage}`, exitBadInput);

function parseCommandLine() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        rounds: { type: "string", default: "3" },
        engine: { type: "string" },
        threads: { type: "string", default: "1" },
        scale: { type: "string", default: "1" },
        simd: { type: "string" },
        "substep-rate": { type: "string" },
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
function validate(names, { rounds, scale, engine }) {
  for (const name of names) {
    if (!Object.hasOwn(workloads, name)) throw badInput(`No workload is named "${name}".`);
  }
  if (engine !== undefined && !engines.includes(engine)) {
    throw badInput(`No engine is named "${engine}".`);
  }
  if (!/^[1-9]\d*$/.test(rounds)) throw badInput("--rounds takes a whole number from 1.");
  if (!(Number(scale) > 0 && Number(scale) <= 100)) {
    throw badInput("--scale takes a number above 0, up to 100.");
  }
}

/** @type {(series: Series, file: string, options: Options) => void} */
function runRound(series, file, options) {
  const args = [file, "--engine", series.engine, "--threads", options.threads];
  for (const name of /** @type {const} */ (["simd", "substep-rate"])) {
    const value = options[name];
    if (series.engine === "plumb" && value !== undefined) args.push(`--${name}`, value);
  }

  const run = spawnSync(join(build, "plumb-bench"), args, { encoding: "utf8" });
  if (run.status === 0) {
    series.rounds.push(JSON.parse(run.stdout));
  } else if (run.status === exitBadInput && series.rounds.length === 0) {
    series.refusal = run.stderr.split("\n")[0].replace("plumb-bench: ", "");
  } else {
    const cause = run.error?.message ?? (run.stderr.trim() || run.signal);
    throw new Failure(`${series.workload} failed on ${series.engine}: ${cause}`, exitFailed);
  }
}

/** @type {(workload: string, options: Options) => Series[]} */
function compare(workload, options) {
  mkdirSync(join(build, "workloads"), { recursive: true });
  const file = join(build, "workloads", `${workload}.json`);
  writeFileSync(file, workloadJson(workload, Number(options.scale), workloads));

  const chosen = options.engine ? [options.engine] : engines;
  /** @type {Series[]} */
  const all = chosen.map((engine) => ({ workload, engine, rounds: [] }));
  for (let round = 0; round < Number(options.rounds); round++) {
    console.error(`${workload}: round ${round + 1} of ${options.rounds}`);
    // No engine always goes first.
    for (const series of round % 2 ? all.toReversed() : all) {
      if (!series.refusal) runRound(series, file, options);
    }
  }
  return all;
}

function main() {
  const { positionals, values: options } = parseCommandLine();
  if (options.help) return console.log(usage);
  const names = positionals.length > 0 ? [...new Set(positionals)] : Object.keys(workloads);
  validate(names, options);

  const all = names.flatMap((name) => compare(name, options));
  const { threads, scale, rounds, "substep-rate": rate = "default" } = options;
  const setting = `threads ${threads}, scale ${scale}, substep rate ${rate}, rounds ${rounds}`;
  const tables = `${cpus()[0]?.model ?? "Unknown CPU"}; ${setting}\n\n${report(all)}`;
  console.log(options.json ? JSON.stringify(all, null, 2) : tables);

  for (const engine of new Set(all.map((series) => series.engine))) {
    if (all.every((series) => series.engine !== engine || series.refusal)) {
      throw new Failure(`Nothing ran on ${engine}.`, exitBadInput);
    }
  }
  for (const series of all) {
    if (series.engine === "plumb" && new Set(series.rounds.map(({ hash }) => hash)).size > 1) {
      throw new Failure(`Plumb's hash on ${series.workload} differed between rounds.`, exitFailed);
    }
  }
}

try {
  main();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  process.exitCode = error.status;
}
