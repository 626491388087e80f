// The session's WebAssembly, against native code and against its sources.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { initSim } from "plumb-physics";
import decode from "../../js/dist/plumb-net.wasm.js";
import { assertStraight, Network } from "./support/net.mjs";
import { built } from "./support/programs.mjs";

await initSim();

test("the session's WebAssembly is current, small, and imports nothing", () => {
  const wasm = new Uint8Array(decode());
  const fresh = readFileSync(built("wasm/plumb-net.wasm"));
  assert.ok(fresh.equals(wasm), "plumb-net.wasm is out of date: run ./dev wasm");
  assert.ok(gzipSync(wasm).length < 15_000);
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(wasm)), []);
});

/**
 * Plays as peer 1 against tests/net/native_peer.cpp, with a five-second outage.
 * @param {number} ticks @param {string[]} words @param {import("./support/net.mjs").Extra} extra
 */
async function playNative(ticks, words, extra) {
  const network = new Network(2, { latency: 3, jitter: 3, loss: 0.2, repeats: 0.1 });
  const peer = network.add(1, extra);
  const native = spawn(built("tests/net/plumb_native_peer"), words, {
    stdio: ["pipe", "pipe", "inherit"],
  });
  /** @type {number[]} */
  const hashes = [];
  try {
    native.stdin.write("\n");
    for await (const line of createInterface(native.stdout)) {
      for (const [, kind, value] of line.matchAll(/(\w+):(\w+)/g)) {
        assert.notEqual(kind, "desync");
        if (kind === "hash") hashes.push(Number(value));
        else network.send(0, 1, Buffer.from(value, "hex"));
      }
      if (Math.min(hashes.length, peer.session.confirmedTicks) >= ticks) break;
      assert.ok(network.frame < 2 * ticks, "they have stopped");
      network.faults.loss = network.frame >= 200 && network.frame < 500 ? 1 : 0.2;
      const arriving = network.flying.filter(({ to, due }) => to === 0 && due <= network.frame);
      native.stdin.write(
        `${arriving.map(({ bytes }) => Buffer.from(bytes).toString("hex")).join(" ")}\n`,
      );
      network.run(1);
    }
  } finally {
    native.stdin.end();
  }
  const shared = peer.confirmed.filter(({ tick }) => tick < ticks);
  assert.equal(shared.at(-1)?.tick, ticks - 1);
  assert.deepEqual(
    shared.map(({ hash }) => hash),
    shared.map(({ tick }) => hashes[tick]),
  );
  assert.deepEqual([peer.desyncs, peer.session.stats.refusedPackets], [[], 0]);
  return peer;
}

test("a native peer and a WebAssembly peer confirm the straight run for 10,000 ticks", async () => {
  const peer = await playNative(10_000, [], {});
  assertStraight(peer);
  // The native player changes its input some 570 times.
  assert.ok(peer.session.stats.rollbacks > 400 && peer.game.state.crate > 100);
});

test("a WebAssembly client joins a native host, and returns after an outage", async () => {
  const { confirmed, joins } = await playNative(800, ["host"], {
    host: 0,
    encodeGame: ({ crate, presses }) => new Uint8Array(Uint32Array.of(crate, presses).buffer),
    decodeGame(bytes) {
      const [crate, presses] = new Uint32Array(bytes.buffer);
      return { crate, presses };
    },
  });
  const presentAt = (/** @type {number} */ tick) => confirmed[tick - joins[0]].present[1];
  assert.deepEqual([100, 300, 700].map(presentAt), [true, false, true]);
});
