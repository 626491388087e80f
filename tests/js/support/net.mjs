// A small game for sessions, and a bad network. tests/net/game.hpp plays the same game.

import assert from "node:assert/strict";
import { createPhysics } from "plumb-physics";
import { createSession } from "plumb-physics/net";

/** @import { ConfirmedTick, Desync, Session, SessionOptions } from "plumb-physics/net" */

/** @param {number} seed From 1. */
function randomOf(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Players push one ball, and drop crates that are removed in their turn. */
export class Game {
  world = createPhysics({ tickRate: 60, gravity: [0, -10, 0], substepRate: 60 });
  state = { crate: 0, presses: 0 };

  constructor() {
    this.world.addStaticBox([50, 0.5, 50], [0, -0.5, 0]);
    this.ball = this.world.addBody({
      type: "dynamic",
      shape: { sphere: 0.5 },
      position: [0, 1, 0],
    });
  }

  /** @param {Uint8Array[]} inputs @param {number} _tick @param {readonly boolean[]} present */
  simulate = (inputs, _tick, present) => {
    const { world, state, ball } = this;
    for (const [player, [push, press]] of inputs.entries()) {
      if (!present[player]) continue;
      world.applyForce(ball, [(push - 128) / 64 - world.position(ball)[0], 0, 0]);
      if (press === 0 || ++state.presses % 16 !== 0) continue;
      if (state.crate !== 0) world.removeBody(state.crate);
      const shape = { box: /** @type {const} */ ([0.25, 0.25, 0.25]) };
      state.crate = world.addBody({ type: "dynamic", shape, position: [player, 0.5, 2] });
    }
    return world.step().events;
  };

  /** @param {number} players */
  options(players) {
    return {
      world: this.world,
      players,
      inputBytes: 2,
      simulate: this.simulate,
      saveGame: () => ({ ...this.state }),
      loadGame: (/** @type {Game["state"]} */ state) => {
        this.state = state;
      },
    };
  }
}

/** Held for a few ticks, as a player's is. @param {number} player @param {number} tick */
export function inputOf(player, tick) {
  const mixed = ((Math.floor(tick / (3 + player)) + 1) * (2 * player + 7919)) % 251;
  return Uint8Array.of(mixed, mixed % 3 === 0 ? 1 : 0);
}

/** @typedef {Partial<SessionOptions<ConfirmedTick["events"], Game["state"]>>} Extra */

/** One peer, with a record of what it was told. */
export class Peer {
  game = new Game();
  /** @type {ConfirmedTick[]} */
  confirmed = [];
  /** @type {Desync[]} */
  desyncs = [];
  /** @type {number[]} */
  joins = [];

  /** @param {Network} network @param {number} id @param {number} players @param {Extra} extra */
  constructor(network, id, players, extra) {
    this.id = id;
    /** @type {Session} */
    this.session = createSession({
      ...this.game.options(players),
      localPlayer: id,
      send: (to, bytes) => network.send(id, to, bytes),
      onConfirmed: (tick) => this.confirmed.push(tick),
      onDesync: (desync) => this.desyncs.push(desync),
      onJoined: (tick) => this.joins.push(tick),
      ...extra,
    });
  }

  advance() {
    return this.session.advance(inputOf(this.id, this.session.tick));
  }
}

/** Its times are frames. */
export class Network {
  /** @type {Map<number, Peer>} */
  peers = new Map();
  /** @type {{due: number, from: number, to: number, bytes: Uint8Array}[]} */
  flying = [];
  frame = 0;
  random = randomOf(12345);

  /** @param {number} players */
  constructor(players, { latency = 0, jitter = 0, loss = 0, repeats = 0 } = {}) {
    this.players = players;
    this.faults = { latency, jitter, loss, repeats };
  }

  /** It takes the place of any peer with that number. @param {number} id @param {Extra} extra */
  add(id, extra = {}) {
    const peer = new Peer(this, id, this.players, extra);
    this.peers.set(id, peer);
    return peer;
  }

  /** @param {number} from @param {number} to @param {Uint8Array} bytes */
  send(from, to, bytes) {
    const { latency, jitter, loss, repeats } = this.faults;
    if (this.random() < loss) return;
    do {
      const due = this.frame + latency + Math.floor(this.random() * (jitter + 1));
      this.flying.push({ due, from, to, bytes });
    } while (this.random() < repeats);
  }

  /** @param {number} frames */
  run(frames) {
    for (const end = this.frame + frames; this.frame < end; ++this.frame) {
      const arriving = this.flying.filter(({ due }) => due <= this.frame);
      this.flying = this.flying.filter(({ due }) => due > this.frame);
      for (const { from, to, bytes } of arriving) this.peers.get(to)?.session.receive(from, bytes);
      for (const peer of this.peers.values()) peer.advance();
    }
  }
}

/**
 * Each tick that any of them confirmed must be, once, what one straight run makes of the first's.
 * @param {Peer[]} peers
 */
export function assertStraight(...peers) {
  const game = new Game();
  const straight = peers[0].confirmed.map(({ inputs, present }, tick) => {
    const events = game.simulate(inputs, tick, present);
    return { tick, inputs, present, events, hash: game.world.stateHash() };
  });
  for (const { confirmed } of peers) {
    assert.ok(confirmed.length > 0);
    assert.ok(
      confirmed.every(({ tick }, index) => index === 0 || tick > confirmed[index - 1].tick),
    );
    const shared = confirmed.filter(({ tick }) => tick < straight.length);
    assert.deepEqual(
      shared,
      shared.map(({ tick }) => straight[tick]),
    );
  }
}
