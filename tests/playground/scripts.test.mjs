import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PerspectiveCamera, Vector3 } from "three";
import { describeError, SCRIPT_EXAMPLES } from "../../playground/src/game/index.ts";
import { checkScene, Looks } from "../../playground/src/scene/index.ts";
import { blocksOf, promisedBy } from "../js/support/programs.mjs";
import { BALL, FLOOR, named, start } from "./support/games.mjs";

/** @param {string[]} scripts @returns {import("./support/games.mjs").SceneFile} */
function ballWith(...scripts) {
  return {
    settings: { fixedClock: true },
    entities: [
      FLOOR,
      { children: [{ ...BALL, name: "ball", position: [0, 1, 0], data: { scripts } }] },
    ],
  };
}

/** @type {[source: string, line: number, message: RegExp][]} */
const MISTAKES = [
  ["let a = 1;\nlet b = (;\n", 2, /^SyntaxError: Unexpected token$/],
  ["\n\n}); evil(); (() => {", 3, /^SyntaxError/],
  ["\nexport function onUpdate() {}", 2, /no import or export/],
  ["\r\n\r\nfunction onColisionEnter() {}", 3, /onColisionEnter is never called.*onCollisionEnter/],
  ["// OnUpdate runs often.\nfunction OnUpdate() {}", 2, /OnUpdate is never called/],
  ["\nconst onColisionEnter = () => {};", 2, /onColisionEnter is never called/],
  ["function onupdate() {}", 1, /onupdate is never called/],
  ["setTimeout(() => {\n  missing();\n});", 2, /^ReferenceError/],
  ["setInterval(async () => {\n  missing();\n});", 2, /^ReferenceError/],
  ["globalThis.setTimeout(() => {\n  missing();\n});", 2, /^ReferenceError/],
  ["missing();", 1, /^ReferenceError: missing is not defined$/],
  ["function help() {\n  null.x;\n}\nconst onUpdate = () => help();", 2, /^TypeError/],
  ["function onCollisionEnter(api) {\n\n  api.setVelocity([NaN, 0, 0]);\n}", 3, /velocity/],
  ["function onFixedUpdate() {\n  throw new Error('at ' + game.tick);\n}", 2, /^Error: at 1$/],
  ["async function onUpdate() {\n  game.spawn('ghost');\n}", 2, /prefab.*"ghost"/],
  ["\ngame.remove(game.find('nobody'));", 2, /game.remove needs an entity, but got null/],
  ["\ngame.score = 1;", 2, /score/],
  ["\ngame.joint('knee');", 2, /no joint is named "knee"/],
];

test("a mistake is told once, with its entity and line, and the rest runs", async (context) => {
  for (const [source, line, message] of MISTAKES) {
    const scene = ballWith("function onUpdate() { game.text = game.tick; }", source);
    const { game, errors } = await start(context, scene);
    game.step(40);
    await sleep(5);
    assert.equal(errors.length, 1, source);
    const { message: told, ...place } = errors[0];
    assert.match(told, message);
    assert.deepEqual(place, { entity: "ball", origin: { path: [1, 0] }, script: 1, line });
    assert.equal(describeError(errors[0]), `entity "ball", script 2, line ${line}: ${told}`);
    assert.equal(game.text, "40");
  }
});

test("an endless loop is stopped at its line, and a long-lived one is not", async (context) => {
  let now = 0;
  context.mock.method(performance, "now", () => (now += 20));
  /** @type {[source: string, line?: number][]} */
  const loops = [
    ["\nwhile (true);", 2],
    ["function onUpdate() {\n  for (;;)\n    for (const i of [1, 2, 3]) game.state.i = i\n}", 2],
    [
      "function onUpdate() {\n  for (let i = 0; i < 9; ++i)\n    do try { while (1) {} } catch {} while (1)\n}",
      3,
    ],
    ["async function onUpdate() {\n  again: while (true) { await 0; continue again; }\n}", 2],
    [
      "const steps = (function* () { for (;;) { for (let i = 0; i < 9000; ++i); yield; } })();\nconst onUpdate = () => steps.next();",
    ],
  ];
  for (const [source, line] of loops) {
    const { game, errors } = await start(context, ballWith(source));
    game.step(20);
    await sleep(1);
    assert.deepEqual(
      errors.map((error) => [error.line, /loop ran for/.test(error.message)]),
      line ? [[line, true]] : [],
      source,
    );
  }
});

test("timers end with the game, however a script reaches them", async (context) => {
  for (const owner of ["", "window.", "globalThis.", "alias.", "window.globalThis."]) {
    const source = `const alias = globalThis;
      ${owner}setInterval(console.log, 1, "runs").unref();
      ${owner}setInterval(() => ${owner}setTimeout(console.log, 5, "later"), 1).unref();`;
    const { game, logs, errors } = await start(context, ballWith(source));
    while (!logs.includes("later") && errors.length === 0) await sleep(1);
    game.stop();
    assert.equal(logs.splice(0)[0], "runs", owner);
    await sleep(20); // Timers run in the order in which they are due.
    assert.deepEqual(logs, [], owner);
  }
});

test("the console shows what JSON cannot", async (context) => {
  const source = `const ring = { self }; ring.next = ring;
    console.log(new Map([["a", [NaN, undefined]]]), new Set([1n]), ring, new Float32Array(1), "as is");`;
  const { logs } = await start(context, ballWith(source));
  assert.deepEqual(logs, [
    'Map {"a" => [NaN, undefined]} Set {1} {self: entity "ball", next: …} [0] as is',
  ]);
});

