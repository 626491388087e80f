// Lazy and late loading, each in a new process, and scene files.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PhysicsRunner, parseScene, SceneObject } from "plumb-physics/scene";
import { PhysicsRunner as ThreeRunner } from "plumb-physics/three";
import {
  built,
  inNewNode,
  root,
  temporaryFolder,
  textFrom,
  writeFiles,
} from "./support/programs.mjs";

/** What `body` leaves in `seen`, with the warnings and a count of WebAssembly modules compiled. */
function observe(/** @type {string} */ body, /** @type {string[]} */ ...flags) {
  const source = `
    import { PhysicsRunner, SceneObject } from "plumb-physics/scene";
    const seen = { warnings: [], compiled: 0 };
    console.warn = (message) => seen.warnings.push(message);
    const { compile } = WebAssembly;
    WebAssembly.compile = (bytes) => (++seen.compiled, compile(bytes));
    const [root, parent, hero, crate] = ["", "", "hero", "crate"].map((name) => new SceneObject(name));
    root.add(parent.add(hero));
    parent.quaternion.set(0, 1, 0, 1);
    parent.scale.set(2, 2, 2);
    const runner = new PhysicsRunner(root);
    runner.set(crate, { rigidBody: {}, collider: { shapes: [{ sphere: 1 }] } });
    seen.ticks = seen.updates = 0;
    runner.addScript(hero, {
      onFixedUpdate: () => ++seen.ticks,
      onUpdate(api) {
        ++seen.updates;
        seen.hit = api.raycast([0, 9, 0], [0, -1, 0], 99)?.object.name ?? null;
        if (runner.world) return;
        api.moveAndSlide([1, 0, 0]);
        api.setVelocity([1, 0, 0]);
        api.ragdoll(true);
      },
    });
    ${body}
    seen.hero = hero.position.toArray();
    seen.hasFallen = crate.position.y < 0;
    console.log(JSON.stringify(seen));`;
  return JSON.parse(inNewNode(source, ...flags));
}

const ALONE = { ticks: 7, updates: 2, hit: null, hero: [0, 0, 1], hasFallen: false };
const TWO_FRAMES = "runner.start(); runner.frame(2 / 60); runner.frame(9);";

test("a scene with no physics under its root never loads the WebAssembly", () => {
  const seen = observe(`await runner.prewarm(); ${TWO_FRAMES} await runner.prewarm();`);
  assert.deepEqual(seen, { ...ALONE, warnings: [], compiled: 0 });
});

test("the first object with physics loads it, and a late world is built on arrival", () => {
  const seen = observe(`
    root.add(crate);
    ${TWO_FRAMES}
    seen.before = seen.hit;
    while (runner.driver.mirror === undefined) await new Promise(setImmediate);
    runner.frame(1 / 60);
    seen.tick = runner.tick;`);
  const after = { ticks: 8, tick: 8, updates: 3, before: null, hit: "crate", hasFallen: true };
  assert.deepEqual(seen, {
    ...ALONE,
    ...after,
    warnings: ["backend WASM not loaded yet"],
    compiled: 1,
  });
});

test("after prewarm there is nothing to log", () => {
  const seen = observe(`root.add(crate); await runner.prewarm(); ${TWO_FRAMES}`);
  assert.deepEqual([seen.warnings, seen.hit, seen.hasFallen], [[], "crate", true]);
});

test("after initSim there is physics from the first frame", () => {
  const init = `await (await import("plumb-physics")).initSim();`;
  const seen = observe(`${init} root.add(crate); ${TWO_FRAMES}`);
  assert.deepEqual([seen.warnings, seen.hit, seen.hasFallen], [[], "crate", true]);
});

test("awaiting start waits for a late world", () => {
  const seen = observe(`root.add(crate); await runner.start(); ${TWO_FRAMES}`);
  assert.deepEqual([seen.hit, seen.hasFallen], ["crate", true]);
});

