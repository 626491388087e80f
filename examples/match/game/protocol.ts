// What the server and the pages agree on beside the rules: the session's settings, and messages.

import { inputBytes } from "./input.ts";
import { type Game, seatCount } from "./rules.ts";

export const roomType = "match";

/** The session numbers its peers: the seats, then the server, then the spectators. */
export const hostPeer = seatCount;
export const mostSpectators = 16;

/** Half a second, which covers the slowest two players' ways to the server. */
const maxPrediction = 30;

/** FNV-1a. */
function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; ++at) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return hash >>> 0;
}

/** The game, as a session or a sync test takes it. */
export function gameOptions(game: Game) {
  return {
    world: game.world,
    players: seatCount,
    inputBytes,
    simulate: (inputs: Uint8Array[], _tick: number, present: readonly boolean[]) =>
      game.simulate(inputs, present),
    saveGame: () => JSON.stringify(game.state),
    loadGame: (saved: string) => {
      game.state = JSON.parse(saved);
    },
    hashGame: () => hashText(JSON.stringify(game.state)),
  };
}

export const sessionOptions = (game: Game) => ({
  ...gameOptions(game),
  host: hostPeer,
  maxPrediction,
});

export interface JoinOptions {
  /** Pages that give the same code meet in one room. */
  code: string;
  name: string;
  /** The page's secret. Showing it again, as after a reload, wins its seat back. */
  ticket: string;
}

export const longestName = 16;
export const codePattern = /^[\w-]{1,32}$/;

/** How a match ended: the tick of the whistle, and the world's hash after it. */
export interface Result {
  tick: number;
  score: number[];
  hash: number;
}

export const hexOf = (hash: number) => hash.toString(16).padStart(8, "0");

/** The server sends each page this on joining, and again when it changes. */
export interface RoomInfo {
  /** The page's own number in the session. */
  peer: number;
  /** By seat, and `null` for a free one. */
  names: (string | null)[];
  spectators: number;
  /** The page has kept the others waiting, and its inputs are ignored for some seconds. */
  isSidelined: boolean;
  /** Its inputs come too late, so the match has been running without many of them. */
  isIgnored: boolean;
  /** Of the last match. */
  result: Result | null;
}

/** Colyseus's message types. `packet` carries the session's bytes, both ways. */
export const message = { packet: 0, info: 1, rename: 2 } as const;

/** The WebSocket close code for a page whose ticket another page has shown. */
export const replacedCode = 4100;
/** And for one that was silent for so long that it has lost its place. */
export const silentCode = 4101;

/** The codes with which the server refuses a join. */
export const refusal = { badRequest: 400, full: 409, unavailable: 503 } as const;