test("static fields and a var in a block rewind", async (context) => {
  const source = `class Tally { static count = 0; static ticks = []; }
    { var inBlock = 0; }
    for (var inLoop = 0; false; );
    function onFixedUpdate() { var own; game.text = [++Tally.count, Tally.ticks.push(0), ++inBlock, ++inLoop]; }`;
  const { game } = await start(context, ballWith(source));
  game.step(50);
  game.timeline.seek(25);
  assert.equal(game.text, "25,25,25,25");
});

test("no script runs when a scene is checked or drawn, nor a prefab's until it is spawned", async (context) => {
  const scene = {
    ...ballWith("globalThis.runs.push('ball');"),
    prefabs: { unused: { data: { scripts: ["globalThis.runs.push('prefab');"] } } },
  };
  const { runs } = Object.assign(globalThis, { runs: [] });
  await checkScene(JSON.stringify(scene), "scene.json");
  const { game } = await start(context, { entities: [] });
  new Looks().set(game.root, scene.entities[1].children?.[0] ?? {});
  assert.deepEqual(runs, []);
  await start(context, scene);
  assert.deepEqual(runs, ["ball"]);
});

test("all six hooks are called, and a removed entity's are not", async (context) => {
  const scene = ballWith(`
    const seen = new Set();
    const note = (what) => seen.has(what) || (seen.add(what), console.log(what));
    const onFixedUpdate = (api, dt) => note("tick " + Math.round(1 / dt));
    const onUpdate = () => note(self.parent ? "frame" : "a frame too many");
    const onTriggerEnter = (api, other) => note("into " + other.name);
    const onTriggerExit = (api, other) => note("out of " + other.name);
    const onCollisionEnter = (api, other) => (note("hit " + other.name), api.setVelocity([0, 1, 0]));
    const onCollisionExit = (api, other) => (note("left " + other.name), game.remove(self));`);
  const hoop = { name: "hoop", collider: { shapes: [{ sphere: 0.1, sensor: true }] } };
  const entities = [...scene.entities, { ...hoop, position: /** @type {const} */ ([0, 1.3, 0]) }];
  const { game, logs } = await start(context, { ...scene, entities });
  game.step(90);
  assert.deepEqual(logs, [
    "tick 60",
    "frame",
    "into hoop",
    "out of hoop",
    "hit floor",
    "left floor",
  ]);
  assert.equal(game.objectAt([1, 0]), undefined);
  assert.deepEqual(game.pathOf(named(game, "hoop")), [2]);
});

test("a tick sees the shortest tap once, on either clock and at any frame rate", async (context) => {
  const scene = ballWith(`function onFixedUpdate() {
    if (input.pressed("jump")) console.log("down");
    if (input.released("jump")) console.log("up");
  }`);
  for (const fixedClock of [true, false]) {
    for (const rate of [20, 240]) {
      const { game, logs } = await start(context, { ...scene, settings: { fixedClock } });
      game.controls.hold(0, 0, ["jump"]);
      game.controls.hold(0, 0);
      for (let frame = 0; frame < 20; ++frame) game.frame(1 / rate);
      assert.deepEqual(logs, ["down", "up"]);
    }
  }
});

test("the camera follows its entity, and the stick is as the camera sees it", async (context) => {
  const view = { camera: new PerspectiveCamera(), target: new Vector3() };
  const scripts = [SCRIPT_EXAMPLES[1].source];
  const { game } = await start(
    context,
    {
      entities: [
        FLOOR,
        {
          name: "hero",
          position: [0, 0.92, 0],
          character: {},
          data: { scripts, camera: { offset: [8, 3, 0] } },
        },
      ],
    },
    { view },
  );
  game.controls.hold(0, 1);
  game.step(60);
  game.draw();
  assert.deepEqual(
    named(game, "hero")
      .position.toArray()
      .map((part) => Math.round(part) + 0),
    [-6, 1, 0],
  );
  assert.ok(
    view.camera.position.distanceTo(new Vector3(8, 3, 0).add(named(game, "hero").position)) < 1e-6,
  );
});

test("a script can stop time and start it again", async (context) => {
  const scene = ballWith(
    'function onUpdate(api) { api.timeScale = input.held("action") ? 0 : 1; }',
  );
  const { game } = await start(context, scene);
  game.controls.hold(0, 0, ["action"]);
  for (let frame = 0; frame < 10; ++frame) game.frame(1 / 60);
  assert.equal(game.tick, 1);
  game.controls.hold(0, 0);
  for (let frame = 0; frame < 10; ++frame) game.frame(1 / 60);
  assert.equal(game.tick, 10);
});

test("the editor's examples run, and those of docs/scripts.md print what they say", async (context) => {
  const guide = blocksOf("docs/scripts.md", "js");
  assert.ok(guide.length > 0);
  for (const source of [...guide, ...SCRIPT_EXAMPLES.map((each) => each.source)]) {
    const scene = ballWith(source);
    const hero = { name: "hero", character: {}, data: { scripts: [source] } };
    const entities = source.includes("setInput") ? [FLOOR, hero] : scene.entities;
    const { game, errors, logs } = await start(context, {
      ...scene,
      entities,
      prefabs: { spark: BALL },
    });
    game.step(120);
    assert.deepEqual([errors, logs.join("\n")], [[], promisedBy(source)]);
  }
});
