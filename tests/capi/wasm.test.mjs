// PLUMB_WASM names plumb.wasm, and PLUMB_SESSION the native build of session.c.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { constants as c, declaredFunctions, Plumb, sizeOf } from "./module.mjs";

/** @import { Values } from "./module.mjs" */

const binary = readFileSync(process.env.PLUMB_WASM ?? "build/wasm/plumb.wasm");
const module = new WebAssembly.Module(binary);
const cube = { kind: c.SHAPE_BOX, half_extents: [0.5, 0.5, 0.5] };

/** A world with a floor, in an instance of its own. */
class Game extends Plumb {
  world = this.get("world_create", 0, 0);

  constructor() {
    super(module);
    this.call(
      "body_add_static_box",
      this.world,
      this.floats([20, 1, 20]),
      this.floats([0, -1, 0]),
      0,
    );
  }

  /** @param {Values} shape @param {Values} desc */
  add(shape, desc) {
    const body = this.make("PlumbBodyDesc", desc, { init: "body_desc_init" });
    return this.get("body_add", this.world, body, this.make("PlumbShape", shape));
  }

  step(count = 1) {
    for (let tick = 0; tick < count; ++tick) this.call("world_step", this.world);
  }

  hash(world = this.world) {
    this.call("world_state_hash64", world, this.out);
    return this.view.getBigUint64(this.out, true);
  }

  /** @param {number} id */
  height(id) {
    this.call("body_position", this.world, id, this.out);
    return this.view.getFloat32(this.out + 4, true);
  }

  snapshot() {
    const size = this.get("world_snapshot", this.world, 0, this.out + 4);
    const at = this.word(this.out + 4);
    const bytes = this.bytes(at, size).slice();
    this.raw.plumb_free(at);
    return bytes;
  }
}

test("the module imports nothing, exports the whole header, and is at most 250 KB gzipped", (t) => {
  assert.deepEqual(WebAssembly.Module.imports(module), []);
  const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
  assert.deepEqual(
    exported.filter((name) => name.startsWith("plumb_")).sort(),
    declaredFunctions.toSorted(),
  );
  const gzipped = gzipSync(binary, { level: 9 }).length;
  t.diagnostic(`${binary.length} bytes, ${gzipped} gzipped`);
  assert.ok(gzipped <= 250_000);
});

test("a box falls, raises one event as it lands, and rests", () => {
  const game = new Game();
  const box = game.add(cube, { position: [0, 2.5, 0] });
  const event = game.allocate(sizeOf("PlumbEvent"));
  let events = 0;
  for (let tick = 0; tick < 120; ++tick) {
    game.step();
    events += game.get("world_events", game.world, event, sizeOf("PlumbEvent"), 1);
  }
  assert.equal(events, 1);
  assert.deepEqual(
    ["type", "a", "b"].map((name) => game.read("PlumbEvent", event, name)),
    [c.EVENT_CONTACT_START, 1, box],
  );
  assert.ok(Math.abs(game.read("PlumbEvent", event, "speed") - Math.sqrt(2 * 9.81 * 2)) < 0.2);
  assert.ok(Math.abs(game.height(box) - 0.5) < 0.005);

  const info = game.make("PlumbWorldInfo");
  game.call("world_info", game.world, info);
  assert.deepEqual(
    ["tick", "simd", "body_count", "awake_bodies"].map((name) =>
      game.read("PlumbWorldInfo", info, name),
    ),
    [120, c.SIMD_WASM, 2, 0],
  );
  assert.equal(game.get("body_contacts", game.world, box, 0, sizeOf("PlumbContact"), 0), 4);
  game.call("body_state", game.world, box, game.make("PlumbBodyState"));
  game.call("limits", game.make("PlumbLimits"));
});

test("a bad call gives a code and a message, and changes nothing", () => {
  const game = new Game();
  const before = game.hash();
  /** @param {Values} values */
  const create = (values) =>
    game.get("world_create", 0, game.make("PlumbExecution", values, { init: "execution_init" }));
  const settings = game.make(
    "PlumbWorldSettings",
    { tick_rate: 0 },
    { init: "world_settings_init" },
  );
  /** @type {[() => unknown, number, RegExp][]} */
  const calls = [
    [() => game.add(cube, { position: [0, NaN, 0] }), c.BAD_ARGUMENT, /position\.y .* NaN/],
    [() => game.add({ kind: c.SHAPE_SPHERE, radius: -1.5 }, {}), c.BAD_ARGUMENT, /radius .* -1\.5/],
    [() => game.add({ kind: 99 }, {}), c.BAD_ARGUMENT, /shape kind/],
    [() => game.height(7), c.UNKNOWN_ID, /no body 7/],
    [() => game.call("world_step", 0), c.BAD_ARGUMENT, /world is null/],
    [() => game.call("world_step", game.allocate(64)), c.BAD_ARGUMENT, /something else/],
    [() => game.get("world_create", settings, 0), c.BAD_ARGUMENT, /tick_rate/],
    [
      () => game.call("world_load", game.world, game.allocate(99), 99, 0),
      c.BAD_ARGUMENT,
      /snapshot/,
    ],
    [() => create({ threads: 2 }), c.UNSUPPORTED, /threads must be 1 in WebAssembly/],
    [() => create({ simd: c.SIMD_AVX2 }), c.UNSUPPORTED, /avx2/],
  ];
  for (const [call, code, message] of calls) assert.throws(call, { code, message });
  assert.equal(game.hash(), before);
  assert.equal(game.raw.plumb_allocate(0xf000_0000), 0);
});

