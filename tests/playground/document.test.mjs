import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as components from "../../playground/src/editor/model/components.ts";
import {
  add,
  duplicate,
  move,
  remove,
  rename,
  transform,
} from "../../playground/src/editor/model/edits.ts";
import { addIgnoredPair, addJoint, JOINT_KINDS } from "../../playground/src/editor/model/joints.ts";
import { rotationOf, transformOf, worldMatrix } from "../../playground/src/editor/model/pose.ts";
import { makePrefab } from "../../playground/src/editor/model/prefabs.ts";
import { Project } from "../../playground/src/editor/model/project.ts";
import { childrenAt, patch, walk, withEntity } from "../../playground/src/editor/model/tree.ts";
import { checkScene } from "../../playground/src/scene/check.ts";
import { Random } from "../js/support/calls.mjs";
import { root } from "../js/support/programs.mjs";

/** @typedef {import("../../playground/src/scene/types.ts").SceneFile} SceneFile */
/** @typedef {import("../../playground/src/scene/types.ts").SceneEntity} SceneEntity */
/** @typedef {import("../../playground/src/editor/model/edits.ts").Edit} Edit */

const LEVEL = `// A door, on a post.
{
  "entities": [
    /* The frame, in oak. */
    { "name": "frame", "position": [1.50, -0.0, 0], "children": [
      { "name": "post", "collider": { "shapes": [{ "box": [0.1, 1, 0.1] }] } }, // Fixed.
      { "name": "door", "position": [1, 0, 0], "rigidBody": { "id": 7 }, "collider": { "shapes": [{ "sphere": 0.5 }] } },
    ] },
    { "name": "doll", "ragdoll": { "bones": [{ "bone": "trunk" }, { "bone": "head" }] },
      "data": { "__proto__": 1, "seed": 12345678901234567891 },
      "children": [{ "name": "trunk", "children": [{ "name": "head", "position": [0, 1, 0] }] }] } // Last.
  ],
  "joints": [{ "kind": "hinge", "a": "post", "b": "door", "id": 3 }],
  "ignoredPairs": [["door", "post"]],
}
`;

/** @param {...(scene: SceneFile) => Edit} edits */
async function levelAfter(...edits) {
  const project = await Project.open(LEVEL, "level.json");
  for (const edit of edits) await project.edit("", edit);
  return project;
}

/** @param {SceneFile} scene @param {Random} random @returns {Record<string, () => Edit>} */
function editsOf(scene, random) {
  const paths = [...walk(scene.entities)].map(([, path]) => path);
  const [path, parent] = [random.pick(paths), random.pick([[], ...paths])];
  const change = (/** @type {(entity: SceneEntity) => SceneEntity} */ how) => () => ({
    scene: withEntity(scene, path, how),
  });
  const triple = (/** @type {() => number} */ part) =>
    /** @type {const} */ ([part(), part(), part()]);
  const [name, preset] = random.pick(Object.entries(components.PRESETS));
  const adding = { add: () => add(scene, parent, { name, ...preset }) };
  if (!path) return adding;
  return {
    ...adding,
    duplicate: () => duplicate(scene, path),
    remove: () => remove(scene, path),
    rename: () =>
      rename(scene, path, random.pick(["", "door", "head", '"//,', `n${paths.length}`])),
    move() {
      const index = random.pick([0, ...childrenAt(scene, parent).map((_, at) => at + 1)]);
      const moved = move(scene, path, [...parent, index]);
      const [before, after] = [
        worldMatrix(scene, path),
        worldMatrix(moved.scene, moved.selection ?? path),
      ];
      const drift = before.elements.map((value, at) => Math.abs(value - after.elements[at]));
      assert.ok(Math.max(...drift) < 1e-3, "it keeps its place in the world");
      return moved;
    },
    place: change((entity) =>
      patch(entity, {
        position: triple(() => random.between(-3, 3)),
        rotation: rotationOf(random.list(3, -180, 180)),
      }),
    ),
    scale: change((entity) =>
      patch(entity, { scale: triple(() => random.pick([2, 2, 2, 2, -2, 1, 0])) }),
    ),
    body: change(components.withRigidBody),
    bare: change((entity) => patch(entity, { collider: undefined })),
    paint: change((entity) => components.withLook(entity, { color: `#${100000 + paths.length}` })),
    joint: () => addJoint(scene, path, random.pick(JOINT_KINDS)),
    pair: () => addIgnoredPair(scene, path),
    prefab: () => ({ scene: makePrefab(scene, path) }),
  };
}

