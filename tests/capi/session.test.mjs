// Makes the calls of session.c to plumb.wasm. PLUMB_SESSION names the native build of it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Game } from "./game.mjs";
import { constants as c, sizeOf } from "./module.mjs";

/** @import { Values } from "./module.mjs" */

/** @param {Game} game */
function addBodies(game) {
  const corners = game.floats([0, 0.5, 0, 0.5, -0.25, 0, -0.25, -0.25, 0.5, -0.25, -0.25, -0.5]);
  const parts = game.allocate(2 * sizeOf("PlumbPart"));
  /** @type {Values[]} */
  const shapes = [
    { kind: c.SHAPE_BOX, half_extents: [0.5, 0.25, 0.375] },
    { kind: c.SHAPE_SPHERE, radius: 0.375 },
    { kind: c.SHAPE_CAPSULE, radius: 0.25, half_height: 0.25 },
    { kind: c.SHAPE_CONVEX_HULL, count: 4, points: corners },
    { kind: c.SHAPE_COMPOUND, count: 2, parts },
    { kind: c.SHAPE_CYLINDER, radius: 0.375, half_height: 0.25 },
    { kind: c.SHAPE_ROUND_BOX, half_extents: [0.5, 0.25, 0.375], radius: 0.125 },
  ];
  for (const index of [0, 1]) {
    const values = { shape: game.make("PlumbShape", shapes[index]), position: [0.5 * index, 0, 0] };
    game.make("PlumbPart", values, { init: "part_init", at: parts + index * sizeOf("PlumbPart") });
  }
  for (let index = 0; index < 20; ++index) {
    const position = [game.raw.plumb_sin(index), index + 1, game.raw.plumb_cos(index)];
    game.add(shapes[index % 7], { position, restitution: 0.25 });
  }
}

/** @param {Game} game */
function addLevel(game) {
  const points = game.floats([-2, 0, -2, 0, 0, -2, 0, 0, 2, -2, 0, 2, -1, 0.25, 0]);
  const indices = game.words([0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0]);
  const heights = game.floats([0, 0.25, 0, 0.125, 0, 0.25]);
  game.add(
    { kind: c.SHAPE_TRIANGLE_MESH, count: 5, points, index_count: 12, indices },
    { type: c.BODY_STATIC },
  );
  game.add(
    { kind: c.SHAPE_HEIGHT_FIELD, count: 6, heights, rows: 2, columns: 3, field_size: [2, 1, 4] },
    { type: c.BODY_STATIC, position: [1, 0, 0] },
  );
  game.addTrigger({ kind: c.SHAPE_SPHERE, radius: 1 }, [0, 4, 0]);
}

/** @param {Game} game */
function addJoints(game) {
  for (let kind = c.JOINT_FIXED; kind <= c.JOINT_ROPE; ++kind) {
    const a = 4 + 2 * kind;
    const stiffness = kind === c.JOINT_SPRING ? 5 : 0;
    const flags = kind < c.JOINT_SPRING ? c.JOINT_HAS_AT : 0;
    const motor = kind === c.JOINT_HINGE ? { velocity: 2, max_force: 1 } : undefined;
    game.join({ kind, a, b: a + 1, stiffness, flags, at: [0, a, 0] }, motor);
  }
}

/** In hex. @param {Game} game */
function hitsOf(game) {
  const path = [game.position([-1, 9, 0.5]), game.floats([0.125, -1, 0]), 20, 0];
  const ball = game.make("PlumbShape", { kind: c.SHAPE_SPHERE, radius: 0.25 });
  const size = sizeOf("PlumbHit");
  const hits = game.allocate(2 * size);
  game.call("world_raycast", game.world, ...path, hits, size);
  game.call("world_shape_cast", game.world, ball, ...path, hits + size, size);
  assert.notEqual(game.read("PlumbHit", hits, "body"), 0);
  return Buffer.from(game.bytes(hits, 2 * size)).toString("hex");
}

test("the calls of a native program give its hashes, its hits and its snapshot", () => {
  const session = process.env.PLUMB_SESSION ?? "build/tests/capi/plumb_c_session";
  const lines = execFileSync(session, { encoding: "utf8" }).split("\n");
  const snapshot = new Uint8Array(Buffer.from(lines.pop() ?? "", "hex"));

  const game = new Game();
  addBodies(game);
  addLevel(game);
  addJoints(game);
  for (let tick = 0; tick < 150; ++tick) {
    if (tick === 60)
      game.call("body_apply_knockback", game.world, 2, game.position([1, 0, 2]), 3, 2, 0);
    if (tick === 90) game.call("body_remove", game.world, 3);
    game.step();
    assert.equal(`${game.hash()} ${hitsOf(game)}`, lines[tick], `tick ${tick}`);
  }
  assert.deepEqual(game.snapshot(), snapshot);
  game.call("world_from_snapshot", game.copyIn(snapshot), snapshot.length, 0, 0, game.out, 0);
  assert.equal(game.hash(game.word(game.out)), game.hash());
});
