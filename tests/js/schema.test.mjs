// The scene file's JSON Schema, as an editor would use it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse } from "jsonc-parser";
import { root } from "./support/programs.mjs";

/** @param {string} path */
const read = (path) => parse(readFileSync(join(root, path), "utf8"));

const ajv = new Ajv2020({ strictTypes: false });
const satisfiesSchema = ajv.compile(read("schema/scene.schema.json"));

for (const folder of ["scenes", "playground/templates", "tests/scene/samples"]) {
  test(`each scene in ${folder} satisfies the schema`, () => {
    const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
    const scenes = names.filter((name) => name.endsWith(".json"));
    assert.ok(scenes.length > 0);
    for (const name of scenes) {
      const isValid = satisfiesSchema(read(join(folder, name)));
      assert.ok(isValid, `${name}: ${ajv.errorsText(satisfiesSchema.errors)}`);
    }
  });
}

test("the schema finds each kind of mistake, at its place", () => {
  const ends = { a: "door", b: "post" };
  /** @type {[scene: object, place: string][]} */
  const mistakes = [
    [{ entities: [{ rigidbody: {} }] }, "/entities/0"],
    [{ entities: [{ rigidBody: { restitution: 2 } }] }, "/entities/0/rigidBody/restitution"],
    [{ entities: [{ character: { mask: ["prop"] } }] }, "/entities/0/character/mask/0"],
    [
      { entities: [{ collider: { shapes: [{ sphere: 1, box: [1, 1, 1] }] } }] },
      "/entities/0/collider/shapes/0",
    ],
    [{ entities: [], joints: [ends] }, "/joints/0"],
    [{ entities: [], joints: [{ ...ends, kind: "rope", coneLimit: 1 }] }, "/joints/0/kind"],
    [{ entities: [], joints: [{ ...ends, kind: "rope", length: 1, maxLength: 1 }] }, "/joints/0"],
  ];
  for (const [scene, place] of mistakes) {
    assert.equal(satisfiesSchema(scene), false, place);
    assert.equal(satisfiesSchema.errors?.[0].instancePath, place);
  }
});
