// Folders and programs outside the test's own process.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "plumb js "));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** Empty, outside the checkout, and removed when the process ends. */
export function temporaryFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

/** @param {string} folder @param {Record<string, string | Uint8Array>} files */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** Each program on the PATH that has one of these names. @param {string[]} names */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).filter(existsSync);
}

/** It must succeed. @param {string} program @param {string[]} words */
export function bytesFrom(program, words, cwd = root) {
  const { status, stdout, stderr, error } = spawnSync(program, words, { cwd, maxBuffer: 1 << 28 });
  assert.ifError(error);
  assert.equal(status, 0, `${program} ${words.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** @param {string} program @param {string[]} words */
export function textFrom(program, words, cwd = root) {
  return bytesFrom(program, words, cwd).toString().trim();
}

/** Runs a module's source in a new Node. @param {string} source @param {string[]} flags */
export function inNewNode(source, ...flags) {
  return textFrom(process.execPath, [...flags, "--input-type=module", "--eval", source]);
}

/** A file that `./dev test js` builds first. @param {string} path */
export function built(path) {
  const file = join(root, "build", path);
  assert.ok(existsSync(file), `build/${path} is missing: run ./dev test js`);
  return file;
}

/**
 * As `goOn` of game.mjs, in the native program.
 * @param {ArrayLike<number>} snapshot
 * @param {number} ticks
 */
export function goOnNatively(snapshot, ticks) {
  const file = join(temporaryFolder(), "world.plumb");
  writeFileSync(file, Uint8Array.from(snapshot));
  const words = ["run", file, "--ticks", `${ticks}`, "--save", file, "--json"];
  const { stateHash } = JSON.parse(textFrom(built("plumb"), words));
  return { hash: stateHash, snapshot: [...readFileSync(file)] };
}

/**
 * The blocks of a Markdown file that are in this language.
 * @param {string} page
 * @param {string} language
 */
export function blocksOf(page, language) {
  const blocks = readFileSync(join(root, page), "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return [...blocks].filter(([, tag]) => tag === language).map(([, , code]) => code);
}

/**
 * What an example says that it prints, in comments that start with an arrow.
 * @param {string} code
 */
export function promisedBy(code) {
  return [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line).join("\n");
}
