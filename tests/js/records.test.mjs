// Each field of the manifest, a new one too, goes all the way from JavaScript to the hash.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALL_LAYERS, createPhysics, diffSnapshots, Layer, restorePhysics } from "plumb-physics";
import { body } from "../../records/body.ts";
import { camelCase } from "../../tools/generate/text.ts";
import { defaultOf, TYPES } from "../../tools/generate/types.ts";
import { cube } from "./support/worlds.mjs";

/** @import { BodyDesc } from "plumb-physics" */
/** @import { Field } from "../../records/field.ts" */

/** @type {Record<string, unknown>} */
const SAMPLES = {
  vec3: [1, 2, 3],
  position: [1, 2, 3],
  quat: [0, 1, 0, 0],
  locks: [true, false, true],
  layer: 4,
  mask: 5,
  uint: 3,
};

/** One in range that is not its default. @param {Field} field */
function sampleOf(field) {
  const { enumeration } = TYPES[field.type];
  if (enumeration) return Object.keys(enumeration.values)[1];
  return field.type === "bool" ? !defaultOf(field) : (SAMPLES[field.type] ?? 0.375);
}

/** @param {Partial<BodyDesc>} desc */
function worldWith(desc) {
  const world = createPhysics();
  world.addBody({ shape: cube, ...desc });
  return world;
}

for (const field of body.fields.filter(({ name, store }) => name !== "id" && store !== null)) {
  const [name, value] = [camelCase(field.name), sampleOf(field)];
  test(`a body's ${name} is hashed, and stored under its name alone`, () => {
    const [plain, made] = [worldWith({}), worldWith({ [name]: value })];
    const found = diffSnapshots(plain.snapshot(), made.snapshot())
      .filter(({ field }) => !/^(has|awake)/.test(field))
      .map(({ field, second }) => [field, second]);
    assert.deepEqual(found, [[name, Array.isArray(value) ? `[${value.join(", ")}]` : `${value}`]]);
    assert.notEqual(made.stateHash64(), plain.stateHash64());
    assert.equal(restorePhysics(made.snapshot()).stateHash64(), made.stateHash64());

    if (!field.group) return;
    const asPart = worldWith({ shape: { compound: [{ ...cube, [name]: value }] } });
    assert.deepEqual(asPart.collider(1, 0), made.collider(1, 0));
    assert.notEqual(
      asPart.stateHash64(),
      made.stateHash64(),
      "its body would give another part less",
    );
    if (field.group !== "material") return;
    plain.setMaterial(1, { [name]: value });
    assert.deepEqual(plain.snapshot(), made.snapshot());
  });
}

test("a short form means what the long one does", () => {
  /** @param {Partial<BodyDesc>} first @param {Partial<BodyDesc>} second */
  const same = (first, second) =>
    assert.deepEqual(worldWith(first).snapshot(), worldWith(second).snapshot());
  same({ lockRotations: true }, { lockRotation: [true, true, true] });
  same({ mask: ~Layer.Enemy }, { mask: ALL_LAYERS - 4 });
});
