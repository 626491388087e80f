// Loading happens once in a process, so each of these has one of its own.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inNewNode, root, temporaryFolder, textFrom, writeFiles } from "./support/programs.mjs";

/** @param {string} body */
const check = (body, entry = "plumb-physics") =>
  inNewNode(`
    import assert from "node:assert/strict";
    import * as physics from "${entry}";
    import decode from "./js/dist/plumb.wasm.js";
    ${body}`);

test("importing the package does not even read the WebAssembly, and some of it needs none", () => {
  const folder = temporaryFolder();
  cpSync(join(root, "js/dist"), folder, { recursive: true });
  rmSync(join(folder, "plumb.wasm.js"));
  writeFiles(folder, {
    "package.json": '{ "type": "module" }',
    "main.js": `
      delete globalThis.WebAssembly;
      const { FixedStepper, layerMask, resolveCharacter } = await import("./index.js");
      const { radius } = resolveCharacter({ position: [0, 0, 0] });
      console.log(JSON.stringify([new FixedStepper(30).advance(100).ticks, layerMask("Prop"), radius]));`,
  });
  assert.equal(textFrom(process.execPath, ["main.js"], folder), "[3,32,0.4]");
});

test("what needs the WebAssembly says so until it is loaded", () => {
  check(`
    const loading = physics.initSim();
    for (const name of ["createPhysics", "restorePhysics", "sin", "rotationAbout", "isSnapshot"]) {
      assert.throws(() => physics[name](), { message: new RegExp(name + ".*await initSim") });
    }
    await loading;
    physics.createPhysics();`);
});

test("it loads once, however often it is asked, and with nothing that only some hosts have", () => {
  check(`
    let instances = 0;
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (...all) => (++instances, instantiate(...all));
    for (const name of ["fetch", "atob", "Buffer", "performance"]) delete globalThis[name];
    await Promise.all([physics.initSim(), physics.initSim()]);
    const world = physics.createPhysics();
    await physics.initSim();
    assert.equal(world.step().tick, 1);
    assert.throws(() => world.position(7), /no body 7/);
    assert.equal(instances, 1);`);
});

test("a separate .wasm is taken as bytes, a module, a response or a URL", () => {
  const dataUrl = '"data:application/wasm;base64," + Buffer.from(decode()).toString("base64")';
  const sources = ["decode().buffer", "new WebAssembly.Module(decode())"];
  for (const wasm of [
    ...sources,
    "Promise.resolve(new Response(decode()))",
    `new URL(${dataUrl})`,
  ]) {
    check(
      `await physics.initSim({ wasm: ${wasm} }); assert.equal(physics.createPhysics().tick, 0);`,
      "plumb-physics/external",
    );
  }
});

test("a load that fails says why, and may be tried again", () => {
  check(`
    const empty = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
    await assert.rejects(physics.initSim({ wasm: 7 }), { name: "RangeError", message: /^wasm / });
    await assert.rejects(physics.initSim({ wasm: new Response("<html>") }), /not plumb.wasm/);
    await assert.rejects(physics.initSim({ wasm: new Response("", { status: 404 }) }), /404/);
    await assert.rejects(physics.initSim({ wasm: "./a.wasm" }), /could not fetch ..a.wasm.*bytes/);
    await assert.rejects(physics.initSim({ wasm: empty }), /not the plumb.wasm of this release/);
    await physics.initSim();
    physics.createPhysics();`);
});

/** Each must leave both kinds of world ready. */
const WAYS_TO_LOAD = {
  "initSim alone": "await plain.initSim();",
  "initRunner alone": "await scene.initRunner();",
  "a scene file alone": "await scene.PhysicsRunner.load({ entities: [] });",
  "initSim, then initRunner": "await plain.initSim(); await scene.initRunner();",
  "initRunner, then initSim": "await scene.initRunner(); await plain.initSim();",
  "both at once": "await Promise.all([plain.initSim(), scene.initRunner(), plain.initSim()]);",
  "a separate runner": "await external.initSim({ wasm: whole() }); await scene.initRunner();",
  "a separate core": "await external.initSim({ wasm: core() });",
};

