import assert from "node:assert/strict";
import { test } from "node:test";
import { type CharacterInput, initSim, type Vec3 } from "plumb-physics";
import { createSyncTest } from "plumb-physics/net";
import { decodeInput, encodeInput, inputBytes } from "../../examples/match/game/input.ts";
import { goal, pitch } from "../../examples/match/game/pitch.ts";
import { gameOptions } from "../../examples/match/game/protocol.ts";
import {
  breakTicks,
  countdownTicks,
  Game,
  type GameEvent,
  patienceTicks,
  respawnTicks,
  seatCount,
} from "../../examples/match/game/rules.ts";
import { seededRandom } from "../../examples/prediction/link.ts";

await initSim();

const still = { moveX: 0, moveZ: 0 };
const seats = Array.from({ length: seatCount }, (_, seat) => seat);

/** The seats beyond the inputs given are absent. */
function run(game: Game, ticks: number, inputs: CharacterInput[] = [still, still]): GameEvent[] {
  const bytes = seats.map((seat) => encodeInput(inputs[seat] ?? still));
  const present = seats.map((seat) => seat < inputs.length);
  return Array.from({ length: ticks }, () => game.simulate(bytes, present)).flat();
}

function underway(seconds = 60): Game {
  const game = new Game(seconds);
  run(game, 5, []); // The countdown waits for a player.
  assert.deepEqual(run(game, countdownTicks), [{ type: "start" }]);
  return game;
}

function shoot({ world, state }: Game, prop: number, from: Vec3, speed: number): void {
  world.setPosition(state.props[prop].body, from);
  world.setLinearVelocity(state.props[prop].body, [speed, 0, 0]);
}

test("an input survives its three bytes, and a stick beyond its range is capped", () => {
  const input = { moveX: -1, moveZ: 0.4, jump: false, dash: true };
  assert.deepEqual(decodeInput(encodeInput(input)), input);
  assert.equal(decodeInput(encodeInput({ moveX: 9, moveZ: 0 })).moveX, 1);
});

test("the ball scores 3 and a crate 1, once, for the other team, and both drop in again", () => {
  const game = underway();
  shoot(game, 0, [13, 1, 0], 15);
  shoot(game, 1, [-13, 1, 2], -15);
  const goals = run(game, 30).filter((event) => event.type === "goal");
  assert.deepEqual(goals.map(({ team, points }) => [team, points]).sort(), [
    [0, 3],
    [1, 1],
  ]);
  assert.equal(game.state.props[0].body, 0);

  assert.deepEqual(run(game, respawnTicks), []);
  assert.deepEqual(game.state.score, [3, 1]);
  for (const { body } of game.state.props) assert.ok(Math.abs(game.world.position(body)[0]) < 0.1);
});

test("a shot that is wide or high comes back", () => {
  for (const from of [
    [12, 1, 5],
    [13, 5, 0],
  ] as const) {
    const game = underway();
    shoot(game, 0, from, 25);
    assert.deepEqual(run(game, 30), []);
    assert.ok(game.world.velocity(game.state.props[0].body)[0] < 0);
  }
});

test("a dash kicks once, and the goal is the kicker's", () => {
  const game = underway();
  game.world.setPosition(game.state.seats[0].body, [8, 1, 0]);
  shoot(game, 0, [10, 0.75, 0], 0);
  const events = run(game, 90, [{ ...still, dash: true }, still]);
  assert.deepEqual(
    events.map(({ type }) => type),
    ["kick", "goal"],
  );
  assert.partialDeepStrictEqual(events[1], { team: 0, seat: 0 });
});

test("a character waits for its player; then it goes, or a bot plays a team's first seat", () => {
  const game = underway();
  run(game, 1, [still, still, still]);
  const { body } = game.state.seats[2];
  run(game, patienceTicks - 1, [still]);
  assert.ok(game.world.isCharacter(body) && !game.isBot(1));
  run(game, 1, [still]);
  assert.ok(!game.world.has(body) && game.isBot(1) && !game.isBot(0));

  const [first] = run(game, 20 * 60, [still]).filter((event) => event.type === "goal");
  assert.partialDeepStrictEqual(first, { team: 1, seat: 1 });
});

test("nothing counts after the whistle, and the next match starts afresh", () => {
  const game = underway(1);
  shoot(game, 0, [13, 1, 0], 15);
  assert.deepEqual(run(game, 60).at(-1), { type: "end", score: [3, 0] });
  shoot(game, 1, [13, 1, 0], 15);
  assert.deepEqual(run(game, breakTicks), [{ type: "countdown" }]);
  assert.deepEqual(run(game, countdownTicks + 60), [
    { type: "start" },
    { type: "end", score: [0, 0] },
  ]);
  assert.equal(game.world.bodyCount, underway().world.bodyCount);
});

test("eight players of random bytes: every tick replays alike, and nothing leaves the pitch", () => {
  const game = new Game(10);
  const random = seededRandom(7);
  const seen: string[] = [];
  const syncTest = createSyncTest({
    ...gameOptions(game),
    depth: 3,
    onConfirmed: ({ events }) => seen.push(...events.map(({ type }) => type)),
  });
  const inputs = seats.map(() => new Uint8Array(inputBytes));
  for (let tick = 0; tick < 1500; ++tick) {
    for (const input of inputs) if (random() < 0.05) input.set(input.map(() => 256 * random()));
    syncTest.advance(inputs);
    for (const { body } of [...game.state.props, ...game.state.seats]) {
      const [x, y, z] = body ? game.world.position(body) : [0, 1, 0];
      const isInside = Math.abs(x) < pitch.halfLength + goal.depth && Math.abs(z) < pitch.halfWidth;
      assert.ok(isInside && y > 0 && y < pitch.height, `tick ${tick}: a body at ${[x, y, z]}`);
    }
  }
  assert.ok(seen.includes("kick"));
  assert.deepEqual(
    seen.filter((type) => type !== "kick" && type !== "goal"),
    ["start", "end", "countdown"],
  );
});
