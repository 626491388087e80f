// `plumb-physics/net`. The protocol itself is tried far harder in tests/net.

import assert from "node:assert/strict";
import { test } from "node:test";
import { diffSnapshots, initSim, restorePhysics } from "plumb-physics";
import { createSession, createSyncTest } from "plumb-physics/net";
import { assertStraight, Game, inputOf, Network } from "./support/net.mjs";

await initSim();
const BAD = { latency: 3, jitter: 3, loss: 0.2, repeats: 0.1 };

test("peers confirm each input, event and hash of a straight run once", () => {
  const network = new Network(3, BAD);
  const peers = [0, 1, 2].map((id) => network.add(id));
  network.run(600);
  assertStraight(...peers);
  for (const { confirmed, session, desyncs } of peers) {
    assert.ok(confirmed.length > 400 && confirmed.some(({ events }) => events.length > 0));
    assert.equal(session.confirmedTicks, confirmed.length);
    for (const { tick, inputs } of confirmed) {
      const taken = [0, 1, 2].map((id) => (tick < 2 ? new Uint8Array(2) : inputOf(id, tick - 2)));
      assert.deepEqual(inputs, taken);
    }
    const { rollbacks, replayedTicks, stalls, refusedPackets } = session.stats;
    assert.ok(rollbacks > 50 && replayedTicks > rollbacks);
    assert.deepEqual([stalls, refusedPackets, desyncs], [600 - session.tick, 0, []]);
  }
});

test("a desync names its first tick, with snapshots that differ in the body at fault", () => {
  const network = new Network(2, BAD);
  const [honest, odd] = [network.add(0), network.add(1, { simulate: nudging })];
  /** @type {Game["simulate"]} */
  function nudging(inputs, tick, present) {
    if (tick === 100) odd.game.world.applyImpulse(odd.game.ball, [0, 0, 0.001]);
    return odd.game.simulate(inputs, tick, present);
  }
  while (Math.max(honest.session.tick, odd.session.tick) < 160) network.run(1);
  for (const peer of [honest, odd]) {
    const [{ tick, player, snapshot, snapshotTick }] = peer.desyncs;
    assert.deepEqual([peer.desyncs.length, tick, player, snapshotTick], [1, 100, 1 - peer.id, 100]);
    assert.equal(restorePhysics(snapshot).stateHash(), peer.confirmed[100].hash);
  }
  const [{ body }] = diffSnapshots(honest.desyncs[0].snapshot, odd.desyncs[0].snapshot);
  assert.equal(body, odd.game.ball);
});

test("clients of a server join late, spectate, leave and reload", () => {
  const network = new Network(3, BAD);
  const hosted = { host: 9, maxPrediction: 16 };
  const [server, first] = [network.add(9, hosted), network.add(0, hosted)];
  assert.deepEqual([first.session.joined, first.advance()], [false, false]);
  network.run(150);
  const [late, spectator] = [network.add(1, hosted), network.add(20, hosted)];
  network.run(150);
  const present = () => server.confirmed.at(-1)?.present;
  assert.deepEqual(present(), [true, true, false]);
  assert.ok(late.joins[0] > 100 && late.confirmed[0].tick === late.joins[0]);
  assert.ok(server.session.peer(1).connected && server.session.peer(1).roundTrip >= 4);

  network.peers.delete(0);
  network.run(100);
  assert.deepEqual(present(), [false, true, false]);
  assert.ok(server.session.peer(0).stalls > 30 && server.session.peer(0).silence > 90);
  const reloaded = network.add(0, hosted);
  network.run(150);
  assert.deepEqual(present(), [true, true, false]);
  assertStraight(server, first, late, spectator, reloaded);
  assert.equal(server.session.stats.rollbacks, 0);
  assert.ok(spectator.session.confirmedTicks > server.session.tick - 30);
});

test("a game's state reaches a client exactly, or is refused by name", () => {
  /** @param {unknown} state */
  function sent(state, extra = {}) {
    const network = new Network(1);
    /** @type {unknown[]} */
    const loaded = [];
    const game = { saveGame: () => state, loadGame: loaded.push.bind(loaded), ...extra };
    for (const id of [0, 1]) network.add(id, { host: 0, .../** @type {object} */ (game) });
    network.run(4);
    return loaded[0];
  }
  const plain = { names: ['Zoë "🙂"\n'], numbers: [-0, 0.1, -Infinity], none: null, is: true };
  assert.deepEqual(sent(plain), plain);
  assert.deepEqual(sent(Uint8Array.of(0, 200)), Uint8Array.of(0, 200));
  assert.throws(() => sent({ by: [new Map()] }), /state\.by\[0\] is a Map.*encodeGame/);
  const codec = {
    encodeGame: (/** @type {Set<number>} */ set) => Uint8Array.from(set),
    decodeGame: (/** @type {Uint8Array} */ bytes) => new Set(bytes),
  };
  assert.deepEqual(sent(new Set([3, 4]), codec), new Set([3, 4]));
});

