// `./dev export`: a scene file as a game.

import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { getSystemErrorMessage, parseArgs } from "node:util";
import { WORKER } from "../src/export/app.ts";
import { EXPORT_FORMATS, exportGame } from "../src/export/index.ts";
import { MARK } from "../src/export/page.ts";
import { checkScene } from "../src/scene/check.ts";
import { buildPlayerFiles } from "./player-files.ts";

const USAGE = `usage: ./dev export SCENE.json OUT [--format html|folder|app] [--title TEXT]

  html    OUT/game.html, or OUT itself if that ends in .html; the default
  folder  a page and its script, in the folder OUT
  app     the same, as an installable web app that runs offline`;

/** Runs a call on a path, so that a failure names both what was tried and why it failed. */
function attempt<Result>(path: string, what: string, call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    const { errno, message } = cause as NodeJS.ErrnoException;
    throw new Error(`${path}: ${what}: ${errno ? getSystemErrorMessage(errno) : message}`);
  }
}

function isSomeoneElses(path: string): boolean {
  if (!existsSync(path)) return false;
  return !(statSync(path).isFile() && readFileSync(path).subarray(0, 512).includes(MARK));
}

/** No file is replaced until all have been written whole. */
function writeAll(files: readonly (readonly [path: string, bytes: Uint8Array])[]): void {
  const [taken] = files.find(([path]) => isSomeoneElses(path)) ?? [];
  if (taken)
    throw new Error(`${taken} exists, and no export wrote it. Move it, or name another OUT.`);
  const draftOf = (path: string) => `${path}.${process.pid}.part`;
  try {
    for (const [path, bytes] of files) {
      attempt(path, "cannot write it", () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(draftOf(path), bytes);
      });
    }
    for (const [path] of files) renameSync(draftOf(path), path);
  } finally {
    for (const [path] of files) if (existsSync(draftOf(path))) rmSync(draftOf(path));
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      format: { type: "string", default: "html" },
      title: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  const [file, out] = positionals;
  if (!file || !out || positionals.length > 2) {
    throw new Error(`it takes a scene file and a place for the game.\n${USAGE}`);
  }
  const format = EXPORT_FORMATS.find((each) => each === values.format);
  if (!format) {
    throw new Error(
      `--format must be html, folder or app, but is ${JSON.stringify(values.format)}`,
    );
  }
  const bytes = attempt(file, "cannot read it", () => readFileSync(file));
  const scene = await checkScene(bytes, file);
  const title = values.title ?? basename(file, extname(file));
  const isOneFile = format === "html" && /\.html?$/i.test(out);
  const game = exportGame(scene, format, await buildPlayerFiles(), title);
  // A folder's worker is there only to retire an app's.
  if (format === "folder" && isSomeoneElses(join(out, WORKER))) game.delete(WORKER);
  const files = [...game].map(
    ([name, content]) => [isOneFile ? out : join(out, name), content] as const,
  );
  writeAll(files);
  for (const [path, { length }] of files) console.log(`${path}  ${Math.ceil(length / 1000)} kB`);
}

await main().catch((failure: Error) => {
  console.error(`dev export: ${failure.message}`);
  process.exitCode = 2;
});
