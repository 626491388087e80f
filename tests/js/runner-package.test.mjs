// The runner's entries as a user gets them: from the tarball, through a bundler, in a browser.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as esbuild from "esbuild";
import { PhysicsRunner, sceneText } from "plumb-physics/scene";
import * as vite from "vite";
import { chromium, needs, pageOf, visit } from "./support/browsers.mjs";
import {
  blocksOf,
  built,
  inNewNode,
  promisedBy,
  root,
  textFrom,
  writeFiles,
} from "./support/programs.mjs";
import { lend, packTarball, projectWith, typeCheck } from "./support/projects.mjs";
import { playScenes } from "./support/scene-game.mjs";

const tarball = packTarball();
const withoutThree = projectWith(tarball);
const folder = projectWith(tarball);
mkdirSync(join(folder, "node_modules/@types"));
for (const name of ["three", "@types/three"]) lend(folder, name);
const IN_A_PAGE = { checkJs: true, skipLibCheck: true, lib: ["ES2022", "DOM"] };

test("the runner plays a game as it does with a WebAssembly built just now", async () => {
  const fresh = inNewNode(`
    import { readFile } from "node:fs/promises";
    import { initSim } from "plumb-physics";
    import { playScenes } from "./tests/js/support/scene-game.mjs";
    await initSim({ wasm: readFile(${JSON.stringify(built("wasm/plumb-runner.wasm"))}) });
    console.log(JSON.stringify(await playScenes()));`);
  const renew = "plumb-runner.wasm is out of date: run ./dev wasm";
  assert.deepEqual(await playScenes(), JSON.parse(fresh), renew);
});

test("sceneText decodes and refuses as the engine does", async () => {
  const text = '{ "entities": [{ "name": "é床🛒" }] } // a comment\r\n';
  const marked = () => Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    marked(),
    marked().swap16(),
  ]) {
    assert.equal(await sceneText(bytes), text);
  }
  assert.equal(await sceneText(new Uint8Array()), "");
  for (const bytes of [marked().subarray(2), marked().subarray(0, -1)]) {
    const { message } = await PhysicsRunner.load(bytes, { name: "a_b.json" }).catch((it) => it);
    assert.match(message, /^a_b.json: this is not text.*UTF-16/);
    await assert.rejects(sceneText(bytes, "a_b.json"), { name: "RangeError", message });
  }
});

test("plumb-physics/scene and the schema need no three.js, and its types only ES2022", () => {
  writeFiles(withoutThree, {
    "server.ts": `
      import { PhysicsRunner } from "plumb-physics/scene";
      const runner = await PhysicsRunner.load('{"entities": []}');
      runner.set(runner.root, { rigidBody: { layer: "Debris" }, collider: { shapes: [{ sphere: 1 }] } });
      // @ts-expect-error: there is no such layer.
      export const wrong = () => runner.set(runner.root, { rigidBody: { layer: "Rubble" } });
      runner.start();
      runner.step();
      export const fell: boolean = runner.root.position.y < 0;`,
    "print.js": `
      import schema from "plumb-physics/scene.schema.json" with { type: "json" };
      import { fell } from "./server.ts";
      console.log(fell, Object.keys(schema.properties).includes("entities"));`,
  });
  typeCheck(withoutThree, ["server.ts"], { lib: ["ES2022"] });
  assert.equal(textFrom(process.execPath, ["print.js"], withoutThree), "true true");
});

test("a bundle holds only the WebAssembly of its entry, and none without physics", async () => {
  /** @param {string} entry @param {string[]} conditions */
  async function filesOf(entry, ...conditions) {
    const { metafile } = await esbuild.build({
      stdin: { contents: `export * from "${entry}";`, resolveDir: folder },
      ...{ bundle: true, write: false, metafile: true, external: ["three"], conditions },
      format: "esm",
    });
    return Object.keys(metafile.inputs).map((path) => path.replace(/.*\/dist\//, ""));
  }
  /** @param {string[]} files */
  const modules = (files) => files.filter((name) => name.endsWith(".wasm.js"));
  const plain = await filesOf("plumb-physics");
  assert.deepEqual(modules(plain), ["plumb.wasm.js"]);
  assert.ok(!plain.some((name) => /^(scene|three)\//.test(name)));
  for (const entry of ["plumb-physics/scene", "plumb-physics/three"]) {
    assert.deepEqual(modules(await filesOf(entry)), ["plumb-runner.wasm.js"]);
    assert.deepEqual(modules(await filesOf(entry, "plumb-no-physics")), []);
  }
});

test("each example of docs/three.md type-checks, and prints what it says", () => {
  const files = blocksOf("docs/three.md", "js").map((code, index) => {
    const name = `example-${index}.js`;
    writeFiles(folder, { [name]: code });
    assert.equal(textFrom(process.execPath, [name], folder), promisedBy(code), name);
    return name;
  });
  assert.ok(files.length > 0);
  typeCheck(folder, files, IN_A_PAGE);
});

/** Goes at the end of the example, and runs after each of its frames. */
const watchExample = `
  dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
  const draw = renderer.render.bind(renderer);
  renderer.render = (...view) => {
    draw(...view);
    if (runner.tick < 70) return;
    renderer.setAnimationLoop(null);
    const { width, height } = renderer.domElement;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(renderer.domElement, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const hues = new Set();
    for (let at = 0; at < data.length; at += 4) {
      hues.add([0, 1, 2].map((part) => (data[at + part] > 200 ? 1 : data[at + part] < 90 ? 0 : "?")).join(""));
    }
    const crateX = runner.instance(crates, 1).position.x;
    report({ picture: renderer.domElement.toDataURL(), hues: [...hues], crateX });
  };`;

test(
  "the example is drawn with its overlay, and the hero pushes a crate",
  needs(chromium),
  async () => {
    const example = readFileSync(join(root, "examples/three/main.js"), "utf8");
    writeFiles(folder, { "index.html": pageOf("/main.js"), "main.js": example });
    typeCheck(folder, ["main.js"], IN_A_PAGE);
    writeFiles(folder, { "main.js": example + watchExample });
    await vite.build({ root: folder, logLevel: "error" });
    assert.ok(
      readdirSync(join(folder, "dist/assets")).some((name) => name.startsWith("plumb-runner")),
    );
    const { result } = await visit(chromium, join(folder, "dist"));
    writeFiles(root, {
      "build/three-runner.png": Buffer.from(result.picture.split(",")[1], "base64"),
    });
    for (const hue of ["110", "011", "010"])
      assert.ok(result.hues.includes(hue), `no line is ${hue}`);
    assert.ok(result.crateX > 1.2, `the crate is at x = ${result.crateX}`);
  },
);
