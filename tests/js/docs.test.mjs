import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as physics from "plumb-physics";
import { blocksOf, promisedBy, root, textFrom, writeFiles } from "./support/programs.mjs";
import { lend, projectWith, typeCheck } from "./support/projects.mjs";
import { membersOf } from "./support/worlds.mjs";

test("the first level: a jump at tick 10, one entry at tick 22 to 24, and a hit at 2.60 m", () => {
  const lines = textFrom(process.execPath, ["examples/first-level.mjs"]).split("\n");
  assert.equal(lines.length, 3);
  assert.equal(lines[0], "The hero jumps at tick 10");
  assert.match(lines[1], /^The hero enters the gate at tick 2[234]$/);
  assert.match(lines[2], /^The ray hits the crate at 2\.(5[89]|6[012]) m$/);
});

const folder = projectWith();
mkdirSync(join(folder, "node_modules/@types"));
for (const name of ["three", "@types/three", "@types/node"]) lend(folder, name);
textFrom("npx", ["--offline", "plumb-wasm", "public/plumb.wasm"], folder);

for (const page of [
  "docs/javascript.md",
  "docs/migrating.md",
  "docs/session.md",
  "docs/multiplayer.md",
]) {
  test(`each example of ${page} type-checks, and prints what it says`, () => {
    const examples = blocksOf(page, "js").map((code, index) => [`example-${index}.js`, code]);
    assert.ok(examples.length > 0);
    for (const [name, code] of examples) {
      writeFiles(folder, { [name]: code });
      // The one that draws needs a browser, and bundlers.test.mjs gives it one.
      if (code.includes('"three"')) continue;
      assert.equal(textFrom(process.execPath, [name], folder), promisedBy(code), name);
    }
    const files = examples.map(([name]) => name);
    typeCheck(folder, files, { checkJs: true, skipLibCheck: true, types: ["node"] });
  });
}

test("the guide names every export and every member of a world", () => {
  const guide = readFileSync(join(root, "docs/javascript.md"), "utf8");
  const names = [...Object.keys(physics), ...membersOf(physics.createPhysics())];
  assert.deepEqual(
    names.filter((name) => !new RegExp(`\`${name}\\b`).test(guide)),
    [],
  );
});