const COUNTING = `
  import assert from "node:assert/strict";
  import core from "./js/dist/plumb.wasm.js";
  import whole from "./js/dist/plumb-runner.wasm.js";
  import * as external from "plumb-physics/external";
  let instances = 0;
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (...all) => (++instances, instantiate(...all));`;

/** A plain world is stepped from inside the runner's hook, so that their calls nest. */
const PLAY_BOTH = `
  const ball = { shape: { sphere: 1 }, position: [0, 0, 0] };
  const world = external.createPhysics({ tickRate: 60 });
  const body = world.addBody(ball);
  const runner = new scene.PhysicsRunner(undefined, { onError: assert.ifError });
  runner.set(runner.root, { rigidBody: {}, collider: { shapes: [ball.shape] } });
  runner.addScript(runner.root, { onFixedUpdate: () => world.step() });
  runner.start();
  for (let tick = 0; tick < 60; ++tick) runner.step();
  for (const y of [world.position(body)[1], runner.root.position.y]) assert.ok(y < -4);`;

for (const [name, load] of Object.entries(WAYS_TO_LOAD)) {
  test(`the runner and createPhysics share one module: ${name}`, () => {
    const imports = ['plain from "plumb-physics"', 'scene from "plumb-physics/scene"'];
    for (const order of [imports, [...imports].reverse()]) {
      inNewNode(`${COUNTING}
        ${order.map((each) => `import * as ${each};`).join("")}
        ${load}
        ${PLAY_BOTH}
        assert.equal(instances, 1);`);
    }
  });
}

test("so they do if a module awaits initSim before the next one imports the runner", () => {
  const entry = pathToFileURL(join(root, "js/dist/index.js"));
  const first = `import { initSim } from "${entry}";
    const { instantiate } = WebAssembly;
    export let count = 0;
    WebAssembly.instantiate = (...all) => (++count, instantiate(...all));
    await initSim();`;
  inNewNode(`${COUNTING}
    import { count } from "data:text/javascript,${encodeURIComponent(first)}";
    import * as scene from "plumb-physics/scene";
    ${PLAY_BOTH}
    assert.equal(count, 1);`);
});

test("a runner imported late finds its module loaded, or brings it and spares older worlds", () => {
  for (const [wasm, count] of Object.entries({ whole: 1, core: 2 })) {
    inNewNode(`${COUNTING}
      await external.initSim({ wasm: ${wasm}() });
      const older = external.createPhysics();
      const saved = older.save();
      const scene = await import("plumb-physics/scene");
      await scene.initRunner();
      ${PLAY_BOTH}
      assert.equal(older.step().tick, 1);
      older.restore(saved);
      assert.equal(older.tick, 0);
      assert.throws(() => world.restore(saved), /another world/);
      world.restore(world.save(saved));
      assert.equal(instances, ${count});`);
  }
});

test("it runs in a worker thread", () => {
  check(`
    const { Worker } = await import("node:worker_threads");
    const { once } = await import("node:events");
    const source = "import('plumb-physics').then(async (physics) => { await physics.initSim();" +
      "(await import('node:worker_threads')).parentPort.postMessage(physics.createPhysics().dt); })";
    assert.deepEqual(await once(new Worker(source, { eval: true }), "message"), [1 / 30]);`);
});

test("plumb-wasm refuses what it cannot write, in one line", () => {
  const program = join(root, "js/bin/plumb-wasm.mjs");
  for (const [words, message] of Object.entries({ "": /^usage/, [root]: /^plumb-wasm: .*\n$/ })) {
    const { status, stderr } = spawnSync(process.execPath, [program, words].filter(Boolean));
    assert.equal(status, 2);
    assert.match(stderr.toString(), message);
  }
});