test("random edits keep the scene valid and its text true, and all undo and redo", async () => {
  const made = new Set();
  let refused = 0;
  for (let seed = 1; seed <= 20; ++seed) {
    const random = new Random(seed);
    const project = await levelAfter();
    const texts = [LEVEL];
    for (let turn = 0; turn < 40; ++turn) {
      const before = project.scene.value;
      const [name, edit] = random.pick(Object.entries(editsOf(before, random)));
      const where = `seed ${seed}, turn ${turn}, ${name}`;
      await project.edit(name, edit).catch((error) => {
        assert.equal(error.constructor, Error, `${where}: ${error.stack}`);
        assert.ok(!["duplicate", "paint", "prefab"].includes(name), `${where}: ${error}`);
        assert.equal(project.scene.value, before, where);
        ++refused;
      });
      if (project.scene.value === before) continue;
      made.add(name);
      texts.push(project.text());
      assert.deepEqual(await checkScene(project.text(), where), project.scene.value, where);
    }
    for (const text of texts.toReversed()) {
      assert.equal(project.text(), text);
      await project.undo();
    }
    assert.equal(project.standing.value, "opened");
    for (const text of texts) {
      assert.equal(project.text(), text);
      await project.redo();
    }
  }
  assert.equal(made.size, 13, "each kind of edit was made");
  assert.ok(refused > 20, `${refused} edits were refused`);
});

test("a rename reaches joints, pairs and bones, and changes no other character of a line", async () => {
  const project = await levelAfter(
    (scene) => rename(scene, [0, 1], "gate"),
    (scene) => rename(scene, [1, 0, 0], "skull"),
  );
  const renamed = LEVEL.replaceAll('"door"', '"gate"').replaceAll('"head"', '"skull"');
  assert.equal(project.text(), renamed);
});

test("deleting an entity takes what names it", async () => {
  const project = await levelAfter(
    (scene) => remove(scene, [0, 0]),
    (scene) => remove(scene, [1, 0, 0]),
  );
  const { entities, ...links } = project.scene.value;
  assert.deepEqual(links, {});
  assert.deepEqual(entities[1].ragdoll, { bones: [{ bone: "trunk" }] });
});

test("a duplicate has joints of its own", async () => {
  const { joints, ignoredPairs } = (await levelAfter((scene) => duplicate(scene, [0]))).scene.value;
  assert.deepEqual(joints?.[1], { kind: "hinge", a: "post 2", b: "door 2" });
  assert.deepEqual(ignoredPairs?.[1], ["door 2", "post 2"]);
});

test("a pivot in the world goes along when both ends of its joint move, and only then", async () => {
  const hinge = { kind: "hinge", a: "post", b: "door", at: [2.5, 1, 0], axis: [1, 0, 0] };
  const pose = transformOf({ position: [0, 0, 5], rotation: rotationOf([0, 90, 0]) });
  const project = await levelAfter(
    (scene) => ({ scene: patch(scene, { joints: [hinge] }) }),
    (scene) => transform(scene, [0, 1], pose),
  );
  assert.deepEqual(project.scene.value.joints, [hinge]);
  await project.edit("", (scene) => transform(scene, [0], pose));
  assert.deepEqual(project.scene.value.joints, [{ ...hinge, at: [0, 1, 4], axis: [0, 0, -1] }]);
});

test("an entity takes its comments and its digits to a new parent", async () => {
  const text = (await levelAfter((scene) => move(scene, [1], [0, 0]))).text();
  for (const kept of [
    "// A door",
    "/* The frame, in oak. */",
    "// Fixed.",
    "// Last.",
    "1.50",
    "12345678901234567891",
  ]) {
    assert.ok(text.includes(kept), `${kept} is in ${text}`);
  }
});

test("each of the repository's scenes is saved as it was opened, and with an edit loses nothing", async () => {
  for (const name of readdirSync(join(root, "scenes")).filter((file) => file.endsWith(".json"))) {
    const bytes = readFileSync(join(root, "scenes", name));
    const project = await Project.open(bytes, name);
    assert.equal(project.text(), bytes.toString());
    await project.edit("", (scene) => add(scene, [], { name: "new" }));
    assert.deepEqual(await checkScene(project.text(), name), project.scene.value);
  }
});
