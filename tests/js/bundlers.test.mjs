// Each bundler, with no setting for the package, makes a page and a worker that really run.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { chromium, needs, pageOf, visit } from "./support/browsers.mjs";
import { blocksOf, root, textFrom, writeFiles } from "./support/programs.mjs";
import { lend, packTarball, projectWith } from "./support/projects.mjs";

const tarball = packTarball();

/** @param {string} entry @param {string} options */
const fall = (entry = "plumb-physics", options = "") => `
  import { createPhysics, initSim } from "${entry}";
  export async function fall() {
    await initSim(${options});
    const world = createPhysics();
    world.addStaticBox([9, 1, 9], [0, -1, 0]);
    world.addBody({ shape: { box: [1, 1, 1] }, position: [0, 3, 0], angularVelocity: [1, 2, 3] });
    for (let tick = 0; tick < 30; ++tick) world.step();
    return world.stateHash();
  }`;

function project() {
  const folder = projectWith(tarball);
  writeFiles(folder, {
    "fall.js": fall(),
    "print.js":
      'import { fall } from "./fall.js"; fall().then((hash) => console.log(String(hash)));',
    "worker.js": 'import { fall } from "./fall.js"; fall().then((hash) => postMessage(hash));',
    "main.js": `
      import { fall } from "./fall.js";
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onerror = fail;
      worker.onmessage = async ({ data }) => report([await fall(), data]);`,
    "index.html": pageOf("/main.js"),
  });
  return folder;
}

const expected = Number(textFrom(process.execPath, ["print.js"], project()));

/** @type {Record<string, (folder: string, dist: string) => Promise<unknown>>} */
const bundlers = {
  Vite: (root) => vite.build({ root, logLevel: "error" }),
  async webpack(context, path) {
    const compiler = webpack({ mode: "production", context, entry: "./main.js", output: { path } });
    const stats = await promisify(compiler.run.bind(compiler))();
    assert.ok(stats && !stats.hasErrors(), `${stats}`);
    writeFiles(path, { "index.html": pageOf("main.js", "text/javascript") });
  },
  async esbuild(absWorkingDir, outdir) {
    const entryPoints = ["main.js", "worker.js"];
    await esbuild.build({ absWorkingDir, entryPoints, outdir, bundle: true, format: "esm" });
    writeFiles(outdir, { "index.html": pageOf("main.js") });
  },
};

for (const [name, bundle] of Object.entries(bundlers)) {
  test(`the output of ${name} runs in a page and in a worker`, needs(chromium), async () => {
    const folder = project();
    await bundle(folder, join(folder, "dist"));
    const { result } = await visit(chromium, join(folder, "dist"));
    assert.deepEqual(result, [expected, expected]);
  });
}

test(
  "Vite's development server serves a page and a worker that run",
  needs(chromium),
  async (t) => {
    const server = await vite.createServer({
      root: project(),
      logLevel: "error",
      server: { middlewareMode: true, ws: false },
    });
    t.after(() => server.close());
    const { result } = await visit(chromium, (request, response) => {
      // Vite's own client would only look for the socket that reloads the page.
      if (request.url !== "/@vite/client") return server.middlewares(request, response);
      response.writeHead(200, { "content-type": "text/javascript" }).end();
    });
    assert.deepEqual(result, [expected, expected]);
  },
);

test("esbuild makes one minified CommonJS file that runs in Node", async () => {
  const folder = project();
  const outfile = join(folder, "server.cjs");
  const entryPoints = [join(folder, "print.js")];
  await esbuild.build({ entryPoints, outfile, bundle: true, minify: true, platform: "node" });
  assert.equal(Number(textFrom(process.execPath, [outfile])), expected);
});

test("with a separate .wasm, the inlined one is left out", needs(chromium), async () => {
  const folder = project();
  const dist = join(folder, "dist");
  writeFiles(folder, { "fall.js": fall("plumb-physics/external", '{ wasm: "/plumb.wasm" }') });
  textFrom("npx", ["--offline", "plumb-wasm", "public/plumb.wasm"], folder);
  await bundlers.Vite(folder, dist);
  for (const name of readdirSync(join(dist, "assets"))) {
    assert.ok(statSync(join(dist, "assets", name)).size < 100_000, name);
  }
  const { result, requests } = await visit(chromium, dist);
  assert.deepEqual(result, [expected, expected]);
  assert.ok(requests.includes("/plumb.wasm"));
});

