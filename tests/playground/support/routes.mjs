// Players for the two courses. They act only through the stick and the jump button.
// It imports nothing, so that a page can run it too.

/** @typedef {import("../../../playground/src/game/index.ts").Game} Game */

/** @param {boolean} isSo @param {string} message */
function check(isSo, message) {
  if (!isSo) throw new Error(message);
}

/** @param {Game} game */
function playerOf(game) {
  /** @param {string} name */
  const named = (name) => {
    const object = game.root.getObjectByName(name);
    if (!object) throw new Error(`the game has no entity named ${name}`);
    return object;
  };
  const hero = named("hero");
  const isGrounded = () => game.runner.api(hero).report()?.grounded === true;
  /** @param {number} x @param {number} z @param {string[]} buttons */
  const tick = (x, z, buttons = []) => {
    check(game.tick < 6000, `the hero is stuck at ${hero.position.toArray()}`);
    check(hero.position.y > -2, `the hero fell at ${hero.position.toArray()}`);
    game.controls.hold(x, -z, buttons);
    game.step();
  };
  /** @param {() => boolean} isDone */
  const wait = (isDone) => {
    while (!isDone()) tick(0, 0);
  };
  /** @param {number} x @param {number} z @param {string[]} [buttons] */
  const run = (x, z, buttons) => {
    const away = () => [x - hero.position.x, z - hero.position.z];
    for (let ticks = 0; ticks < 3 || Math.hypot(...away()) > 0.2 || !isGrounded(); ++ticks) {
      const [across, along] = away();
      tick(1.5 * across, 1.5 * along, buttons);
    }
    tick(0, 0);
  };
  /** @param {number} x @param {number} z */
  const jump = (x, z) => run(x, z, ["jump"]);
  /** @param {string} name */
  const place = (name) => named(name).position;
  return { hero, tick, wait, run, jump, place };
}

/** @type {Record<string, (game: Game) => void>} */
export const ROUTES = {
  course(game) {
    const { run, jump, wait, place } = playerOf(game);
    run(0, -7.5);
    jump(0, -11);
    run(0.8, -12);
    jump(2.5, -15.5);
    run(1.6, -16.5);
    jump(-0.5, -20);
    run(0, -21);
    jump(0, -24);
    run(0, -28.5);
    wait(() => place("ferry").z < -32);
    wait(() => place("ferry").z > -31);
    jump(0, -31);
    wait(() => place("ferry").z < -39);
    // Round the sweeper's reach.
    for (const [x, z] of [
      [0, -41.3],
      [3.7, -41.3],
      [3.7, -48.7],
      [0, -48.75],
    ])
      run(x, z);
    wait(() => place("lift").y > 2);
    wait(() => place("lift").y < 1.4);
    jump(0, -51);
    wait(() => place("lift").y > 5.2);
    jump(0, -54);
    run(0, -59);
  },
  platformer(game) {
    const { hero, tick, run, jump, wait, place } = playerOf(game);
    run(6, 0);
    jump(6, 0);
    check(hero.position.y > 2.5, "it jumps up through a ledge, and stands on it");
    for (let ticks = 0; ticks < 40; ++ticks) tick(0, 1);
    check(hero.position.y < 1, "it drops back through");
    for (const x of [6, 8.5, 12]) jump(x, 0);
    run(15, 0);
    jump(19, 0);
    run(21.5, 0);
    wait(() => place("ferry").x > 25);
    wait(() => place("ferry").x < 24);
    jump(24, 0);
    wait(() => place("ferry").x > 32);
    jump(35, 0);
    run(38.7, 0);
    jump(43, 0);
    run(44.6, 0);
    for (const x of [47.5, 50]) jump(x, 0);
    run(58, 0);
  },
};
