import assert from "node:assert/strict";
import { test } from "node:test";
import { initSim } from "plumb-physics";
import { Play } from "../../examples/prediction/play.ts";
import { Server } from "../../examples/prediction/server.ts";
import { textFrom } from "../js/support/programs.mjs";

await initSim();

const networks = [
  { latency: 0, jitter: 0, loss: 0 },
  { latency: 6, jitter: 3, loss: 0.2 },
  { latency: 15, jitter: 8, loss: 0.5 },
];
const stateOf = ({ level }: Pick<Server, "level">) => level.world.characterState(level.hero);

for (const network of networks) {
  const name = JSON.stringify(network);

  test(`no prediction is ever corrected while nothing interferes, on ${name}`, () => {
    for (const seed of [1, 2, 3]) {
      const play = new Play(network, seed);
      play.run(600);
      play.run(150, { moveX: 0, moveZ: 0 });
      assert.deepEqual(play.corrections, []);
      assert.deepEqual(stateOf(play.client), stateOf(play.server));
      assert.ok(Math.hypot(stateOf(play.server).x, stateOf(play.server).z) > 0.5, "it never moved");
    }
  });

  test(`a knock on the server is corrected once, and both agree again, on ${name}`, () => {
    for (const seed of [4, 5, 6]) {
      const play = new Play(network, seed);
      play.run(100);
      play.knock();
      play.run(300);
      play.run(150, { moveX: 0, moveZ: 0 });
      assert.equal(play.corrections.length, 1, JSON.stringify(play.corrections));
      assert.ok(play.corrections[0].tick >= 100 + network.latency);
      assert.ok(play.corrections[0].tick < 140 + network.latency);
      assert.deepEqual(stateOf(play.client), stateOf(play.server));
    }
  });
}

test("a client that sends too much, or nonsense, moves no faster and stops nothing", () => {
  const server = new Server();
  const nonsense = ["null", "7", "{}", '{"first":0,"inputs":3}', '{"first":1e9,"inputs":[{}]}'];
  for (const json of nonsense) server.receive(JSON.parse(json));
  assert.equal(server.tick().applied, 0);

  server.receive(JSON.parse('{"first":0,"inputs":[null,"left",{"moveX":"far"}]}'));
  server.receive({ first: 3, inputs: Array(1e6).fill({ moveX: 0, moveZ: -1e9 }) });
  for (let tick = 2; tick <= 30; ++tick) assert.equal(server.tick().applied, tick);
  const { z } = stateOf(server);
  assert.ok(z < -1 && z > -3, `half a second at 6 m/s gave ${z}`);
});

test("the example runs with one command", () => {
  const printed = textFrom(process.execPath, ["examples/prediction/main.ts"]);
  assert.match(printed, /jumping: 0\n/);
  assert.match(printed, /Tick 6[01]\d: the client corrects/);
  assert.match(printed, /server has it at rest at (.*)\nThe client has it at rest at \1$/);
});
