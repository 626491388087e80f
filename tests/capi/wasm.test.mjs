import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { binary, cube, Game, module } from "./game.mjs";
import { constants as c, declaredFunctions, sizeOf } from "./module.mjs";

/** @import { Values } from "./module.mjs" */

test("the module imports nothing, exports the whole header, and is at most 450 KB gzipped", (t) => {
  assert.deepEqual(WebAssembly.Module.imports(module), []);
  const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
  assert.deepEqual(
    exported.filter((name) => name.startsWith("plumb_")).sort(),
    declaredFunctions.toSorted(),
  );
  const gzipped = gzipSync(binary, { level: 9 }).length;
  t.diagnostic(`${binary.length} bytes, ${gzipped} gzipped`);
  assert.ok(gzipped <= 450_000);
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

test("a box breaks its joint and falls through a trigger on to a mesh, where queries find it", () => {
  const game = new Game();
  const points = game.floats([-9, 1, -9, 0, 1, 9, 9, 1, -9]);
  const mesh = game.add({ kind: c.SHAPE_TRIANGLE_MESH, count: 3, points }, { type: c.BODY_STATIC });
  const trigger = game.addTrigger(cube, [0, 4, 0]);
  const box = game.add(cube, { position: [0, 6, 0] });
  const flags = c.JOINT_HAS_AT | c.JOINT_HAS_BREAK_FORCE;
  const joint = game.join({ a: 1, b: box, flags, at: [0, 6, 0], break_force: 20 });
  game.step(20);
  const state = game.make("PlumbJointState");
  game.call("joint_state", game.world, joint, state);
  assert.equal(game.read("PlumbJointState", state, "b"), box);
  const hanging = game.allocate(4);
  game.call("world_save", game.world, hanging);
  game.call("body_apply_impulse", game.world, box, game.floats([0, -5, 0]), 0);

  const event = game.allocate(sizeOf("PlumbEvent"));
  const events = [];
  for (let tick = 0; tick < 120; ++tick) {
    game.step();
    if (game.get("world_events", game.world, event, sizeOf("PlumbEvent"), 1) === 0) continue;
    events.push(["type", "a", "b", "joint"].map((name) => game.read("PlumbEvent", event, name)));
  }
  assert.deepEqual(events, [
    [c.EVENT_JOINT_BREAK, 1, box, joint],
    [c.EVENT_TRIGGER_ENTER, trigger, box, 0],
    [c.EVENT_TRIGGER_EXIT, trigger, box, 0],
    [c.EVENT_CONTACT_START, mesh, box, 0],
  ]);

  const ray = [game.world, game.position([0, 10, 0]), game.floats([0, -1, 0]), Infinity];
  const hit = game.allocate(sizeOf("PlumbHit"));
  /** @type {[Values, number, number][]} */
  const cases = [
    [{}, box, 8],
    [{ flags: c.QUERY_INCLUDE_SENSORS }, trigger, 5.5],
    [{ mask: c.LAYER_LEVEL }, 1, 10],
    [{ exclude: game.words([box]), exclude_count: 1 }, mesh, 9],
    [{ at: game.word(hanging) }, box, 3.5],
  ];
  for (const [values, body, distance] of cases) {
    const options = game.make("PlumbQueryOptions", values, { init: "query_options_init" });
    game.call("world_raycast", ...ray, options, hit, sizeOf("PlumbHit"));
    assert.equal(game.read("PlumbHit", hit, "body"), body);
    assert.ok(Math.abs(game.read("PlumbHit", hit, "distance") - distance) < 0.01);
  }
  assert.equal(game.get("world_raycast_all", ...ray, 0, 0, sizeOf("PlumbHit"), 0), 3);
  const probe = [game.make("PlumbShape", cube), game.position([0, 1.25, 0])];
  assert.equal(game.get("world_overlap", game.world, ...probe, 0, 0, 0), 2);
  const moving = c.DEBUG_WITHOUT_STATIC_COLLIDERS | c.DEBUG_WITHOUT_CONTACTS;
  assert.ok(
    game.get("world_debug_lines", game.world, moving, 0, sizeOf("PlumbDebugLine"), 0) >= 12,
  );
});

test("a character runs, jumps and is moved into a wall", () => {
  const game = new Game();
  const wall = game.add(cube, { position: [0, 0.5, -3], type: c.BODY_STATIC });
  const options = { position: [0, 1, 0], user_data: 7, max_speed: 2 };
  const desc = game.make("PlumbCharacterDesc", options, { init: "character_desc_init" });
  const id = game.get("character_add", game.world, desc);
  const run = game.make("PlumbCharacterInput", { id, move_z: -1 });
  const size = sizeOf("PlumbCharacterInput");
  for (let tick = 0; tick < 30; ++tick) game.call("world_step_with", game.world, 0, run, size, 1);
  const state = game.make("PlumbCharacterState");
  game.call("character_state", game.world, id, state);
  assert.equal(game.read("PlumbCharacterState", state, "flags"), c.CHARACTER_IS_GROUNDED);
  assert.equal(game.read("PlumbCharacterState", state, "ground_body"), 1);

  const move = game.make("PlumbCharacterMove");
  const hits = game.get("character_move_and_slide", game.world, id, game.floats([0, 0, -5]), move);
  const met = Array.from({ length: game.read("PlumbCharacterMove", move, "hit_count") }, (_, at) =>
    game.read("PlumbCharacterHit", hits + at * sizeOf("PlumbCharacterHit"), "body"),
  );
  assert.ok(met.includes(wall));

  const jump = game.make("PlumbCharacterInput", { id, buttons: c.BUTTON_JUMP });
  game.call("world_step_with", game.world, 0, jump, size, 1);
  assert.equal(game.get("world_character_reports", game.world, game.out + 4), 1);
  assert.deepEqual([...game.bytes(game.word(game.out + 4), 9)], [id, 0, 0, 0, 0, 0, 1, 0, 0]);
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
    [
      () => game.add({ kind: c.SHAPE_TRIANGLE_MESH, count: 3e9 }, {}),
      c.BAD_ARGUMENT,
      /shape count/,
    ],
    [() => game.join({ a: 1, b: 8 }), c.UNKNOWN_ID, /no body 8/],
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
  const stride = sizeOf("PlumbPose") / 8;
  const poses = new Float64Array(game.memory.buffer, posesAt, stride * count);
  assert.equal(new Set(ids).size, 10_000);
  for (const [index, id] of ids.entries()) {
    assert.equal(poses[stride * index], 2 * ((id - 2) % 100));
    assert.equal(poses[stride * index + 1], game.height(id));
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
