// Running out of memory, in a module whose memory cannot grow beyond 16 MB. A trap fails any test.

import assert from "node:assert/strict";
import { test } from "node:test";
import { binary, cube, Game } from "./game.mjs";
import { constants as c, PlumbFailure, sizeOf } from "./module.mjs";

const cramped = (() => {
  // The memory section ends with the most pages, 32,768. That becomes 256, in as many bytes.
  const bytes = Buffer.from(binary);
  const section = /^(..)*?05060101..808002/.exec(bytes.toString("hex"));
  assert.ok(section);
  bytes.set([0x80, 0x82, 0], section[0].length / 2 - 3);
  return new WebAssembly.Module(bytes);
})();

const unchanged = { code: c.OUT_OF_MEMORY, message: "out of memory: no world has changed" };
const lost = { code: c.OUT_OF_MEMORY, message: /^out of memory: the world is lost/ };

/** Takes all free memory. @param {Game} game */
function takeAll(game) {
  const blocks = [];
  let bytes = 0;
  for (let size = 1 << 24; size >= 8; size /= 2) {
    for (let at = game.raw.plumb_allocate(size); at; at = game.raw.plumb_allocate(size)) {
      blocks.push(at);
      bytes += size;
    }
  }
  return { blocks, bytes };
}

/** @param {Game} game @param {number[]} blocks */
function giveBack(game, blocks) {
  for (const at of blocks) game.raw.plumb_free(at);
}

/** @param {Game} game */
function freeBytes(game) {
  const { blocks, bytes } = takeAll(game);
  giveBack(game, blocks);
  return bytes;
}

/** Whether the call went through. Otherwise it must have been refused. @param {() => unknown} call */
function fits(call) {
  try {
    call();
    return true;
  } catch (error) {
    if (!(error instanceof PlumbFailure)) throw error;
    assert.deepEqual({ code: error.code, message: error.message }, unchanged);
    return false;
  }
}

/** Repeats a call that needs its arguments made only once, until it is refused. @param {() => unknown} call */
function countUntilRefused(call) {
  let count = 0;
  while (fits(call)) ++count;
  return count;
}

/** @param {Game} game @param {number} side */
function hills(game, side) {
  const heights = game.floats(Array.from({ length: side * side }, (_, index) => (index % 7) / 9));
  const grid = { rows: side, columns: side, count: side * side, field_size: [30, 1, 30] };
  return game.make("PlumbShape", { kind: c.SHAPE_HEIGHT_FIELD, heights, ...grid });
}

/** @param {Game} game */
function fillWithStacks(game) {
  for (let index = 0; index < 200; ++index) {
    game.add(cube, {
      position: [
        2 * (index % 10),
        0.5 + Math.floor(index / 100),
        2 * (Math.floor(index / 10) % 10),
      ],
    });
  }
  game.step(2);
  return game;
}

/** @type {Record<string, (game: Game) => () => unknown>} Each makes the arguments of a call. */
const calls = {
  "adding a mesh": (game) => {
    const desc = game.make("PlumbBodyDesc", { type: c.BODY_STATIC }, { init: "body_desc_init" });
    const shape = hills(game, 120);
    return () => game.get("body_add", game.world, desc, shape);
  },
  "adding a mesh as a trigger": (game) => {
    const [shape, position] = [hills(game, 120), game.position([0, 1, 0])];
    return () => game.get("body_add_trigger", game.world, shape, position);
  },
  "giving a body 2,000 parts": (game) => {
    const [count, shape, size] = [2000, game.make("PlumbShape", cube), sizeOf("PlumbPart")];
    const parts = game.allocate(count * size);
    for (let index = 0; index < count; ++index) {
      const values = { shape, position: [index, -9, 0] };
      game.make("PlumbPart", values, { init: "part_init", at: parts + index * size });
    }
    const compound = game.make("PlumbShape", { kind: c.SHAPE_COMPOUND, count, parts });
    return () => game.call("body_set_shape", game.world, 1, compound);
  },
  "adding a character": (game) => {
    const values = { position: [-5, 1, -5] };
    const desc = game.make("PlumbCharacterDesc", values, { init: "character_desc_init" });
    // So that the reserve that additions need is not held already.
    game.call("world_create", 0, 0, game.out);
    game.call("world_destroy", game.out);
    return () => game.get("character_add", game.world, desc);
  },
  "a save": (game) => {
    const checkpoint = game.allocate(4);
    return () => {
      game.call("world_save", game.world, checkpoint);
      game.call("body_remove", game.world, 2);
      game.call("world_restore", game.world, game.word(checkpoint));
    };
  },
  "a snapshot": (game) => () => game.snapshot(),
  "a load": (game) => {
    const bytes = game.snapshot();
    const copy = game.copyIn(bytes);
    game.step();
    return () => game.get("world_load", game.world, copy, bytes.length);
  },
  "a world from a snapshot": (game) => {
    const bytes = game.snapshot();
    const copy = game.copyIn(bytes);
    return () => game.call("world_from_snapshot", copy, bytes.length, 0, 0, game.out, 0);
  },
  "an overlap": (game) => {
    const all = game.make("PlumbShape", { kind: c.SHAPE_SPHERE, radius: 50 });
    const centre = game.position([0, 0, 0]);
    return () => assert.equal(game.get("world_overlap", game.world, all, centre, 0, 0, 0), 201);
  },
  "debug lines": (game) => () =>
    game.get("world_debug_lines", game.world, 0, 0, sizeOf("PlumbDebugLine"), 0),
};