test("a destroyed world is refused", () => {
  const game = new Game();
  game.view.setUint32(game.out, game.world, true);
  game.call("world_destroy", game.out);
  game.call("world_destroy", game.out);
  assert.throws(() => game.step(), /destroyed/);
});

test("20,000 rollbacks replay the same hash in the same memory", () => {
  const game = new Game();
  for (let index = 0; index < 4; ++index) game.add(cube, { position: [0, 0.5 + index, 0] });
  const checkpoint = game.allocate(4);
  const round = () => {
    game.call("world_save", game.world, checkpoint);
    game.call("body_remove", game.world, 3);
    game.step();
    const hash = game.hash();
    game.call("world_restore", game.world, game.word(checkpoint));
    return hash;
  };
  const start = game.hash();
  const expected = round();
  const memory = game.memory.buffer.byteLength;
  for (let count = 0; count < 20_000; ++count) assert.equal(round(), expected);
  assert.notEqual(expected, start);
  assert.equal(game.hash(), start);
  assert.equal(game.memory.buffer.byteLength, memory);
});

test("memory grows with the world, and moved poses stay where they were", () => {
  const game = new Game();
  const memory = game.memory.buffer.byteLength;
  for (let index = 0; index < 10_000; ++index) {
    game.add(cube, { position: [2 * (index % 100), 9, 2 * Math.floor(index / 100)] });
  }
  game.step();
  assert.ok(game.memory.buffer.byteLength > memory);

  const count = game.get("world_moved_bodies", game.world, game.out + 4, game.out + 8);
  const [idsAt, posesAt] = [game.word(game.out + 4), game.word(game.out + 8)];
  game.allocate(2 * game.memory.buffer.byteLength);
  const ids = new Uint32Array(game.memory.buffer, idsAt, count);
  const poses = new Float32Array(game.memory.buffer, posesAt, 7 * count);
  assert.equal(new Set(ids).size, 10_000);
  for (const [index, id] of ids.entries()) {
    assert.equal(poses[7 * index], 2 * ((id - 2) % 100));
    assert.equal(poses[7 * index + 1], game.height(id));
  }
});

test("a snapshot goes on in another instance, and a diff names what changed", () => {
  const [first, second] = [new Game(), new Game()];
  const box = first.add(cube, { position: [0, 1, 0], angular_velocity: [1, 2, 3] });
  first.step(20);
  const bytes = first.snapshot();
  const copy = second.copyIn(bytes);
  assert.equal(second.get("world_load", second.world, copy, bytes.length), 1);

  second.call("body_set_linear_velocity", second.world, box, second.floats([5, 0, 0]));
  const changed = second.snapshot();
  const size = sizeOf("PlumbDifference");
  const found = second.allocate(size);
  const pair = [copy, bytes.length, second.copyIn(changed), changed.length];
  assert.equal(second.get("diff_snapshots", ...pair, found, size, 1), 1);
  assert.equal(second.read("PlumbDifference", found, "body"), box);
  assert.match(second.readText("PlumbDifference", found, "field"), /velocity/);

  second.call("world_load", second.world, copy, bytes.length, 0);
  first.step(30);
  second.step(30);
  assert.equal(second.hash(), first.hash());
});

test("the calls of a native program give its hashes and its snapshot", () => {
  const session = process.env.PLUMB_SESSION ?? "build/tests/capi/plumb_c_session";
  const lines = execFileSync(session, { encoding: "utf8" }).split("\n");
  const snapshot = new Uint8Array(Buffer.from(lines.pop() ?? "", "hex"));

  const game = new Game();
  const corners = game.floats([0, 0.5, 0, 0.5, -0.25, 0, -0.25, -0.25, 0.5, -0.25, -0.25, -0.5]);
  const parts = game.allocate(2 * sizeOf("PlumbPart"));
  /** @type {Values[]} */
  const shapes = [
    { kind: c.SHAPE_BOX, half_extents: [0.5, 0.25, 0.375] },
    { kind: c.SHAPE_SPHERE, radius: 0.375 },
    { kind: c.SHAPE_CAPSULE, radius: 0.25, half_height: 0.25 },
    { kind: c.SHAPE_CONVEX_HULL, count: 4, points: corners },
    { kind: c.SHAPE_COMPOUND, count: 2, parts },
  ];
  for (const index of [0, 1]) {
    const values = { shape: game.make("PlumbShape", shapes[index]), position: [0.5 * index, 0, 0] };
    game.make("PlumbPart", values, { init: "part_init", at: parts + index * sizeOf("PlumbPart") });
  }
  for (let index = 0; index < 20; ++index) {
    const position = [game.raw.plumb_sin(index), index + 1, game.raw.plumb_cos(index)];
    game.add(shapes[index % 5], { position, restitution: 0.25 });
  }

  for (let tick = 0; tick < 150; ++tick) {
    if (tick === 60)
      game.call("body_apply_knockback", game.world, 2, game.floats([1, 0, 2]), 3, 2, 0);
    if (tick === 90) game.call("body_remove", game.world, 3);
    game.step();
    assert.equal(`${game.hash()}`, lines[tick], `tick ${tick}`);
  }
  assert.deepEqual(game.snapshot(), snapshot);
  game.call("world_from_snapshot", game.copyIn(snapshot), snapshot.length, 0, 0, game.out, 0);
  assert.equal(game.hash(game.word(game.out)), game.hash());
});
