// The matrix must notice each way in which a cell can be wrong. Its cells here are scripts.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const sound = {
  play: "echo pile c0de 600D 600D 1 2 3 4",
  resume: "read -r name bytes rest; echo $name $bytes 600D 0 3 4",
  lanes: "true",
};

/** @param {Partial<typeof sound>} changes How the last of three builds differs from the others. */
function runMatrix(changes) {
  const root = mkdtempSync(join(tmpdir(), "plumb matrix "));
  const folders = [sound, sound, { ...sound, ...changes }].map(({ play, resume, lanes }, index) => {
    const folder = join(root, `${index}`);
    const build = {
      name: `build${index}`,
      instructionSets: ["scalar"],
      threads: [1],
      sceneHashes: ["sh", "-c", `case $0 in play) ${play};; resume) ${resume};; esac`],
      laneCheck: ["sh", "-c", lanes],
    };
    mkdirSync(folder);
    writeFileSync(join(folder, "matrix.json"), JSON.stringify(build));
    return folder;
  });
  const words = [join(import.meta.dirname, "matrix.mjs"), "--output", root, ...folders];
  const result = spawnSync(process.execPath, words, { encoding: "utf8" });
  rmSync(root, { recursive: true });
  return result;
}

test("cells that agree pass", () => {
  const { status, stdout } = runMatrix({});
  assert.equal(status, 0);
  assert.match(stdout, /^3 cells gave the golden hashes/m);
});

test("a cell that cannot run is skipped and not counted", () => {
  const { status, stdout } = runMatrix({ play: "echo not on this CPU >&2; exit 77" });
  assert.equal(status, 0);
  assert.match(stdout, /build2 +ok +scalar +skipped\nskipped: not on this CPU\n2 cells/);
});

/** @type {[string, Partial<typeof sound>, RegExp][]} */
const faults = [
  ["a wrong hash", { play: "echo pile c0de 600D BAD 1 2 7 8" }, /differs .* after 3 ticks/],
  ["other snapshot bytes", { play: "echo pile beef 600D 600D 1 2 3 4" }, /other snapshot bytes/],
  ["a load that goes on wrongly", { resume: "echo pile c0de 600D 0 3 5" }, /goes on differently/],
  ["a load that does nothing", { resume: "true" }, /goes on differently/],
  ["a crash", { play: "exit 3" }, /ended by 3/],
  ["silence", { play: "true" }, /played no scene/],
  ["a wrong lane", { lanes: "echo min differs; false" }, /lanes: min differs/],
];
for (const [name, changes, complaint] of faults) {
  test(`${name} fails the matrix`, () => {
    const { status, stdout } = runMatrix(changes);
    assert.equal(status, 1);
    assert.match(stdout, complaint);
  });
}
