// Save changes the edit, and no other byte.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createScanner, findNodeAtLocation, parseTree } from "jsonc-parser";
import {
  add,
  duplicate,
  move,
  remove,
  transform,
} from "../../playground/src/editor/model/edits.ts";
import { transformOf } from "../../playground/src/editor/model/pose.ts";
import { renamePrefab } from "../../playground/src/editor/model/prefabs.ts";
import { DATA_ONLY, Project } from "../../playground/src/editor/model/project.ts";
import { entityAt, patch, walk, withEntity } from "../../playground/src/editor/model/tree.ts";
import { checkScene } from "../../playground/src/scene/check.ts";
import { Random } from "../js/support/calls.mjs";
import { root } from "../js/support/programs.mjs";

/** @typedef {import("../../playground/src/scene/types.ts").SceneFile} SceneFile */
/** @typedef {(string | number)[]} Place */

const SAMPLES = globSync(
  ["scenes/*.json", "playground/templates/*.json", "tests/scene/samples/*.json"],
  { cwd: root },
).sort();

/** @type {Record<string, (text: string) => Buffer>} */
const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16 LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

/** The same scene with comments, spaces and trailing commas strewn in. @param {string} text @param {Random} random */
function untidy(text, random) {
  const newline = random.pick(["\n", "\r\n", "\r"]);
  const gaps = [" ", "\t", " /* oak, é 🌲 */", '/*"*/ /**/', ` // a, [b]${newline}`, newline];
  const scanner = createScanner(text, true);
  let [result, last] = ["", ""];
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    let token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (/^[\]}]/.test(token) && !/^[[{,]/.test(last) && random.pick([true, false])) result += ",";
    if (/^-?\d+\.\d+$/.test(token)) token += random.pick(["", "0", "000123", "e0"]);
    result += (random.between(0, 1) < 0.3 ? random.pick(gaps) : "") + token;
    last = token;
  }
  return result;
}

/** @param {unknown} value @param {Place} place @returns {[Place, unknown][]} */
function leavesOf(value, place = []) {
  if (typeof value !== "object" || value === null) return [[place, value]];
  return Object.entries(value).flatMap(([key, part]) =>
    leavesOf(part, [...place, Array.isArray(value) ? Number(key) : key]),
  );
}

/** @template {object} T @param {T} value @param {Place} place @param {unknown} leaf @returns {T} */
function withLeaf(value, [key, ...rest], leaf) {
  const part = rest.length > 0 ? withLeaf(Object(Reflect.get(value, key)), rest, leaf) : leaf;
  return Array.isArray(value)
    ? Object(value.with(Number(key), part))
    : patch(value, Object({ [key]: part }));
}

/** @param {string} text @param {Place} place @param {unknown} leaf */
function spliced(text, place, leaf) {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const node = tree && findNodeAtLocation(tree, place);
  assert.ok(node, `${place} is in the text`);
  return text.slice(0, node.offset) + JSON.stringify(leaf) + text.slice(node.offset + node.length);
}

/** Each sample as it is, and as someone untidy would keep it. */
async function* openedSamples() {
  assert.ok(SAMPLES.length > 20);
  for (const [seed, name] of SAMPLES.entries()) {
    const random = new Random(seed);
    const tidy = readFileSync(join(root, name), "utf8");
    for (const text of [tidy, untidy(tidy, random)]) {
      const [encoding, encode] = random.pick(Object.entries(ENCODINGS));
      const project = await Project.open(encode(text), name);
      yield { project, text, encode, random, where: `${name} in ${encoding}` };
    }
  }
}

