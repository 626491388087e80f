import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkScene } from "../../playground/src/scene/index.ts";
import { built, root, temporaryFolder, writeFiles } from "../js/support/programs.mjs";

/** @param {string} cwd @param {string[]} words */
const exportIn = (cwd, ...words) =>
  spawnSync(join(root, "dev"), ["export", ...words], { cwd, encoding: "utf8" });

/** @param {string} cwd @param {string} file */
function wordsOfPlumbRun(cwd, file) {
  const { status, stderr } = spawnSync(built("plumb"), ["run", file], { cwd, encoding: "utf8" });
  assert.equal(status, 2);
  return stderr.replace(/^plumb: /, "").trim();
}

test("paths are the caller's, and only what an export wrote is ever replaced", () => {
  const folder = temporaryFolder();
  const scene = readFileSync(join(root, "scenes/joints.json"), "utf8");
  const name = "my $(scene) <b>.json";
  writeFiles(folder, {
    [name]: Buffer.from(`\ufeff${scene}`, "utf16le"),
    "out/notes.txt": "mine",
    "site/player.js": "mine",
    "blog/service-worker.js": "mine",
  });
  const run = (/** @type {string[]} */ ...words) => exportIn(folder, name, ...words);
  const read = (/** @type {string} */ file) => readFileSync(join(folder, file), "utf8");
  assert.equal(run("out", "--format", "app").status, 0);
  assert.match(read("out/index.html"), /<title>my \$\(scene\) &#60;b&#62;<\/title>/);
  const worker = read("out/service-worker.js");
  assert.equal(run("out", "--format", "app", "--title", "Second").status, 0);
  assert.equal(JSON.parse(read("out/manifest.webmanifest")).name, "Second");
  assert.notEqual(read("out/service-worker.js"), worker);
  assert.equal(read("out/notes.txt"), "mine");
  assert.equal(run("deep/down/mine.html").status, 0);
  assert.deepEqual(readdirSync(join(folder, "deep/down")), ["mine.html"]);

  assert.equal(run("out", "--format", "folder").status, 0);
  assert.doesNotMatch(read("out/service-worker.js"), /"fetch"/, "the app's worker is retired");
  assert.equal(run("blog", "--format", "folder").status, 0);
  assert.equal(read("blog/service-worker.js"), "mine");

  const refused = run("site", "--format", "folder");
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /site\/player\.js exists, and no export wrote it/);
  assert.deepEqual(
    [readdirSync(join(folder, "site")), read("site/player.js")],
    [["player.js"], "mine"],
  );
  assert.match(run("out/notes.txt").stderr, /notes\.txt\/game\.html: cannot write it/);
  assert.equal(read("out/notes.txt"), "mine");
});

test("a bad scene or option is refused with status 2, and nothing is written", () => {
  const folder = temporaryFolder();
  writeFiles(folder, { "bad.json": '{ "entities": [{ "name": "cart", "rigidbody": {} }] }' });
  /** @type {[string[], string][]} */
  const cases = [
    [["bad.json", "out"], wordsOfPlumbRun(folder, "bad.json")],
    [["none.json", "out"], "none.json: cannot read it: no such file or directory"],
    [["bad.json", "out", "--format", "zip"], '--format must be html, folder or app, but is "zip"'],
    [["bad.json"], "usage: ./dev export"],
  ];
  for (const [words, message] of cases) {
    const { status, stderr } = exportIn(folder, ...words);
    assert.equal(status, 2);
    assert.ok(stderr.includes(message), stderr);
  }
  assert.equal(existsSync(join(folder, "out")), false);
});

test("each kind of bad scene is refused in the words of plumb run", async () => {
  const folder = temporaryFolder();
  const ball = '"collider": { "shapes": [{ "sphere": 1 }] }';
  for (const text of [
    "",
    '{ "entities": [',
    `{ "entities": [{ "name": "egg", "scale": [1, 2, 1], ${ball} }] }`,
    '{ "entities": [{ "name": "ghost", "rigidBody": {} }] }',
    `{ "entities": [{ "name": "a", ${ball} }], "joints": [{ "kind": "ball", "a": "a", "b": "b" }] }`,
    `{ "entities": [], "prefabs": { "egg": { "scale": [1, 2, 1], ${ball} } } }`,
    '{ "entities": [{ "name": "flag", "softBody": { "cloth": {} } }] }',
  ]) {
    writeFiles(folder, { "bad.json": text });
    const message = wordsOfPlumbRun(folder, "bad.json").replace(
      ". Run it with --backend jolt.",
      "",
    );
    await assert.rejects(checkScene(text, "bad.json"), { message });
  }
});
