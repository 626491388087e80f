// Prefabs and the placing of joints, judged by what the engine makes of them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { add, remove, rename } from "../../playground/src/editor/model/edits.ts";
import * as joints from "../../playground/src/editor/model/joints.ts";
import { rotationOf, worldMatrix, worldPosition } from "../../playground/src/editor/model/pose.ts";
import * as prefabs from "../../playground/src/editor/model/prefabs.ts";
import { Project } from "../../playground/src/editor/model/project.ts";
import { patch, walk } from "../../playground/src/editor/model/tree.ts";
import { Random } from "../js/support/calls.mjs";
import { named, start, template } from "./support/games.mjs";

/** @typedef {import("./support/games.mjs").SceneFile} SceneFile */
/** @typedef {import("./support/games.mjs").SceneEntity} SceneEntity */
/** @typedef {import("../../playground/src/scene/types.ts").Vec3} Vec3 */

/** @type {SceneEntity} */
const BLOCK = { collider: { shapes: [{ box: [0.2, 0.3, 0.4] }] } };
const KINDS = [
  { kind: "hinge", motor: { velocity: 2, maxForce: 50 } },
  { kind: "slider", limits: [-0.2, 0.5], motor: { velocity: 1 } },
  { kind: "ball", motor: { angularVelocity: [1, 2, 0] } },
  { kind: "ball", motor: { rotation: rotationOf([20, 30, 0]), stiffness: 20, damping: 2 } },
  { kind: "fixed" },
];

/** A door on a post, below a parent that is turned, scaled and maybe mirrored. @param {number} seed @returns {SceneFile} */
function machine(seed) {
  const random = new Random(seed);
  const vector = () => /** @type {Vec3} */ (Object(random.list(3, -1, 1)));
  const pose = () => ({ position: vector(), rotation: rotationOf(random.list(3, -180, 180)) });
  const scale = () =>
    /** @type {const} */ ([random.pick([1.5, -1.5]), random.pick([1.5, -1.5]), seed % 3 ? 1.5 : 1]);
  const children = [
    { name: "post", ...pose(), ...BLOCK },
    { name: "door", ...pose(), rigidBody: { mass: 2 }, ...BLOCK },
  ];
  return {
    settings: { fixedClock: true },
    entities: [{ ...pose(), scale: scale(), children: [{ name: "gate", ...pose(), children }] }],
    joints: [
      {
        ...KINDS[seed % KINDS.length],
        a: "post",
        b: "door",
        at: vector(),
        axis: vector(),
        collide: false,
      },
    ],
    ignoredPairs: [["post", "door"]],
  };
}

/** Where two corners of the door are after a while. @param {import("node:test").TestContext} context @param {SceneFile} scene */
async function outcome(context, scene, name = "door") {
  const { game, errors } = await start(context, scene);
  game.step(20);
  assert.deepEqual(errors, []);
  return [new Vector3(1, 0, 0), new Vector3(0, 1, 1)].map((corner) =>
    named(game, name).localToWorld(corner),
  );
}

/** @param {Vector3[]} points @param {Vector3[]} expected @param {string} what */
function assertSame(points, expected, what) {
  const gap = Math.max(...points.map((point, at) => point.distanceTo(expected[at])));
  assert.ok(gap < 0.01, `${what}: ${gap} m off`);
}

test("a joint moves the same, whichever way it is placed", async (context) => {
  for (let seed = 0; seed < 30; ++seed) {
    const scene = machine(seed);
    const expected = await outcome(context, scene);
    const anchored = joints.placedByAnchors(scene, Object(scene.joints?.[0]));
    const back = joints.placedByPoint(scene, anchored);
    assert.ok(!anchored.at && !back.anchorA);
    for (const joint of [anchored, back]) {
      assertSame(await outcome(context, { ...scene, joints: [joint] }), expected, `seed ${seed}`);
    }
  }
});

test("a copy of a prefab, added or spawned, has the shape and the joints of its model", async (context) => {
  for (let seed = 0; seed < 30; ++seed) {
    let scene = machine(seed);
    if (seed % 2)
      scene = { ...scene, joints: [joints.placedByAnchors(scene, Object(scene.joints?.[0]))] };
    const expected = await outcome(context, scene);
    const spot = worldPosition(scene, [0, 0]).toArray();
    const project = await Project.open(scene, "gate.json");
    await project.edit("", (old) => ({ scene: prefabs.makePrefab(old, [0, 0]) }));
    const made = project.scene.value;
    await project.edit("", (old) => add(old, [], Object(made.prefabs?.gate), spot));
    await project.edit("", (old) => remove(old, [0]));
    const added = project.scene.value;
    const [, path = []] = [...walk(added.entities)].find(([{ name }]) => name === "door 2") ?? [];
    const [before, after] = [worldMatrix(scene, [0, 0, 1]), worldMatrix(added, path)];
    assert.ok(
      before.elements.every((part, at) => Math.abs(part - after.elements[at]) < 1e-4),
      `seed ${seed}`,
    );
    assert.deepEqual(added.ignoredPairs, [["post 2", "door 2"]]);
    assertSame(await outcome(context, added, "door 2"), expected, `seed ${seed}, added`);

    const entities = [{ data: { scripts: [`game.spawn("gate", [${spot}]);`] } }];
    const spawning = { settings: made.settings, prefabs: made.prefabs, entities };
    assertSame(await outcome(context, spawning), expected, `seed ${seed}, spawned`);
  }
});

test("each cart drives its own axles, and a spawned one rewinds", async (context) => {
  const scene = prefabs.makePrefab(await template("joints"), [7]);
  const spawner =
    'function onFixedUpdate() { if (game.tick === 5) game.spawn("vehicle", [0, 0, -5]); }';
  const floor = patch(scene.entities[0], { scale: [2, 1, 2], data: { scripts: [spawner] } });
  const axles = scene.joints?.slice(0, 4);
  const yard = { ...scene, entities: [floor, scene.entities[7]], joints: axles };
  const { game, errors } = await start(
    context,
    add(yard, [], Object(scene.prefabs?.vehicle), [0, 0, -10]).scene,
  );
  game.controls.hold(1, 0);
  game.step(120);
  const carts = game.runner.root.children.slice(1).map(({ children }) => children[0].position.x);
  assert.deepEqual(errors, []);
  assert.ok(carts.length === 3 && carts.every((x) => x > -1), `the carts are at ${carts}`);
  const { hash } = game.figures();
  for (const tick of [60, 2]) {
    game.timeline.seek(tick);
    game.timeline.seek(120);
    assert.equal(game.figures().hash, hash);
  }
});

test("a prefab's joints are edited and checked with it, and those to the outside are named", async () => {
  const project = await Project.open(prefabs.makePrefab(machine(1), [0, 0]), "gate.json");
  assert.deepEqual(prefabs.partnersLeftOut(project.scene.value, [0, 0]), []);
  assert.deepEqual(prefabs.partnersLeftOut(project.scene.value, [0, 0, 1]), ["post"]);
  project.select([0], "gate");
  await project.edit("", (view) => rename(view, [0, 1], "flap"));
  assert.deepEqual(
    [project.view.value.joints?.[0].b, project.scene.value.joints?.[0].b],
    ["flap", "door"],
  );
  const broken = [{ kind: "hinge", a: "post", b: "flap", limits: [1, 0] }];
  await assert.rejects(
    project.edit("", (view) => ({ scene: patch(view, { joints: broken }) })),
    /limits/,
  );
  await project.edit("", (view) => remove(view, [0, 1]));
  assert.equal(project.scene.value.prefabs?.gate.data, undefined);
});