test("a build without physics says so once, and runs the scripts", () => {
  const body = `root.add(crate); await runner.prewarm(); runner.start(); runner.stop(); ${TWO_FRAMES}`;
  const seen = observe(body, "--conditions=plumb-no-physics");
  assert.deepEqual(seen, { ...ALONE, warnings: ["this build ships without physics"], compiled: 0 });
});

test("the setting `physics: false` acts as that build", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const entities = [{ name: "wall", collider: { shapes: [{ sphere: 1 }] } }];
  const runner = await PhysicsRunner.load({ entities }, { physics: false });
  runner.start();
  assert.deepEqual(warn.mock.calls[0].arguments, ["this build ships without physics"]);
  assert.deepEqual([runner.world, runner.root.children[0].name], [null, "wall"]);
});

for (const name of readdirSync(join(root, "scenes")).filter((name) => name.endsWith(".json"))) {
  test(`scenes/${name} gives what plumb run gives`, async () => {
    const file = join(root, "scenes", name);
    const native = spawnSync(built("plumb"), ["run", file, "--ticks", "120", "--json"], {
      encoding: "utf8",
    });
    const loading = ThreeRunner.load(readFileSync(file), { name: file, onError: assert.ifError });
    // One that needs another engine.
    if (native.status !== 0)
      return assert.rejects(loading, ({ message }) => native.stderr.includes(message));
    const runner = await loading;
    runner.start();
    for (let tick = 0; tick < 120; ++tick) runner.step();
    const { hash, entities } = JSON.parse(native.stdout);
    assert.equal(runner.world?.stateHash64(), BigInt(`0x${hash}`));
    /** @type {import("three").Object3D[]} */
    const objects = [];
    for (const top of runner.root.children) top.traverse((object) => objects.push(object));
    assert.equal(objects.length, entities.length);
    for (const [index, object] of objects.entries()) {
      const found = object.getWorldPosition(object.up.clone());
      assert.ok(
        found.distanceTo(found.clone().fromArray(entities[index].position)) < 1e-3,
        object.name,
      );
    }
  });
}

const BALL = { rigidBody: { restitution: 0.3 }, collider: { shapes: [{ sphere: 0.3 }] } };
const SCENE = {
  settings: { fixedClock: true, fixedRate: 50 },
  entities: [
    {
      name: "地面",
      collider: { shapes: [{ convexHull: [-9, 0, -9, 9, 0, -9, 0, 0.7, 9, 0, -1, 0] }] },
    },
    { name: "ball", position: [0.1, 1, 0], data: { colour: "red" }, ...BALL },
  ],
  prefabs: { ball: { name: "copy", ...BALL, children: [{ name: "halo" }] } },
};

test("text, UTF-16, an object and calls of set all give the hash of plumb run, frame by frame", async () => {
  const text = `\ufeff// saved by hand\r\n${JSON.stringify(SCENE).replace(/}$/, ",}")}`;
  const folder = temporaryFolder();
  writeFiles(folder, { "scene.json": text });
  const native = textFrom(
    built("plumb"),
    ["run", "scene.json", "--ticks", "100", "--json"],
    folder,
  );
  const sources = [text, Buffer.from(`\ufeff${text}`, "utf16le"), SCENE];
  const runners = await Promise.all(sources.map((source) => PhysicsRunner.load(source)));
  const byHand = new PhysicsRunner(new SceneObject(), SCENE.settings);
  for (const entity of SCENE.entities) {
    const { name, position, data: _, ...components } = { position: [0, 0, 0], data: {}, ...entity };
    const object = new SceneObject(name);
    object.position.set(position[0], position[1], position[2]);
    byHand.root.add(object);
    byHand.set(object, components);
  }
  for (const runner of [...runners, byHand]) {
    runner.start();
    while (runner.tick < 100) runner.frame(1 / 144);
    assert.equal(runner.world?.stateHash(), JSON.parse(native).stateHash);
    assert.ok(runner.root.getObjectByName("地面"));
  }
});

