import assert from "node:assert/strict";
import { test } from "node:test";
import { Ray, Vector3 } from "three";
import { Project } from "../../playground/src/editor/model/project.ts";
import { Play } from "../../playground/src/editor/state/play.ts";
import { Random } from "../js/support/calls.mjs";
import { BALL, FLOOR, named, start } from "./support/games.mjs";

const SPAWNER = `
const alive = [];
const { weights } = { weights: new Map([["all", 0]]) };
let spawned = 0;
let parked = null;
function onFixedUpdate() {
  if (Math.random() < 0.15 || input.pressed("action")) {
    alive.push(game.spawn(spawned++ % 3 ? "ball" : "pair", [4 * Math.random(), 2, Math.random()]));
  }
  if (alive.length > 8) game.remove(alive.splice(Math.floor(8 * Math.random()), 1)[0]);
  if (game.tick % 37 === 0) {
    if (parked) self.parent.add(parked);
    parked = parked ? null : game.find("yo-yo").removeFromParent();
  }
  weights.set("all", weights.get("all") + alive.length);
  game.find("marker").rotation.y += 0.1;
}
function onUpdate() {
  game.text = [spawned, weights.get("all"), game.state.order, game.findAll(/ball/).length].join();
}`;

/** Each copy leaves its mark on the shared state, so their order shows. */
const BOUNCER = `
const mine = { hits: 0, mark: Math.floor(1000 * Math.random()) };
function onFixedUpdate(api) {
  game.state.order = ((game.state.order ?? 0) * 31 + mine.mark) % 9973;
  api.applyForce([(game.state.order % 7) - 3, 0, 0]);
}
function onCollisionEnter(api, other) {
  other.userData.bumps = (other.userData.bumps ?? 0) + 1;
  api.applyImpulse([0, 0.3 + (other.userData.bumps % 3) / 4, 0]);
  if (++mine.hits === 5 && self.name !== "yo-yo") game.remove(self);
}`;

/** @param {boolean} fixedClock @returns {import("./support/games.mjs").SceneFile} */
function busyScene(fixedClock) {
  const ball = { ...BALL, data: { scripts: [BOUNCER] } };
  const turning = "function onUpdate(api, dt) { self.rotation.y += 2 * dt; }";
  const walking = "function onFixedUpdate(api) { api.setInput(input); }";
  return {
    settings: { fixedClock },
    entities: [
      FLOOR,
      { ...ball, name: "yo-yo", position: [2, 1, -2] },
      { name: "spawner", data: { scripts: [SPAWNER] } },
      { name: "marker" },
      { name: "hero", position: [-2, 1, 0], character: {}, data: { scripts: [walking] } },
      {
        name: "post",
        position: [1.1, 0, 1],
        static: true,
        collider: { shapes: [{ box: [0.5, 1, 0.5] }] },
      },
      {
        name: "bar",
        position: [3, 0.3, 0],
        rigidBody: { type: "kinematic" },
        collider: { shapes: [{ box: [2, 0.2, 0.2] }] },
        data: { scripts: [turning] },
      },
      { ...BALL, name: "toy", position: [-5, 0.5, 5] },
    ],
    prefabs: {
      ball,
      pair: { ...ball, children: [{ position: [0.6, 0, 0], collider: BALL.collider }] },
    },
  };
}

/** All that a player could see. @param {import("../../playground/src/game/index.ts").Game} game */
function stateOf(game) {
  const places = game.runner.root.children.map(({ name, position, quaternion }) => [
    name,
    ...position,
    ...quaternion,
  ]);
  return JSON.stringify([game.tick, game.figures().hash, game.text, places]);
}

/** @param {Vector3} point */
const rayDownAt = (point) => new Ray(point.clone().setY(20), new Vector3(0, -1, 0));

for (let seed = 1; seed <= 8; ++seed) {
  const fixedClock = seed % 4 !== 0;
  test(`seed ${seed}: any tick is as it was, through input, drags, moves and branches`, async (context) => {
    const random = new Random(seed);
    const { game, errors } = await start(context, busyScene(fixedClock));
    const seen = new Map([[0, stateOf(game)]]);
    const act = () => {
      // Always a change, so that the future is dropped.
      game.controls.hold(
        random.between(0.1, 1) * random.pick([-1, 1]),
        random.between(-1, 1),
        random.pick([[], ["jump"], ["action"]]),
      );
      const toy = named(game, "toy").position;
      if (random.between(0, 1) < 0.1 && game.grab(rayDownAt(toy))) {
        game.dragTo(rayDownAt(toy.clone().addScalar(random.between(-2, 2))));
      }
      if (random.between(0, 1) < 0.1) game.release();
      if (random.between(0, 1) < 0.05) {
        const moved = named(game, random.pick(["post", "toy", "marker", "bar"]));
        moved.position.x += random.between(-0.3, 0.3);
        game.moved(moved);
        seen.set(game.tick, stateOf(game));
      }
      if (fixedClock) game.step();
      else game.frame(random.between(0.004, 1 / 60));
      seen.set(game.tick, stateOf(game));
    };
    for (let round = 0; round < 6; ++round) {
      for (let count = 0; count < 70; ++count) act();
      game.controls.hold(0, 0);
      const { first, last } = game.timeline;
      assert.equal(last, game.tick);
      for (let count = 0; count < 5; ++count) {
        const tick = Math.floor(random.between(first, last));
        game.timeline.seek(tick);
        assert.equal(stateOf(game), seen.get(tick));
        if (count !== 2) continue;
        while (game.tick < last) game.frame(random.between(0.001, 0.004));
        game.timeline.seek(last);
        assert.equal(stateOf(game), seen.get(last));
      }
      game.timeline.seek(Math.max(last - Math.floor(random.between(0, 40)), first));
    }
    assert.deepEqual(errors, []);
  });
}

