// Games in Node, with no renderer.

import assert from "node:assert/strict";
import { Game } from "../../../playground/src/game/index.ts";
import { TEMPLATES } from "../../../playground/templates/index.ts";

/** @typedef {import("../../../playground/src/scene/types.ts").SceneFile} SceneFile */
/** @typedef {import("../../../playground/src/scene/types.ts").SceneEntity} SceneEntity */

/** @type {SceneEntity} */
export const FLOOR = {
  name: "floor",
  position: [0, -0.5, 0],
  static: true,
  collider: { shapes: [{ box: [20, 0.5, 20] }] },
};

/** @type {SceneEntity} */
export const BALL = { rigidBody: {}, collider: { shapes: [{ sphere: 0.5 }] } };

/** @param {string} id */
export function template(id) {
  const found = TEMPLATES.find((each) => each.id === id);
  assert.ok(found, `no template is named ${id}`);
  return found.load();
}

/**
 * A game that stops when the test ends, with the errors and logs that it has told.
 * @param {import("node:test").TestContext} context
 * @param {SceneFile} scene
 * @param {import("../../../playground/src/game/index.ts").GameOptions} [options]
 */
export async function start(context, scene, options) {
  /** @type {import("../../../playground/src/game/index.ts").GameError[]} */
  const errors = [];
  /** @type {string[]} */
  const logs = [];
  const game = await Game.start(scene, {
    onError: (error) => errors.push(error),
    onLog: (text) => logs.push(text),
    ...options,
  });
  context.after(() => game.stop());
  return { game, errors, logs };
}

/** @param {Game} game @param {string} name */
export function named(game, name) {
  const object = game.root.getObjectByName(name);
  assert.ok(object, `the game has no entity named ${name}`);
  return object;
}