test("a loaded object has its data, can leave and return, and a prefab can be spawned", async () => {
  const runner = await PhysicsRunner.load(SCENE, { gravity: [0, 0, 0] });
  const [, ball] = runner.root.children;
  runner.start();
  assert.deepEqual([ball.userData.data, runner.world?.gravity], [{ colour: "red" }, [0, 0, 0]]);
  assert.equal(runner.bodyOf(ball.removeFromParent()), null);
  runner.root.add(ball);
  const copy = runner.spawn("ball", [0, 7, 0]);
  assert.equal(copy.children[0].name, "halo");
  assert.deepEqual(runner.world?.position(runner.bodyOf(copy) ?? 0), [0, 7, 0]);
  assert.equal(runner.world?.bodyCount, 3);
  assert.throws(() => runner.spawn("bat"), /prefab.*\("ball"\).*"bat"/);
  assert.throws(() => new PhysicsRunner().spawn("bat"), /prefab.*it has none/);
});

test("no JSON is printed or parsed between a runner and the engine", async (t) => {
  const text = JSON.stringify(SCENE);
  const spies = [t.mock.method(JSON, "parse"), t.mock.method(JSON, "stringify")];
  for (const source of [text, SCENE]) {
    const runner = await PhysicsRunner.load(source);
    runner.start();
    runner.set(runner.spawn("ball"), { collider: { shapes: [{ sphere: 2 }] } });
    assert.equal(runner.world?.bodyCount, 3);
  }
  assert.deepEqual(
    spies.map((spy) => spy.mock.callCount()),
    [0, 0],
  );
});

test("any data comes back as JSON.parse would give it, from text and from an object", async () => {
  const text = `{"entities": [{"name": "\\ufeffé\\u0000🙂", "data": {"__proto__": {"a": null}, "": [],
    "b": [true, false, {}, [[1], "2"]], "c": [-0.0, 0.1, 1e300, 5e-324, 9007199254740993]}}]}`;
  const scene = JSON.parse(text);
  for (const source of [text, scene]) {
    assert.deepEqual(await parseScene(source), scene);
    for (const physics of [true, false]) {
      const [{ name, userData }] = (await PhysicsRunner.load(source, { physics })).root.children;
      assert.deepEqual({ name, data: userData.data }, scene.entities[0]);
    }
  }
});

test("a mesh is the same in any kind of array, and is copied when it is given", async () => {
  const [vertices, indices] = [
    [0, 0, 0, 0, 0, 9, 9, 1, 0, 9, 2, 9],
    [0, 1, 2, 2, 1, 3],
  ];
  const hashes = new Set();
  for (const Kind of [Array, Float32Array, Float64Array, Uint32Array, Uint16Array, Int8Array]) {
    // A view that starts within its buffer.
    const [v, i] = [vertices, indices].map((numbers) =>
      Kind === Array
        ? [...numbers]
        : Object(Kind)
            .from([7, ...numbers])
            .subarray(1),
    );
    const collider = { shapes: [{ trimesh: { vertices: v, indices: i } }] };
    const scene = { entities: [{ collider }] };
    const parsed = await parseScene(scene);
    assert.deepEqual(parsed.entities[0].collider, { shapes: [{ trimesh: { vertices, indices } }] });
    const loaded = await PhysicsRunner.load(scene);
    const byHand = new PhysicsRunner(new SceneObject().add(new SceneObject()));
    byHand.set(byHand.root.children[0], { collider });
    v.fill(0);
    for (const runner of [loaded, byHand]) {
      runner.start();
      assert.equal(runner.world?.bodyCount, 1);
      hashes.add(runner.world.stateHash());
    }
  }
  assert.equal(hashes.size, 1);
});

