// The game, as the server and every page run it. All that a tick depends on is in the world or in
// `state`, and the session rolls the two back together.

import {
  type BodyDesc,
  type BodyId,
  type CharacterInput,
  createPhysics,
  type StepEvent,
  type Vec3,
} from "plumb-physics";
import { botInput } from "./bot.ts";
import { decodeInput } from "./input.ts";
import { buildPitch, sideOf, type Team, teams } from "./pitch.ts";

export const tickRate = 60;
export const seatCount = 8;
export const teamOf = (seat: number) => (seat % 2) as Team;

export const ballRadius = 0.75;
export const crateHalf = 0.55;
const ball: BodyDesc = {
  shape: { sphere: ballRadius },
  mass: 6,
  restitution: 0.9,
  linearDamping: 0.35,
  angularDamping: 0.6,
};
const crate: BodyDesc = {
  shape: { roundBox: [crateHalf, crateHalf, crateHalf, 0.06] },
  mass: 20,
  friction: 0.25,
};

/** What can be scored with: the ball, then the crates. */
export const props = [
  { body: ball, points: 3, dropZ: 0, kickSpeed: 17 },
  ...[-6.5, -3.5, 3.5, 6.5].map((dropZ) => ({ body: crate, points: 1, dropZ, kickSpeed: 11 })),
];

const athlete = { radius: 0.45, maxSpeed: 7.5, jumpVelocity: 8.5, dashTicks: 9, dashSpeed: 16 };
const kickReach = 1.5;

export const countdownTicks = 3 * tickRate;
export const breakTicks = 10 * tickRate;
export const respawnTicks = 1.5 * tickRate;
/** How long a character waits for its player, which is ample for a reload. */
export const patienceTicks = 10 * tickRate;

export interface State {
  phase: "countdown" | "play" | "over";
  /** Of the phase. */
  ticksLeft: number;
  playTicks: number;
  score: number[];
  /** In these two, a body of 0 is none. */
  props: { body: BodyId; dropsIn: number; lastTouch: number | null }[];
  seats: { body: BodyId; absentTicks: number; hasKicked: boolean }[];
}

export type GameEvent =
  | { type: "countdown" | "start" }
  | { type: "kick"; position: Vec3 }
  | { type: "goal"; team: Team; points: number; seat: number | null; position: Vec3 }
  | { type: "end"; score: number[] };

export class Game {
  readonly world = createPhysics({ tickRate });
  state: State;
  #goals = buildPitch(this.world);

  /** A page leaves out the length of a match, which comes with the server's state. */
  constructor(playSeconds = 0) {
    this.state = {
      phase: "countdown",
      ticksLeft: countdownTicks,
      playTicks: Math.round(playSeconds * tickRate),
      score: [0, 0],
      props: props.map(() => ({ body: 0, dropsIn: 0, lastTouch: null })),
      seats: Array.from({ length: seatCount }, () => ({
        body: 0,
        absentTicks: patienceTicks,
        hasKicked: false,
      })),
    };
  }

  /** Each team's first seat is never empty: a bot plays it while nobody else does. */
  isBot(seat: number): boolean {
    return seat < teams.length && this.state.seats[seat].absentTicks >= patienceTicks;
  }

  /** One tick, from each seat's input. It may run many times, so it only returns what happened. */
  simulate(inputs: readonly Uint8Array[], present: readonly boolean[]): GameEvent[] {
    this.#dropProps();
    const moves = new Map<BodyId, CharacterInput>();
    for (const [seat, player] of this.state.seats.entries()) {
      const input = this.#seat(seat, present[seat] ? decodeInput(inputs[seat]) : undefined);
      if (input && this.state.phase !== "countdown") moves.set(player.body, input);
    }
    const { events } = this.world.step(moves);
    return [
      ...events.flatMap((event) => this.#referee(event)),
      ...this.state.seats.flatMap((_, seat) => this.#kick(seat)),
      ...this.#runClock(present.includes(true)),
    ];
  }

  #dropProps(): void {
    for (const [index, prop] of this.state.props.entries()) {
      if (prop.body || prop.dropsIn-- > 0) continue;
      const { body, dropZ } = props[index];
      prop.body = this.world.addBody({ ...body, position: [0, 5, dropZ] });
    }
  }

  /** The session says who is present, so characters come and go on the same tick for all. */
  #seat(seat: number, input: CharacterInput | undefined): CharacterInput | undefined {
    const { world } = this;
    const player = this.state.seats[seat];
    player.absentTicks = input ? 0 : Math.min(player.absentTicks + 1, patienceTicks);
    if (player.absentTicks === patienceTicks && !this.isBot(seat)) {
      this.#remove(player);
      return undefined;
    }
    player.body ||= this.#addAthlete(seat);
    if (!this.isBot(seat)) return input;
    const target = this.state.props.find(({ body }) => body);
    if (!target || this.state.phase !== "play") return undefined;
    const [self, prop] = [world.position(player.body), world.position(target.body)];
    return botInput(teamOf(seat), self, prop, world.tick);
  }

