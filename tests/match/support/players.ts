// Players in Node: the page's own `Peer`, with a script for hands.

import { randomBytes } from "node:crypto";
import type { TestContext } from "node:test";
import { type CharacterInput, FixedStepper, initSim } from "plumb-physics";
import { botInput } from "../../../examples/match/game/bot.ts";
import { type GameEvent, teamOf, tickRate } from "../../../examples/match/game/rules.ts";
import { BadNetwork } from "../../../examples/match/page/bad-network.ts";
import { Peer } from "../../../examples/match/page/peer.ts";
import { until } from "./servers.ts";

await initSim();

/** In seconds. A server that a busy machine keeps waiting is not dead. */
const patience = 600;

export const newTicket = () => randomBytes(16).toString("hex");

function chaseBall({ game: { world, state }, seat = 0 }: Peer): CharacterInput {
  const [self, ball] = [state.seats[seat].body, state.props[0].body];
  if (!self || !ball) return { moveX: 0, moveZ: 0 };
  return botInput(teamOf(seat), world.position(self), world.position(ball), world.tick);
}

/** It stands silent until `play`, and leaves when the test ends. */
export async function join(
  test: TestContext,
  url: string,
  code: string,
  name = "",
  ticket = newTicket(),
) {
  const network = new BadNetwork();
  const peer = await Peer.join(url, { code, name, ticket }, network, patience);
  const events: GameEvent[] = [];
  peer.onEvent = (event) => events.push(event);

  let timer: NodeJS.Timeout | undefined;
  const freeze = () => clearInterval(timer);
  function play(rate = tickRate) {
    freeze();
    const stepper = new FixedStepper(rate);
    let last = performance.now();
    timer = setInterval(() => {
      const now = performance.now();
      for (let due = stepper.advance(now - last).ticks; due > 0; --due) peer.tick(chaseBall(peer));
      last = now;
    }, stepper.tickMs);
  }
  test.after(() => {
    freeze();
    peer.room.connection.close();
  });
  return { peer, network, events, ticket, play, freeze };
}

export type Player = Awaited<ReturnType<typeof join>>;

/**
 * Both are in the match from its countdown, on any machine, if the server waits for silent players:
 * the first holds it still until the second runs.
 */
export async function playTogether(first: Player, second: Player): Promise<void> {
  const isPresent = ({ peer }: Player) => peer.game.state.seats[peer.seat ?? 0].absentTicks === 0;
  first.play();
  await until("the first is present", () => isPresent(first));
  first.freeze();
  second.play();
  const { session } = second.peer;
  await until("the second runs", () => session.tick > session.confirmedTicks + 5);
  first.play();
  await until("the second is present", () => isPresent(second));
}