test("a bad object is refused at its path, with the value as JavaScript shows it", async () => {
  const trimesh = { vertices: new Float32Array(9), indices: Uint32Array.of(0, 1, 100_000) };
  /** @type {[object, string][]} */
  const cases = [
    [{ position: [0, Number.NaN, 0] }, `position[1] (in "a_b"): 'NaN' is not a number`],
    [{ scale: Float32Array.of(1, 1, Infinity) }, `scale[2] (in "a_b"): 'Infinity' is not a number`],
    [{ position: [0, undefined, 0] }, `position[1] (in "a_b"): 'undefined' is not a value`],
    [{ data: { act() {} } }, `data.act (in "a_b"): 'function' is not a value`],
    [{ rigidBody: { restitution: 1.1 } }, "from 0 to 1, but found 1.1."],
    [{ collider: { shapes: [{ trimesh }] } }, `indices[2] (in "a_b"): the index 100000 is out`],
  ];
  for (const [keys, part] of cases) {
    await assert.rejects(PhysicsRunner.load({ entities: [{ name: "a_b", ...keys }] }), (error) => {
      assert.ok(error instanceof RangeError && error.message.startsWith("scene: entities[0]."));
      assert.ok(error.message.includes(part), error.message);
      return true;
    });
  }
  const endless = { entities: [{}] };
  endless.entities[0] = { data: endless };
  await assert.rejects(PhysicsRunner.load(endless), /holds itself/);
});

test("a source that is yet to be read is refused as that, and not as an empty scene", async () => {
  const text = JSON.stringify(SCENE);
  const sources = {
    Promise: Promise.resolve(text),
    URL: new URL("file:///scene.json"),
    Response: new Response(text),
    Blob: new Blob([text]),
  };
  for (const [kind, source] of Object.entries(sources)) {
    const refusal = { name: "RangeError", message: new RegExp(`^source .* but is a ${kind}\\.`) };
    await assert.rejects(PhysicsRunner.load(source), refusal);
    await assert.rejects(PhysicsRunner.load(source, { physics: false }), refusal);
  }
});

test("a bad file is refused in the words of plumb run, however many they are", async () => {
  const folder = temporaryFolder();
  for (const text of [
    '{"entities": [{"name": "a_b", "rigidbody": {}}]}',
    '{"entities": [], "entities": []}',
    '{"entities": [{"position": ["1", 0, 0]}]}',
    '{"entities": [{"scale": [1, 2, 1], "collider": {"shapes": [{"sphere": 1}]}}]}',
    '{"entities": [{"collider": {"shapes": [{"radius": 1}]}}]}',
    '{"entities": [], "joints": [{"kind": "ball", "a": "x", "b": "y"}]}',
    `{"entities": ${'[{"children":'.repeat(300)}[]${"}]".repeat(300)}}`,
    "{",
  ]) {
    writeFiles(folder, { "bad_one.json": text });
    const { stderr } = spawnSync(built("plumb"), ["run", "bad_one.json"], {
      cwd: folder,
      encoding: "utf8",
    });
    const message = stderr.slice(stderr.indexOf("bad_one.json")).trim();
    await assert.rejects(PhysicsRunner.load(text, { name: "bad_one.json" }), { message });
  }
});

test("running out of memory is an error, and inside a hook the frame goes on", () => {
  const seen = observe(
    `
    root.add(crate);
    await runner.prewarm();
    runner.start();
    const attempt = (act) => { try { act(); } catch (error) { return String(error); } };
    const heights = new Float32Array(1500 * 1500);
    const heightfield = { rows: 1500, columns: 1500, heights, size: [99, 1, 99] };
    const remove = runner.addScript(crate, {
      onFixedUpdate() {
        seen.inside = attempt(() => runner.world.addBody({ type: "static", shape: { heightfield } }));
        runner.world.snapshot();
      },
    });
    runner.frame(2 / 60);
    remove();
    runner.frame(1 / 60);
    // A strip takes whole tiles, so its arrays fit and its cooked form does not.
    runner.set(hero, { collider: { shapes: [{ heightfield: { ...heightfield, rows: 2, columns: 375_000, heights: heights.subarray(0, 750_000) } }] } });
    seen.outside = attempt(() => runner.frame(1 / 60));
    runner.destroy();`,
    "--wasm-max-mem-pages=512",
  );
  assert.deepEqual([seen.ticks, seen.updates, seen.hasFallen], [3, 2, true]);
  assert.equal(seen.inside, "RangeError: out of memory: no world has changed");
  assert.match(seen.outside, /^RangeError: out of memory/);
});