  #addAthlete(seat: number): BodyId {
    const side = sideOf(teamOf(seat));
    const [x, z] = [
      [6, 0],
      [8, 4.5],
      [8, -4.5],
      [12, 0],
    ][seat >> 1];
    const body = this.world.addCharacter({ ...athlete, position: [side * x, 3, side * z] });
    const state = this.world.characterState(body);
    this.world.setCharacterState(body, { ...state, facingX: -side, facingZ: 0 });
    return body;
  }

  #remove(owner: { body: BodyId }): void {
    if (owner.body) this.world.removeBody(owner.body);
    owner.body = 0;
  }

  #referee({ type, a, b }: StepEvent): GameEvent[] {
    const { state } = this;
    const isInvolved = ({ body }: { body: BodyId }) => body === a || body === b;
    if (type === "contact.start") {
      const seat = state.seats.findIndex(isInvolved);
      const prop = state.props.find(isInvolved);
      if (prop && seat >= 0) prop.lastTouch = seat;
    }
    const index = state.props.findIndex(isInvolved);
    if (type !== "trigger.enter" || index < 0 || state.phase !== "play") return [];

    const prop = state.props[index];
    const team = a === this.#goals[0] ? 1 : 0;
    const { points } = props[index];
    const position = this.world.position(prop.body);
    const seat = prop.lastTouch;
    state.score[team] += points;
    this.#remove(prop);
    prop.dropsIn = respawnTicks;
    prop.lastTouch = null;
    return [{ type: "goal", team, points, seat, position }];
  }

  /** A dash sends flying the first prop or opponent that it reaches. */
  #kick(seat: number): GameEvent[] {
    const { world, state } = this;
    const player = state.seats[seat];
    if (!player.body) return [];
    const { x, y, z, dashTicks, dashX, dashZ } = world.characterState(player.body);
    player.hasKicked &&= dashTicks > 0;
    if (dashTicks === 0 || player.hasKicked) return [];

    const isAhead = ({ body }: { body: BodyId }) => {
      if (!body) return false;
      const there = world.position(body);
      const [dx, dy, dz] = [there[0] - x, there[1] - y, there[2] - z];
      return dx * dx + dy * dy + dz * dz < kickReach * kickReach && dx * dashX + dz * dashZ > 0;
    };
    const index = state.props.findIndex(isAhead);
    const opponents = state.seats.filter((_, other) => teamOf(other) !== teamOf(seat));
    const victim = state.props[index] ?? opponents.find(isAhead);
    if (!victim) return [];

    player.hasKicked = true;
    if (index >= 0) state.props[index].lastTouch = seat;
    world.setLinearVelocity(victim.body, [0, 0, 0]);
    world.applyKnockback(victim.body, [x, y, z], props[index]?.kickSpeed ?? 8, { lift: 5.5 });
    return [{ type: "kick", position: world.position(victim.body) }];
  }

  #runClock(hasPlayers: boolean): GameEvent[] {
    const { state } = this;
    if (state.phase === "countdown" && !hasPlayers) return [];
    if (--state.ticksLeft > 0) return [];
    switch (state.phase) {
      case "countdown":
        state.phase = "play";
        state.ticksLeft = state.playTicks;
        return [{ type: "start" }];
      case "play":
        state.phase = "over";
        state.ticksLeft = breakTicks;
        return [{ type: "end", score: [...state.score] }];
      case "over":
        state.phase = "countdown";
        state.ticksLeft = countdownTicks;
        state.score = [0, 0];
        // The next tick puts everything back at its start.
        for (const owner of [...state.props, ...state.seats]) this.#remove(owner);
        for (const prop of state.props) prop.lastTouch = null;
        return [{ type: "countdown" }];
    }
  }
}
