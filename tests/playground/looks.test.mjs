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
import { platformGlb } from "./support/glb.mjs";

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

test("a .glb becomes an entity that is drawn and collides; a bad one is refused", async (context) => {
  const model = await entityFromGlb(platformGlb(1), "deck.glb");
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
  assert.equal(game.looks.pick(new Raycaster(new Vector3(2, 9, 1), DOWN))?.object.name, "deck");
  const packed = { extensionsUsed: ["KHR_draco_mesh_compression"] };
  for (const [bytes, reason] of /** @type {const} */ ([
    [Buffer.from("{}"), /bad\.glb: it is not a \.glb file/],
    [platformGlb(1).subarray(0, 6), /bad\.glb: it is cut short/],
    [platformGlb(1).subarray(0, -4), /bad\.glb: it is cut short/],
    [platformGlb(1, packed), /bad\.glb: it is compressed with DRACO/],
    [
      platformGlb(1, { buffers: [{ byteLength: 72, uri: "deck.bin" }] }),
      /another file, "deck.bin"/,
    ],
  ])) {
    await assert.rejects(entityFromGlb(bytes, "bad.glb"), reason);
  }
});