test("any one edit of any sample file changes only that value's bytes", async () => {
  for await (const { project, text, encode, random, where } of openedSamples()) {
    /** @param {Place} place @param {unknown} leaf @param {(scene: SceneFile) => SceneFile} change */
    async function check(place, leaf, change) {
      // The engine need not like the value, so it is not asked.
      await project.edit("", (scene) => ({ scene: change(scene) }), DATA_ONLY);
      const expected = spliced(text, place, leaf);
      assert.equal(project.text(), expected, `${where}: ${place}`);
      assert.ok(encode(expected).equals(project.bytes()), `${where}: ${place}`);
      await project.undo();
    }
    const { entities } = project.scene.value;
    const leaves = leavesOf(project.scene.value);
    for (let turn = 0; turn < 15; ++turn) {
      const [place, old] = random.pick(leaves);
      const leaf =
        { boolean: !old, string: `${old}"é` }[String(typeof old)] ?? random.between(-9, 9);
      await check(place, leaf, (scene) => withLeaf(scene, place, leaf));
    }
    // As the Inspector's Transform does it, with many digits or back to the default.
    const placed = [...walk(entities)].filter(([{ position }]) => position);
    for (let turn = 0; turn < 5 && placed.length > 0; ++turn) {
      const [[entity, path], axis] = [random.pick(placed), random.pick([0, 1, 2])];
      const typed = entity.position?.[axis] && turn % 2 ? 0 : random.between(-9, 9);
      const next = transformOf(entity);
      next.position.setComponent(axis, typed);
      const place = path.flatMap((index, depth) => [depth > 0 ? "children" : "entities", index]);
      await check([...place, "position", axis], typed, (scene) =>
        // A joint's pivot in the world is meant to go along.
        patch(transform(scene, path, next).scene, { joints: scene.joints }),
      );
    }
  }
});

test("adding, removing and moving leave an untidy file true, and keep the others' comments", async () => {
  for await (const { project, text, random, where } of openedSamples()) {
    const count = (/** @type {string} */ all) => all.match(/oak|\[b\]/g)?.length ?? 0;
    const last = project.scene.value.entities.length;
    const edit = (/** @type {Parameters<Project["edit"]>[1]} */ how) =>
      project.edit("", how, DATA_ONLY);
    await edit((scene) => add(scene, [], { name: "new" }));
    await edit((scene) => move(scene, [0], [last, 0]));
    const [, path] = random.pick([...walk(project.scene.value.entities)]);
    await edit((scene) => ({
      scene: withEntity(scene, path, (old) =>
        patch(old, { position: undefined, scale: [1, 1, 1] }),
      ),
    }));
    assert.equal(count(project.text()), count(text), where);
    await edit((scene) => remove(scene, [0]));
    assert.deepEqual(await checkScene(project.text(), where), project.scene.value, where);
  }
});

test("an emptied field, a renamed prefab and a copy keep what was written", async () => {
  const text = `{ "entities": [
  { "name": "a", // First.
    "position": [1, 0, 0], // By the door.
    "data": { "seed": 12345678901234567891 } }
], "prefabs": { /* Oak. */ "crate": { "scale": [1.0, 1, 1] }, "keg": {} } }`;
  /** @param {(scene: SceneFile) => SceneFile} change */
  async function after(change) {
    const project = await Project.open(text, "a.json");
    await project.edit("", (scene) => ({ scene: change(scene) }));
    return project.text();
  }
  assert.equal(
    await after((scene) => withEntity(scene, [0], (old) => patch(old, { position: undefined }))),
    text.replace('"position": [1, 0, 0], ', ""),
  );
  assert.equal(
    await after((scene) => withLeaf(scene, ["entities", 0, "data", "seed"], 7)),
    text.replace("12345678901234567891", "7"),
  );
  assert.equal(
    await after((scene) => renamePrefab(scene, "crate", "box")),
    text.replace("crate", "box"),
  );
  const copied = await after((scene) => duplicate(scene, [0]).scene);
  assert.equal(copied.match(/12345678901234567891/g)?.length, 2);
  const there = await after((scene) => {
    const pose = transformOf(entityAt(scene, [0]));
    const grown = transform(scene, [0], { ...pose, scale: pose.scale.clone().setX(2) }).scene;
    return transform(grown, [0], pose).scene;
  });
  assert.equal(there, text, "a key that the editor added goes again at its default");
});

test("bytes that are not text are refused with the cause", async () => {
  const text = '{ "entities": [{ "name": "café" }] }';
  await assert.rejects(
    Project.open(Buffer.from(text, "latin1"), "a.json"),
    /^RangeError: a\.json.*UTF-8/,
  );
  await assert.rejects(
    Project.open(ENCODINGS["UTF-16 LE"](text).subarray(0, -1), "a.json"),
    /UTF-16/,
  );
  await assert.rejects(Project.open(Buffer.from(text, "utf16le"), "a.json"), /UTF-8/);
});
