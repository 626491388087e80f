// The page: it stays in a room, ticks the session by its own clock, and draws.

import { MatchMakeError } from "@colyseus/sdk";
import { FixedStepper, initSim } from "plumb-physics";
import { hostPeer, refusal, replacedCode, silentCode } from "../game/protocol.ts";
import { tickRate } from "../game/rules.ts";
import { BadNetwork } from "./bad-network.ts";
import { Controls } from "./controls.ts";
import { element, setText } from "./dom.ts";
import { announce, connectSliders, showMatch, showNoMatch, showStats } from "./hud.ts";
import { Peer } from "./peer.ts";
import { playSound } from "./sound.ts";
import { View } from "./view.ts";

const query = new URLSearchParams(location.search);
const status = element("status");
const joinButton = element("join");
const nameField = element<HTMLInputElement>("name");

addEventListener("error", ({ message }) => setText(status, `The page has failed: ${message}`));
await initSim();

const network = new BadNetwork();
const controls = new Controls();
const view = new View();
const stepper = new FixedStepper(tickRate, tickRate / 2);
let peer: Peer | undefined;
let lastTime = performance.now();

/** Runs the ticks that are due, and returns how far the clock is into the next. */
function runTicks(): number {
  const now = performance.now();
  const { ticks, alpha } = stepper.advance(now - lastTime);
  lastTime = now;
  // A hidden tab's timers crawl. It falls silent instead, and the match goes on without it.
  if (!peer || document.hidden) return alpha;
  const { session, game } = peer;
  for (let done = 0; done < ticks; ++done) {
    const [tick, { rollbacks }] = [session.tick, session.stats];
    if (peer.tick(controls.read(view.yaw))) controls.forgetTaps();
    view.track(game, session.tick > tick, session.stats.rollbacks > rollbacks);
  }
  if (ticks > 0) showMatch(peer);
  return alpha;
}

let lastFrame = lastTime;
function drawFrame(): void {
  const alpha = runTicks();
  view.draw(peer, alpha, Math.min((lastTime - lastFrame) / 1000, 0.1));
  lastFrame = lastTime;
  requestAnimationFrame(drawFrame);
}

function statusOf({ session, seat, info }: Peer): string {
  if (info.isSidelined) return "This page has fallen behind, and sits out for a few seconds.";
  if (session.joined && session.peer(hostPeer).silence > tickRate) return "Waiting for the server…";
  if (info.isIgnored) return "Your input is ignored: this device or its connection is too slow.";
  if (!session.joined) return "Joining…";
  return seat === undefined ? "You are watching." : "";
}

function showConnection(): void {
  if (!peer) return;
  showStats(peer);
  setText(status, statusOf(peer));
  joinButton.hidden = peer.seat !== undefined || !peer.info.names.includes(null);
}

/** Session storage is the tab's own, and outlasts a reload. */
function ticket(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  sessionStorage.ticket ??= Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
  return sessionStorage.ticket;
}

/** Returns the close code. */
async function visitRoom(): Promise<number> {
  const options = { code: query.get("room") ?? "main", name: nameField.value, ticket: ticket() };
  const visit = await Peer.join(location.origin, options, network);
  visit.onEvent = (event) => {
    view.celebrate(event);
    announce(event, visit);
    playSound(event);
  };
  setText(joinButton, "Take the free seat");
  joinButton.onclick = () => void visit.room.leave();
  peer = visit;
  const code = await visit.closed;
  peer = undefined;
  visit.game.world.destroy();
  showNoMatch();
  return code;
}

const next = (target: EventTarget, type: string) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** For each refusal that may pass. */
const reasonsToWait: Record<number, string> = {
  [refusal.full]: "The room is full. Waiting for a place…",
  [refusal.unavailable]: "The server cannot take players just now. Trying again…",
};

async function stayInRoom(): Promise<void> {
  for (;;) {
    while (document.hidden) await next(document, "visibilitychange"); // It would only block a seat.
    try {
      const code = await visitRoom();
      if (code === replacedCode) {
        setText(status, "Another tab has taken your seat.");
        setText(joinButton, "Join as a new player");
        joinButton.hidden = false;
        await next(joinButton, "click");
        sessionStorage.removeItem("ticket");
      }
      setText(status, `${code === silentCode ? "You were away for too long. " : ""}Joining again…`);
    } catch (error) {
      const refused = error instanceof MatchMakeError ? error : undefined;
      if (refused?.code === refusal.badRequest) {
        return setText(status, `Cannot join: ${refused.message}.`);
      }
      console.warn(error);
      const reason = refused && reasonsToWait[refused.code];
      setText(status, reason ?? "The server cannot be reached. Trying again…");
    }
    joinButton.hidden = true;
    joinButton.onclick = null;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

const keptName = (): string => sessionStorage.name ?? query.get("name") ?? "";
nameField.value = keptName();
nameField.onchange = () => {
  sessionStorage.name = nameField.value;
  peer?.rename(nameField.value);
};
// Both give the keys back to the game, whether or not the name has changed.
nameField.onkeydown = ({ key, isComposing }) => {
  if (isComposing || (key !== "Enter" && key !== "Escape")) return;
  if (key === "Escape") nameField.value = keptName();
  nameField.blur();
};
element<HTMLDetailsElement>("panel").open = innerWidth > 900 && innerHeight > 500;
// After a click, the space bar and the arrows go back to the game.
element("panel").onclick = ({ target, detail }) => {
  if (detail > 0 && target instanceof HTMLElement && target !== nameField) target.blur();
};
connectSliders(network);
// Ticks have a timer of their own, so that slow drawing holds back nobody else.
setInterval(runTicks, stepper.tickMs / 2);
setInterval(showConnection, 250);
requestAnimationFrame(drawFrame);
await stayInRoom();
