// What is drawn is what collides.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Raycaster, Vector3 } from "three";
import { checkScene, entityFromGlb } from "../../playground/src/scene/index.ts";
import { Random } from "../js/support/calls.mjs";
import { root } from "../js/support/programs.mjs";
import { BALL, named, start } from "./support/games.mjs";

const DOWN = new Vector3(0, -1, 0);

test("rays meet the looks of every scene in scenes/ where they meet its colliders", async (context) => {
  const random = new Random(1);
  for (const file of readdirSync(join(root, "scenes")).filter((name) => name.endsWith(".json"))) {
    const scene = await checkScene(readFileSync(join(root, "scenes", file)), file);
    const { game, errors } = await start(context, scene);
    let [rays, misfits] = [0, 0];
    game.runner.root.traverse((object) => {
      for (let count = 0; count < 8; ++count) {
        const origin = object.getWorldPosition(new Vector3());
        origin.add(new Vector3(random.between(-1, 1), 50, random.between(-0.4, 0.4)));
        const solid = game.runner.raycast(origin, DOWN, Infinity, { includeSensors: true });
        const drawn = game.looks.pick(new Raycaster(origin, DOWN));
        ++rays;
        if (Math.abs((solid?.distance ?? 0) - (drawn?.distance ?? 0)) > 0.06) ++misfits;
      }
    });
    // A round shape is drawn with flats, which a grazing ray misses.
    assert.ok(misfits <= 0.03 * rays, `${file}: ${misfits} of ${rays}`);
    assert.deepEqual(errors, []);
  }
});

test("a mirrored entity is drawn mirrored, and odd data is drawn as none or told", async (context) => {
  const wedge = {
    shapes: [{ convexHull: [0, 0, -1, 0, 0, 1, 2, 0, -1, 2, 0, 1, 2, 2, -1, 2, 2, 1] }],
  };
  const odd = [5, "text", null, [], { look: 1, scripts: "x", camera: [] }, { look: { color: 7 } }];
  const entities = [
    { name: "wedge", scale: [-1, 1, 1], collider: wedge },
    ...odd.map((data) => ({ ...BALL, position: [9, 0, 0], data })),
    { name: "broken", data: { look: { shapes: [{ box: "big" }] } } },
  ];
  const { game, errors } = await start(
    context,
    await checkScene(JSON.stringify({ entities }), "odd"),
  );
  const hit = game.looks.pick(new Raycaster(new Vector3(-1.5, 9, 0), DOWN));
  assert.deepEqual([hit?.object.name, hit?.point.y.toFixed(3)], ["wedge", "1.500"]);
  assert.deepEqual(
    errors.map(({ entity }) => entity),
    ["broken"],
  );
});

/** One large triangle, a metre up. @param {object} [buffer] */
function glb(buffer) {
  const points = Buffer.from(new Float32Array([-9, 0, 9, 9, 0, 9, 0, 0, -9]).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [0, 1, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: "VEC3",
        min: [-9, 0, -9],
        max: [9, 0, 9],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, ...buffer }],
  });
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  /** @param {number[]} values */
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const [head, first, second] = ["glTF", "JSON", "BIN\0"].map((tag) => Buffer.from(tag));
  return Buffer.concat([
    head,
    words(2, 64 + text.length, text.length),
    first,
    text,
    words(36),
    second,
    points,
  ]);
}

test("a .glb becomes an entity that is drawn and collides; a bad one is refused", async (context) => {
  const model = await entityFromGlb(glb(), "deck.glb");
  const { game } = await start(context, {
    entities: [model, { ...BALL, name: "ball", position: [0, 3, 0] }],
  });
  await new Promise((resolve) => {
    game.looks.onLoad = () => resolve(undefined);
    if (game.looks.group.children.length > 1) resolve(undefined);
  });
  game.step(120);
  game.draw();
  assert.equal(named(game, "ball").position.y.toFixed(1), "1.5");
  assert.equal(game.looks.pick(new Raycaster(new Vector3(2, 9, 2), DOWN))?.object.name, "deck");
  await assert.rejects(entityFromGlb(Buffer.from("{}"), "a.glb"), /a\.glb: it is not a \.glb file/);
  await assert.rejects(entityFromGlb(glb().subarray(0, 60), "b.glb"), /b\.glb: /);
  await assert.rejects(
    entityFromGlb(glb({ uri: "deck.bin" }), "c.glb"),
    /another file, "deck.bin"/,
  );
});
