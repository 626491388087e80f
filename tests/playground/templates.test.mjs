import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { checkScene, hasScripts } from "../../playground/src/scene/index.ts";
import { TEMPLATES } from "../../playground/templates/index.ts";
import { built, temporaryFolder, textFrom, writeFiles } from "../js/support/programs.mjs";
import { named, start, template } from "./support/games.mjs";
import { ROUTES } from "./support/routes.mjs";

/** @param {import("./support/games.mjs").SceneFile} scene @param {number} ticks */
function nativeHash(scene, ticks) {
  const folder = temporaryFolder();
  writeFiles(folder, { "scene.json": JSON.stringify(scene) });
  const words = ["run", join(folder, "scene.json"), "--ticks", `${ticks}`, "--json"];
  return JSON.parse(textFrom(built("plumb"), words)).hash;
}

for (const { id, load } of TEMPLATES) {
  test(`${id}: plumb run reads it, and it plays and rewinds with no error`, async (context) => {
    const scene = await load();
    const ticks = id === "pile" ? 70 : 300;
    const expected = nativeHash(scene, ticks);
    assert.deepEqual(await checkScene(scene, id), scene);
    const { game, errors } = await start(context, scene);
    game.step(ticks);
    game.draw();
    const { hash } = game.figures();
    if (!hasScripts(scene)) assert.equal(hash, expected);
    game.timeline.seek(ticks / 2);
    game.step(ticks / 2);
    assert.equal(game.figures().hash, hash);
    assert.deepEqual(errors, []);
    assert.deepEqual(scene, await load());
  });
}

test("physics: the balls scatter the crates, to the same hash at any frame rate", async (context) => {
  const scene = await template("physics");
  assert.equal(hasScripts(scene), false);
  const { game } = await start(context, scene);
  const top = named(game, "crate 36").position;
  for (let frame = 0; frame < 144; ++frame) game.frame(1 / 144);
  assert.equal(game.tick, 60);
  assert.ok(top.y > 4.4);
  for (let frame = 0; frame < 80; ++frame) game.frame(1 / 20);
  assert.ok(top.y < 2.5);
  assert.equal(game.figures().hash, nativeHash(scene, 300));
});

for (const [id, route] of Object.entries(ROUTES)) {
  test(`${id}: the hero reaches the finish, and again after a rewind`, async (context) => {
    const { game, errors } = await start(context, await template(id));
    route(game);
    const { text, tick } = game;
    const { hash } = game.figures();
    assert.match(text, /^Finished in \d+\.\d s, with ([6-9]|10) of 10 coins$/);
    assert.ok(named(game, "confetti"));
    game.timeline.seek(game.timeline.first);
    assert.equal(game.tick, tick - 600);
    assert.match(game.text, /^\d of 10 coins$/);
    while (game.tick < tick) game.frame(1 / 144);
    assert.deepEqual([game.text, game.figures().hash, errors], [text, hash, []]);
  });
}

test("course: a fall brings the hero back", async (context) => {
  const { game } = await start(context, await template("course"));
  const { position } = named(game, "hero");
  game.controls.hold(0, -1);
  game.step(80);
  assert.ok(position.y < 0);
  game.controls.hold(0, 0);
  game.step(80);
  assert.deepEqual(position.toArray().map(Math.round), [0, 1, 1]);
});

test("joints: the stick drives the cart, and the lift goes up and down", async (context) => {
  const { game } = await start(context, await template("joints"));
  game.controls.hold(1, 0);
  game.step(200);
  assert.ok(named(game, "cart").position.x > 3);
  assert.ok(named(game, "cargo").position.y > 3);
  game.step(200);
  assert.ok(named(game, "cargo").position.y < 1);
});

test("joints: the fence holds the cart, however it is driven", async (context) => {
  for (const swerves of [
    [1, 1, 1],
    [-1, -1, -1],
    [-1, 1, -1, 1],
  ]) {
    const { game } = await start(context, await template("joints"));
    for (const x of swerves) {
      game.controls.hold(x, 0);
      game.step(360);
      const { position } = named(game, "cart");
      assert.ok(
        Math.abs(position.x) < 10.5 && Math.abs(position.y - 0.6) < 0.3,
        `${position.toArray()}`,
      );
    }
  }
});

test("ragdolls: the dummies tumble down, and Jump throws another", async (context) => {
  const { game, errors } = await start(context, await template("ragdolls"));
  game.controls.hold(0, 0, ["jump"]);
  game.step(360);
  for (const name of ["dummy 1", "dummy 2", "dummy 3", "dummy"]) {
    const dummy = named(game, name);
    const hips = dummy.children[0].getWorldPosition(dummy.position.clone());
    assert.ok(
      game.runner.api(dummy).isRagdoll() && hips.y < 2.5,
      `${name} is at ${hips.toArray()}`,
    );
  }
  assert.deepEqual(errors, []);
});

test("ragdolls: those that were thrown and removed rewind", async (context) => {
  const { game, errors } = await start(context, await template("ragdolls"));
  const hashes = [];
  for (let tick = 0; tick < 180; ++tick) {
    hashes.push(game.figures().hash);
    game.controls.hold(0, 0, tick % 10 === 0 ? ["jump"] : []);
    game.step();
  }
  assert.equal(game.runner.root.getObjectsByProperty("name", "dummy").length, 12);
  for (const tick of [20, 150, 95, 5]) {
    game.timeline.seek(tick);
    game.step(25);
    assert.equal(game.figures().hash, hashes[tick + 25]);
  }
  assert.deepEqual(errors, []);
});

test("pile: thousands of bodies are a handful of meshes", async (context) => {
  const { game } = await start(context, await template("pile"));
  game.step();
  assert.ok(game.figures().awakeBodies >= 2000);
  assert.equal(game.looks.group.children.length, 3);
});