test("any callback may throw, or pass packets back in at once", () => {
  const network = new Network(2, BAD);
  const failure = new Error("the game's own");
  let calls = 0;
  /** @template {unknown[]} Values @template Result @param {(...values: Values) => Result} run */
  const failing =
    (run) =>
    (/** @type {Values} */ ...values) => {
      const result = run(...values);
      for (const { to, bytes } of network.flying.slice(-3)) {
        if (to === 0) shaky.session.receive(1, bytes);
      }
      assert.throws(() => shaky.advance(), /must not call its advance/);
      if (++calls % 37 === 0) throw failure;
      return result;
    };
  const game = new Game();
  const { simulate, saveGame, loadGame } = game.options(2);
  /** @type {import("./support/net.mjs").Peer} */
  const shaky = network.add(0, {
    world: game.world,
    simulate: failing(simulate),
    saveGame: failing(saveGame),
    loadGame: failing(loadGame),
    send: failing((to, bytes) => network.send(0, to, bytes)),
    onConfirmed: failing((tick) => shaky.confirmed.push(tick)),
  });
  const steady = network.add(1);
  while (network.frame < 400) {
    try {
      network.run(1);
    } catch (thrown) {
      assert.equal(thrown, failure);
    }
  }
  assert.ok(calls > 37 * 30 && shaky.confirmed.length > 300);
  assertStraight(shaky, steady);
});

test("whatever is no packet of its sender's is refused and counted", () => {
  const network = new Network(3);
  const peers = [0, 1, 2].map((id) => network.add(id));
  network.run(5);
  const { session } = peers[0];
  const { bytes } = network.flying.filter(({ from, to }) => from === 1 && to === 0)[0];
  /** @type {[unknown, unknown, RegExp][]} */
  const cases = [
    [2, bytes, /another peer wrote it/],
    [257, bytes, /another peer wrote it/],
    [1.5, bytes, /another peer wrote it/],
    [1, bytes.subarray(1), /damaged/],
    [1, new Uint8Array(1 << 24), /too large/],
    [1, "text", /no packet/],
    [1, null, /no packet/],
  ];
  for (const [from, value, reason] of cases) {
    assert.equal(Reflect.apply(session.receive, session, [from, value]), false);
    assert.match(session.lastRefusal ?? "", reason);
  }
  assert.equal(session.receive(1, bytes), true);
  assert.equal(session.stats.refusedPackets, cases.length);
  network.run(20);
  assertStraight(...peers);
});

test("a bad option or input is named", () => {
  const good = { ...new Game().options(2), localPlayer: 0, send() {} };
  for (const [name, value] of Object.entries({
    world: {},
    players: 33,
    localPlayer: 2,
    inputBytes: 1.5,
    simulate: undefined,
    send: 1,
    inputDelay: -1,
    maxPrediction: 129,
    checkInterval: NaN,
    host: 256,
    loadGame: undefined,
    onDesync: "log",
  })) {
    const message = new RegExp(name);
    assert.throws(() => createSession({ ...good, [name]: value }), { name: "RangeError", message });
  }
  const session = createSession(good);
  assert.throws(() => session.advance(new Uint8Array(3)), /input must have 2 bytes, but has 3/);
  assert.throws(() => session.advance(), /input must be a Uint8Array/);
  assert.throws(() => session.drop(0), /another peer/);
  assert.equal(session.tick, 0);
  for (const hash of ["9f3a", 0.5, undefined]) {
    const { advance } = createSession({
      ...good,
      .../** @type {object} */ ({ hashGame: () => hash }),
    });
    assert.throws(() => advance(new Uint8Array(2)), /what hashGame returns must be a whole number/);
  }
});

test("a sync test passes a sound game, and finds the state that one does not save", () => {
  /** @param {import("plumb-physics/net").SyncTest} sync */
  const play = (sync) => {
    while (sync.tick < 100) sync.advance([inputOf(0, sync.tick), inputOf(1, sync.tick)]);
    return sync.stats;
  };
  assert.equal(play(createSyncTest({ ...new Game().options(2), depth: 1 })).replayedTicks, 99);
  const forgetful = () => {
    const game = new Game();
    const loadGame = (/** @type {Game["state"]} */ { crate }) => {
      game.state.crate = crate;
    };
    return { ...game.options(2), loadGame };
  };
  assert.throws(() => play(createSyncTest(forgetful())), /tick \d+ gave another result/);
  /** @type {import("plumb-physics/net").Mismatch[]} */
  const found = [];
  play(createSyncTest({ ...forgetful(), onMismatch: (mismatch) => found.push(mismatch) }));
  assert.equal(found.length, 1);
  assert.notDeepEqual(diffSnapshots(found[0].first, found[0].replayed), []);
});

test("sessions go on when others have made the shared memory grow", () => {
  const network = new Network(2, BAD);
  const options = { ...new Game().options(8), inputBytes: 1024, localPlayer: 0, send() {} };
  const growing = () => {
    if (network.frame % 20 === 0) createSession(options);
    return 0;
  };
  const peers = [network.add(0, { hashGame: growing }), network.add(1)];
  network.run(60);
  assertStraight(...peers);
});