for (const [name, prepare] of Object.entries(calls)) {
  test(`${name} changes nothing wherever memory runs out, and works once there is room`, () => {
    const [game, roomy] = [fillWithStacks(new Game(cramped)), fillWithStacks(new Game())];
    const call = prepare(game);
    const before = game.hash();
    const free = freeBytes(game);
    let room = 8;
    for (let done = false; !done; room = Math.ceil(room * 1.15)) {
      const spared = game.allocate(room);
      const { blocks } = takeAll(game);
      giveBack(game, [spared]);
      done = fits(call);
      giveBack(game, blocks);
      if (done) break;
      assert.equal(game.hash(), before);
      // A save keeps its pages for the next, and an addition may enlarge the reserve.
      if (!/save|adding|giving/.test(name)) assert.ok(free - freeBytes(game) < 1000);
    }
    assert.ok(room > 8, "it never ran out");
    prepare(roomy)();
    game.step(3);
    roomy.step(3);
    assert.equal(game.hash(), roomy.hash());
  });
}

test("a mesh that is too large leaves its memory free, however often it is tried", () => {
  const game = new Game(cramped);
  const desc = game.make("PlumbBodyDesc", { type: c.BODY_STATIC }, { init: "body_desc_init" });
  const shape = hills(game, 1000);
  const free = freeBytes(game);
  for (let round = 0; round < 3; ++round) {
    assert.throws(() => game.get("body_add", game.world, desc, shape), unchanged);
  }
  assert.ok(free - freeBytes(game) < 1000);
});

test("thousands of abandoned calls use up no stack", () => {
  const game = fillWithStacks(new Game(cramped));
  const { blocks } = takeAll(game);
  for (let round = 0; round < 20_000; ++round) {
    assert.equal(game.raw.plumb_world_snapshot_hash(game.world, game.out, 0), c.OUT_OF_MEMORY);
  }
  giveBack(game, blocks);
  assert.ok(fits(() => game.snapshot()));
});

test("a world that has been given bodies until it refuses one still steps", () => {
  const games = [new Game(cramped), new Game()];
  const [add, addToRoomy] = games.map((game) => {
    const desc = game.make("PlumbBodyDesc", {}, { init: "body_desc_init" });
    const shape = game.make("PlumbShape", cube);
    let x = 0;
    return () => {
      x += 2;
      game.make("PlumbBodyDesc", { position: [x, 9, 0] }, { at: desc });
      game.get("body_add", game.world, desc, shape);
    };
  });
  const count = countUntilRefused(add);
  assert.ok(count > 3000, `only ${count} bodies fit`);
  for (let index = 0; index < count; ++index) addToRoomy();
  for (const game of games) game.step(3);
  assert.equal(games[0].hash(), games[1].hash());
});

test("checkpoints that fill the memory stay good, and their room is used again", () => {
  const game = fillWithStacks(new Game(cramped));
  const [handles, push] = [game.allocate(4 * 4000), game.floats([0.1, 0, 0])];
  /** @type {bigint[]} */
  const hashes = [];
  const count = countUntilRefused(() => {
    for (let id = 2; id < 202; ++id) game.call("body_set_linear_velocity", game.world, id, push);
    game.step();
    game.call("world_save", game.world, handles + 4 * hashes.length);
    hashes.push(game.hash());
  });
  assert.equal(game.word(handles + 4 * count), 0);
  game.step();
  for (const [index, hash] of hashes.entries()) {
    game.call("world_restore", game.world, game.word(handles + 4 * index));
    assert.equal(game.hash(), hash);
  }
  for (let index = 0; index < count; ++index) game.call("checkpoint_destroy", handles + 4 * index);
  game.call("world_save", game.world, handles);
  game.step();
  game.call("world_restore", game.world, game.word(handles));
  assert.equal(game.hash(), hashes.at(-1));
});

test("a step is refused while its reserve cannot be had", () => {
  const game = fillWithStacks(new Game(cramped));
  const before = game.hash();
  // Destroying any world gives the reserve up.
  game.call("world_create", 0, 0, game.out);
  game.call("world_destroy", game.out);
  const { blocks } = takeAll(game);
  assert.throws(() => game.step(), unchanged);
  giveBack(game, blocks);
  assert.equal(game.hash(), before);
});

test("a step that outgrows all memory loses its own world alone, which can be destroyed", () => {
  const game = fillWithStacks(new Game(cramped));
  const [other, hash] = [game.world, game.hash()];
  const free = freeBytes(game);
  game.world = game.get("world_create", 0, 0);
  // Half a million contacts.
  for (let index = 0; index < 1000; ++index) game.add(cube, {});
  const checkpoint = game.allocate(4);
  game.call("world_save", game.world, checkpoint);

  assert.throws(() => game.step(), lost);
  assert.throws(() => game.height(1), lost);
  assert.throws(() => game.call("world_restore", game.world, game.word(checkpoint)), lost);
  game.call("checkpoint_destroy", checkpoint);
  game.view.setUint32(game.out, game.world, true);
  game.call("world_destroy", game.out);

  assert.ok(freeBytes(game) >= free);
  game.world = other;
  assert.equal(game.hash(), hash);
  game.step();
});
