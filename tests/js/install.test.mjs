// Installs as a user does, and runs the README's example there.

import assert from "node:assert/strict";
import { cpSync, existsSync, globSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { brokenLinks } from "./support/links.mjs";
import {
  blocksOf,
  onPath,
  promisedBy,
  root,
  temporaryFolder,
  textFrom,
  writeFiles,
} from "./support/programs.mjs";
import { packTarball, projectWith, typeCheck } from "./support/projects.mjs";

/** A repository of what the checkout would commit now. */
function gitUrl() {
  const folder = temporaryFolder();
  const files = textFrom("git", ["ls-files", "--cached", "--others", "--exclude-standard"]);
  for (const file of files.split("\n").filter((file) => existsSync(join(root, file)))) {
    cpSync(join(root, file), join(folder, file));
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"];
  textFrom("git", ["init", "--quiet"], folder);
  textFrom("git", ["add", "--all"], folder);
  textFrom("git", [...author, "commit", "--quiet", "--no-gpg-sign", "--message", "All"], folder);
  return `git+${pathToFileURL(folder)}`;
}

/** The pinned Node, and the system's if it is another that the package supports. */
const nodes = new Map(
  [...onPath("node"), process.execPath].map((node) => [textFrom(node, ["--version"]), node]),
);

for (const [name, source] of Object.entries({ "the tarball": packTarball, "a git URL": gitUrl })) {
  test(`installed from ${name}, the manual's links work and the README's example runs`, (t) => {
    const folder = projectWith(source());
    const packages = readdirSync(join(folder, "node_modules")).filter((name) => name[0] !== ".");
    assert.deepEqual(packages, ["plumb-physics"]);
    const installed = join(folder, "node_modules/plumb-physics");
    assert.deepEqual(readdirSync(installed).sort(), [
      "CHANGELOG.md",
      "CONTRIBUTING.md",
      "LICENSE",
      "README.md",
      "bench",
      "docs",
      "js",
      "package.json",
      "schema",
    ]);
    assert.deepEqual(readdirSync(join(installed, "bench")), ["README.md"]);
    assert.deepEqual(brokenLinks(installed, globSync("**/*.md", { cwd: installed })), []);

    const [example] = blocksOf("README.md", "js");
    assert.notEqual(promisedBy(example), "");
    writeFiles(folder, { "example.js": example, "example.ts": example });
    for (const [version, node] of nodes) {
      if (Number.parseInt(version.slice(1), 10) < 20) continue;
      t.diagnostic(`Node ${version}`);
      assert.equal(textFrom(node, ["example.js"], folder), promisedBy(example));
    }
    typeCheck(folder, ["example.ts"], { lib: ["ES2022", "DOM"] });
  });
}

test("the declarations need nothing but ES2022, and fit typed programs", () => {
  const folder = projectWith();
  cpSync(join(root, "tests/js/support/typed-game.ts"), join(folder, "game.ts"));
  typeCheck(folder, ["game.ts"], { lib: ["ES2022"] });
  typeCheck(folder, ["game.ts"], { lib: ["ES2022"], module: "preserve" });
});
