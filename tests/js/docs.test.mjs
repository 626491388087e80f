import assert from "node:assert/strict";
import { globSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import * as physics from "plumb-physics";
import { brokenLinks } from "./support/links.mjs";
import {
  blocksOf,
  promisedBy,
  root,
  temporaryFolder,
  textFrom,
  writeFiles,
} from "./support/programs.mjs";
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

/** The first two have tests of their own, and the last one's JavaScript is a fragment. */
const leftOut = ["docs/three.md", "docs/scripts.md", "docs/c-interface.md"];
const pages = globSync("docs/*.md", { cwd: root }).filter((page) => !leftOut.includes(page));

/** @type {string[]} */
const files = [];
for (const page of pages) {
  for (const [index, code] of blocksOf(page, "js").entries()) {
    const name = `${basename(page, ".md")}-${index + 1}.js`;
    writeFiles(folder, { [name]: code });
    files.push(name);
    // The one that draws needs a browser, and bundlers.test.mjs gives it one.
    if (code.includes('"three"')) continue;
    test(`example ${index + 1} of ${page} prints what it says`, () => {
      assert.notEqual(promisedBy(code), "");
      assert.equal(textFrom(process.execPath, [name], folder), promisedBy(code));
    });
  }
}

test("the manual's examples type-check", () => {
  assert.ok(files.length > 0);
  typeCheck(folder, files, { checkJs: true, skipLibCheck: true, types: ["node"] });
});

test("each topic with an example in C++ has one in JavaScript, unless it is native alone", () => {
  const nativeAlone = ["backends", "building", "jolt", "records", "soft-bodies"];
  const lacking = pages
    .filter((page) => blocksOf(page, "cpp").length > 0 && blocksOf(page, "js").length === 0)
    .filter((page) => !nativeAlone.includes(basename(page, ".md")));
  assert.deepEqual(lacking, []);
});

test("the manual's index lists every page", () => {
  const index = readFileSync(join(root, "docs/README.md"), "utf8");
  const all = globSync("**/*.md", { cwd: join(root, "docs") });
  assert.deepEqual(
    all.filter((page) => !index.includes(`](${page})`)),
    ["README.md"],
  );
});

test("every link and anchor of the repository's Markdown resolves", () => {
  const files = textFrom("git", ["ls-files", "--cached", "--others", "--exclude-standard", "*.md"]);
  assert.deepEqual(brokenLinks(root, files.split("\n")), []);
});

test("a missing file, a missing anchor and a link out of the folder are each found", () => {
  const outer = temporaryFolder();
  writeFiles(outer, {
    "out.md": "",
    "in/a.md":
      "# A `b::c`\n\n[1](#a-bc) [2](#b) `[3](code.md)` [4](../out.md)\n\n|x|\n|-|\n|![5](c.png)|",
  });
  assert.deepEqual(brokenLinks(join(outer, "in"), ["a.md"]), [
    "a.md: #b",
    "a.md: ../out.md",
    "a.md: c.png",
  ]);
});

test("the guide names every export and every member of a world", () => {
  const guide = readFileSync(join(root, "docs/javascript.md"), "utf8");
  const names = [...Object.keys(physics), ...membersOf(physics.createPhysics())];
  assert.deepEqual(
    names.filter((name) => !new RegExp(`\`${name}\\b`).test(guide)),
    [],
  );
});

test("the reference describes every export, member of a world and function of the module", () => {
  const module = new WebAssembly.Module(readFileSync(join(folder, "public/plumb.wasm")));
  const functions = WebAssembly.Module.exports(module).map(({ name }) => name);
  const members = membersOf(physics.createPhysics()).map((name) => `PhysicsWorld.${name}`);
  for (const [page, names] of Object.entries({
    "c.md": functions.filter((name) => name.startsWith("plumb_")),
    "typescript.md": [...Object.keys(physics), ...members],
  })) {
    const text = readFileSync(join(root, "docs/reference", page), "utf8");
    assert.ok(names.length > 0);
    assert.deepEqual(
      names.filter((name) => !text.includes(`### \`${name}\``)),
      [],
    );
  }
});