/** A page with a runner and a plain world. @param {string} entry @param {string} load */
function projectWithRunner(entry, load) {
  const folder = projectWith(tarball);
  writeFiles(folder, {
    "index.html": pageOf("/main.js"),
    "worker.js": "",
    "main.js": `
      import { createPhysics, initSim } from "${entry}";
      import { initRunner, PhysicsRunner } from "plumb-physics/scene";
      let instances = 0;
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = (...all) => (++instances, instantiate(...all));
      ${load}.then(async () => {
        const { tick } = createPhysics().step();
        const runner = await PhysicsRunner.load({ entities: [] });
        runner.start();
        runner.step();
        report([tick, runner.stepCount, instances]);
      }, fail);`,
  });
  return folder;
}

/** How many WebAssembly modules are inlined in these files. @param {string} dist @param {string[]} names */
function modulesIn(dist, names = readdirSync(dist, { recursive: true, encoding: "utf8" })) {
  const scripts = names.filter((name) => name.endsWith(".js"));
  const words = scripts.flatMap((name) => readFileSync(join(dist, name), "utf8").split(/["` ]/));
  return words.filter((word) => word.length > 300_000).length;
}

for (const [name, bundle] of Object.entries(bundlers)) {
  test(`${name} bundles one module for a runner and createPhysics`, needs(chromium), async () => {
    const folder = projectWithRunner("plumb-physics", "initRunner()");
    const dist = join(folder, "dist");
    await bundle(folder, dist);
    assert.equal(modulesIn(dist), 1);
    assert.deepEqual((await visit(chromium, dist)).result, [1, 1, 1]);
  });
}

test("with a runner, initSim downloads one module, inlined or not", needs(chromium), async () => {
  for (const [entry, options, inlined] of /** @type {const} */ ([
    ["plumb-physics", "", 1],
    ["plumb-physics/external", '{ wasm: "/whole.wasm" }', 0],
  ])) {
    const folder = projectWithRunner(entry, `initSim(${options})`);
    const dist = join(folder, "dist");
    textFrom("npx", ["--offline", "plumb-wasm", "--runner", "public/whole.wasm"], folder);
    await bundlers.Vite(folder, dist);
    const { result, requests } = await visit(chromium, dist);
    assert.deepEqual(result, [1, 1, 1]);
    assert.equal(modulesIn(dist, requests), inlined);
  }
});

/** Goes at the end of the guide's module, and runs after each of its frames. */
const watchScene = `
  dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
  const draw = renderer.render.bind(renderer);
  let firstPicture;
  let drawnBetweenTicks = false;
  renderer.render = (...view) => {
    draw(...view);
    const [x] = world.position(hero);
    const drawn = actors.get(hero).mesh.position.x;
    drawnBetweenTicks ||= drawn > actors.get(hero).before.position.x && drawn < x;
    firstPicture ??= renderer.domElement.toDataURL();
    if (world.tick < 40) return;
    renderer.setAnimationLoop(null);
    const thumbnail = new OffscreenCanvas(64, 64).getContext("2d");
    thumbnail.drawImage(renderer.domElement, 0, 0, 64, 64);
    const colors = new Set(new Uint32Array(thumbnail.getImageData(0, 0, 64, 64).data.buffer)).size;
    const picture = renderer.domElement.toDataURL();
    report({ firstPicture, picture, colors, heroX: x, drawnBetweenTicks });
  };`;

test("the guide's three.js scene is drawn, and moves", needs(chromium), async () => {
  const folder = projectWith(tarball);
  lend(folder, "three");
  const [scene] = blocksOf("docs/javascript.md", "js").filter((code) => code.includes('"three"'));
  writeFiles(folder, {
    "index.html": pageOf("/main.js"),
    "main.js": scene + watchScene,
  });
  await bundlers.Vite(folder, join(folder, "dist"));
  const { result } = await visit(chromium, join(folder, "dist"));
  writeFiles(root, {
    "build/three-scene.png": Buffer.from(result.picture.split(",")[1], "base64"),
  });
  assert.ok(result.colors > 10, `only ${result.colors} colours`);
  assert.notEqual(result.picture, result.firstPicture);
  assert.ok(result.heroX > 1, `the D key took the hero to x = ${result.heroX}`);
  assert.ok(result.drawnBetweenTicks);
});