test("a run that was rewound goes on as one that never was", async (context) => {
  const [straight, rewound] = [
    await start(context, busyScene(true)),
    await start(context, busyScene(true)),
  ];
  straight.game.step(400);
  for (let tick = 100; tick <= 300; tick += 50) {
    rewound.game.step(tick - rewound.game.tick);
    rewound.game.timeline.seek(tick - 83);
    // A key that no script reads drops the future, so these ticks are not replayed.
    rewound.game.controls.hold(0, 0, ["KeyQ"]);
  }
  while (rewound.game.tick < 400) rewound.game.frame(1 / 90);
  assert.equal(stateOf(rewound.game), stateOf(straight.game));
});

test("it keeps the past, and only a change drops the future", async (context) => {
  const counting = "function onFixedUpdate() { console.log(game.tick); }";
  const entities = [FLOOR, { ...BALL, name: "ball", data: { scripts: [counting] } }];
  const { game, logs } = await start(context, {
    settings: { fixedClock: true, fixedRate: 30 },
    entities,
  });
  const range = () => [game.timeline.first, game.tick, game.timeline.last];
  game.step(500);
  assert.deepEqual(range(), [200, 500, 500]);
  game.timeline.seek(-5);
  assert.deepEqual(range(), [200, 0, 500]);
  game.timeline.seek(Infinity);
  assert.deepEqual(range(), [200, 500, 500]);
  assert.throws(() => game.timeline.seek(NaN), /tick must be a number/);
  game.timeline.seek(333);
  assert.equal(logs.length, 500);
  game.step(7);
  assert.deepEqual(range(), [200, 340, 500]);
  const floor = named(game, "floor");
  floor.position.y -= 3;
  game.moved(floor);
  assert.equal(game.timeline.last, 340);
  game.step(60);
  assert.equal(named(game, "ball").position.y.toFixed(1), "-2.5");
  game.timeline.seek(339);
  assert.equal(floor.position.y, -0.5);
});

test("Tick and Step are exact on either clock, however far back, and keep the future", async (context) => {
  for (const scene of [busyScene(true), busyScene(false), { entities: [{}] }]) {
    const settings = { ...scene.settings, fixedRate: 10, maxStepsPerFrame: 8 };
    const play = new Play(await Project.open({ ...scene, settings }, "busy.json"));
    context.after(() => play.stop());
    await play.play();
    const game = () => play.game.value ?? assert.fail("it has stopped");
    const seen = new Map();
    while (game().tick < 150) {
      game().controls.hold(Math.sin(game().tick), 0);
      play.frame(0.33);
      seen.set(game().tick, stateOf(game()));
    }
    game().controls.hold(0, 0);
    const { last } = game().timeline;
    const recorded = [...seen.keys()];
    for (const tick of [140, 139, 141, 20, 21, 0, 75]) {
      await play.goTo(tick);
      assert.equal(game().tick, tick);
      await play.step();
      assert.equal(game().tick, tick + 1);
    }
    if (scene.entities.length === 1) continue;
    for (const tick of [recorded[30], recorded[3], last]) {
      await play.goTo(tick - 1);
      await play.step();
      assert.equal(stateOf(game()), seen.get(tick));
    }
    // A change in the midst of a frame starts a new future from there.
    await play.goTo(recorded[40] - 1);
    game().controls.hold(1, 0);
    game().step(5);
    const branched = stateOf(game());
    await play.goTo(3);
    await play.goTo(recorded[40] + 4);
    assert.equal(stateOf(game()), branched);
  }
});

test("the pointer carries a body by the point that it holds, and holds no fixed one", async (context) => {
  const plank = {
    name: "plank",
    rigidBody: { mass: 50 },
    collider: { shapes: [{ box: /** @type {const} */ ([2, 0.1, 0.1]) }] },
  };
  const { game } = await start(context, {
    settings: { fixedClock: true },
    entities: [FLOOR, { ...plank, position: [0, 0.1, 0] }],
  });
  /** @param {number} x @param {number} y */
  const rayAt = (x, y) => new Ray(new Vector3(x, y, 30), new Vector3(0, 0, -1));
  assert.equal(game.grab(rayAt(5, -0.5)), false);
  assert.equal(game.grab(rayAt(1.9, 0.1)), true);
  game.dragTo(rayAt(4, 6));
  game.step(300);
  const held = named(game, "plank").localToWorld(new Vector3(1.9, 0, 0.1));
  assert.ok(held.distanceTo(new Vector3(4, 6, 0.1)) < 0.15, `${held.toArray()}`);
  game.release();
  game.step(300);
  assert.ok(named(game, "plank").position.y < 2.1);
});
