// What is written over the picture: score, clock, banners, the result and the network's figures.

import { teams } from "../game/pitch.ts";
import { hexOf, hostPeer } from "../game/protocol.ts";
import { breakTicks, type GameEvent, teamOf, tickRate } from "../game/rules.ts";
import type { BadNetwork } from "./bad-network.ts";
import { element, setText, withText } from "./dom.ts";
import { teamNames } from "./paint.ts";
import type { Peer } from "./peer.ts";

const secondsIn = (ticks: number) => Math.ceil(ticks / tickRate);

function flash(text: string, detail = "", className = ""): void {
  const banner = element("banner");
  banner.className = className;
  banner.replaceChildren(text, withText("small", detail));
  banner.animate(
    { opacity: [0, 1, 1, 0], scale: [0.7, 1, 1, 1], offset: [0, 0.1, 0.8, 1] },
    detail ? 2200 : 900,
  );
}

export function announce(event: GameEvent, { info, game }: Peer): void {
  if (event.type === "start") flash("Go!");
  if (event.type !== "goal") return;
  const { seat, team, points } = event;
  const name = seat === null || game.isBot(seat) ? null : info.names[seat];
  const isOwnGoal = seat !== null && teamOf(seat) !== team;
  const credit = isOwnGoal ? `${teamNames[team]}, by an own goal` : (name ?? teamNames[team]);
  flash(points > 1 ? "Goal!" : "Crate!", `+${points} for ${credit}`, `team-${team}`);
}

let lastCount = 0;

function showClock({ game, score }: Peer): void {
  const { phase, ticksLeft, playTicks } = game.state;
  const seconds = secondsIn({ countdown: playTicks, play: ticksLeft, over: 0 }[phase]);
  setText(element("clock"), `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);
  for (const [team, points] of score.entries()) setText(element(`score-${team}`), `${points}`);

  const count = phase === "countdown" ? secondsIn(ticksLeft) : 0;
  if (count > 0 && count !== lastCount) flash(`${count}`);
  lastCount = count;
}

/** The hash shown is this page's own, if it ran the last tick, and the server's is checked against it. */
function showResult({ game, session, info, result: own }: Peer): void {
  const { phase, ticksLeft } = game.state;
  const servers = info.result;
  const isCurrent = phase === "over" && servers && session.tick - servers.tick <= breakTicks;
  const isShown = isCurrent && session.confirmedTicks > servers.tick;
  element("result").hidden = !isShown;
  if (!isShown) return;

  const [orange, blue] = servers.score;
  const winner = orange > blue ? 0 : 1;
  const title = orange === blue ? "A draw" : `${teamNames[winner]} wins`;
  element("winner").className = orange === blue ? "" : `team-${winner}`;
  setText(element("winner"), `${title}, ${Math.max(orange, blue)}–${Math.min(orange, blue)}`);

  const hasRunIt = own?.tick === servers.tick;
  let verdict = "That is the server's: this page missed the whistle.";
  if (hasRunIt && own.hash === servers.hash) verdict = "The server has the same.";
  else if (hasRunIt) verdict = `The server has ${hexOf(servers.hash)}, and that counts.`;
  setText(element("hash"), hexOf(hasRunIt ? own.hash : servers.hash));
  setText(element("verdict"), verdict);
  setText(element("next"), `Next match in ${secondsIn(ticksLeft)} s`);
}

export function showMatch(peer: Peer): void {
  if (!peer.session.joined) return;
  showClock(peer);
  showResult(peer);
}

/** Between two visits to a room, nothing of the last match is true any more. */
export function showNoMatch(): void {
  setText(element("clock"), "–:––");
  for (const team of teams) setText(element(`score-${team}`), "0");
  element("result").hidden = true;
  element("banner").replaceChildren();
  element("stats").replaceChildren();
  lastCount = 0;
}

export function showStats({ session, info }: Peer): void {
  const { rollbacks, replayedTicks, stalls } = session.stats;
  const rows = {
    "Round trip": `${Math.round((session.peer(hostPeer).roundTrip * 1000) / tickRate)} ms`,
    "Ticks confirmed": session.confirmedTicks,
    "Ticks predicted": session.tick - session.confirmedTicks,
    Rollbacks: rollbacks,
    "Ticks replayed": replayedTicks,
    Stalls: stalls,
    Spectators: info.spectators,
  };
  const cells = Object.entries(rows).map(([name, value]) => [
    withText("dt", name),
    withText("dd", `${value}`),
  ]);
  element("stats").replaceChildren(...cells.flat());
}

export function connectSliders(network: BadNetwork): void {
  const connect = (id: string, unit: string, apply: (value: number) => void) => {
    const slider = element<HTMLInputElement>(id);
    const read = () => {
      apply(slider.valueAsNumber);
      slider.ariaValueText = `${slider.value}${unit}`;
      setText(element(`${id}-value`), slider.ariaValueText);
    };
    slider.oninput = read;
    read();
  };
  connect("latency", " ms", (ms) => Object.assign(network, { latencyMs: ms }));
  connect("loss", "%", (percent) => Object.assign(network, { loss: percent / 100 }));
}
