// js/dist is committed. These fail when it no longer stands for the sources beside it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as physics from "plumb-physics";
import { inlineModule } from "../../js/tools/inline.mjs";
import { goOn, playGame } from "./support/game.mjs";
import {
  built,
  bytesFrom,
  goOnNatively,
  inNewNode,
  root,
  temporaryFolder,
  textFrom,
} from "./support/programs.mjs";

await physics.initSim();
const RENEW = "the package's WebAssembly is out of date: run ./dev wasm";

for (const [name, kilobytes] of Object.entries({ plumb: 450, "plumb-runner": 650 })) {
  test(`${name}.wasm is at most ${kilobytes} KB gzipped, and inlining adds under 3%`, async (t) => {
    const file = new URL(`../../js/dist/${name}.wasm.js`, import.meta.url);
    const forms = [(await import(file.href)).default(), readFileSync(file)];
    const [alone, inside] = forms.map((bytes) => gzipSync(bytes, { level: 9 }).length);
    t.diagnostic(`${alone} bytes gzipped, and ${inside} inlined`);
    assert.ok(alone <= 1000 * kilobytes);
    assert.ok(inside < 1.03 * alone);
  });
}

test("any bytes come back from being inlined as ASCII", async () => {
  const bytes = Uint8Array.from({ length: 1000 }, (_, index) => (index < 256 ? index : index % 7));
  const source = inlineModule(bytes);
  assert.match(source, /^[\n -~]*$/);
  const module = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  assert.deepEqual(module.default(), bytes);
});

test("js/dist is what js/src compiles to", () => {
  /** @param {string} folder */
  const contents = (folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.includes("."))
      .sort()
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  const fresh = temporaryFolder();
  textFrom(process.execPath, ["js/tools/build.mjs", "--out", fresh]);
  const [expected, found] = [fresh, join(root, "js/dist")].map(contents);
  assert.equal(found.length, expected.length, "run ./dev js");
  for (const [index, [name, text]] of expected.entries()) {
    assert.ok(found[index][1] === text, `js/dist/${name} is out of date: run ./dev js`);
  }
});

// The golden scenes are C++, so the package cannot build or script them. It gets each one's first
// snapshot from a program that has just given the golden hash.
const sceneHashes = built("tests/determinism/plumb_scene_hashes");
for (const record of textFrom(sceneHashes, ["play", "auto", "1"]).split("\n")) {
  const [scene, halfway, golden, hash, ...ticks] = record.split(" ");
  test(`the WebAssembly keeps to the bits of the golden scene "${scene}"`, () => {
    assert.equal(hash, golden);
    const start = bytesFrom(sceneHashes, ["save", "auto", "1", scene, "0"]);
    for (const snapshot of [start, Buffer.from(halfway, "hex")]) {
      assert.deepEqual(physics.createPhysics().load(snapshot), { exact: true }, RENEW);
      const [ours, native] = [
        goOn(physics, snapshot, ticks.length),
        goOnNatively(snapshot, ticks.length),
      ];
      assert.equal(ours.hash, native.hash, RENEW);
      assert.ok(Buffer.from(ours.snapshot).equals(Buffer.from(native.snapshot)), RENEW);
    }
  });
}

test("every call gives what it gives with a WebAssembly built just now", () => {
  const seeds = [1, 2, 3];
  const fresh = inNewNode(`
    import { readFile } from "node:fs/promises";
    import * as physics from "plumb-physics/external";
    import { playGame } from "./tests/js/support/game.mjs";
    await physics.initSim({ wasm: readFile(${JSON.stringify(built("wasm/plumb.wasm"))}) });
    console.log(JSON.stringify([${seeds}].map((seed) => playGame(physics, seed).lines)));`);
  assert.deepEqual(
    seeds.map((seed) => playGame(physics, seed).lines),
    JSON.parse(fresh),
    RENEW,
  );
});
