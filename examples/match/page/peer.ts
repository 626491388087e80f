// One visit to a room: the socket, and the session that runs over it. It needs no DOM.

import type { Room } from "@colyseus/sdk";
import type { CharacterInput } from "plumb-physics";
import { type ConfirmedTick, createSession, type Session } from "plumb-physics/net";
import { encodeInput } from "../game/input.ts";
import {
  hostPeer,
  type JoinOptions,
  message,
  type Result,
  type RoomInfo,
  roomType,
  sessionOptions,
} from "../game/protocol.ts";
import { Game, type GameEvent, seatCount } from "../game/rules.ts";
import type { BadNetwork } from "./bad-network.ts";
import { AbortableClient, hangUpWhenDead } from "./line.ts";

/** Seconds for which the server may say nothing. Joining, which takes several trips, gets twice that. */
const usualPatience = 6;

export class Peer {
  readonly game = new Game();
  readonly session: Session;
  /** Resolves to the close code. */
  readonly closed: Promise<number>;
  readonly room: Room;
  info: RoomInfo;
  /** From confirmed ticks alone. The game's own score is a prediction, which may go back. */
  score = [0, 0];
  /** How the last match ended here, if this peer ran its last tick. */
  result: Result | undefined;
  /** Comes exactly once for each event, however often its tick was replayed. */
  onEvent: (event: GameEvent) => void = () => {};

  static async join(
    url: string,
    options: JoinOptions,
    network: BadNetwork,
    patience = usualPatience,
  ): Promise<Peer> {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), 2000 * patience);
    try {
      const room = await new AbortableClient(url, attempt.signal).joinOrCreate(roomType, options);
      hangUpWhenDead(room, patience);
      // Made in the handler itself, so that no later message can slip by.
      return await new Promise((resolve, reject) => {
        const stopListening = room.onMessage(message.info, (info: RoomInfo) => {
          stopListening();
          resolve(new Peer(room, info, network));
        });
        room.onLeave((code) => reject(new Error(`the connection has closed (${code})`)));
      });
    } finally {
      clearTimeout(timer);
    }
  }

  private constructor(room: Room, info: RoomInfo, network: BadNetwork) {
    this.room = room;
    this.info = info;
    this.session = createSession({
      ...sessionOptions(this.game),
      localPlayer: info.peer,
      send: (_, bytes) => network.carry(() => room.sendBytes(message.packet, bytes)),
      onConfirmed: (confirmed) => this.#confirm(confirmed),
      onJoined: () => {
        this.score = [...this.game.state.score];
      },
    });
    let isOpen = true;
    room.onMessage(message.packet, (bytes: Uint8Array) => {
      network.carry(() => isOpen && this.session.receive(hostPeer, bytes));
    });
    room.onMessage(message.info, (news: RoomInfo) => {
      this.info = news;
    });
    this.closed = new Promise((resolve) =>
      room.onLeave((code) => {
        isOpen = false;
        resolve(code);
      }),
    );
  }

  /** None for a spectator. */
  get seat(): number | undefined {
    return this.info.peer < seatCount ? this.info.peer : undefined;
  }

  /** Call it once for each tick of the page's clock. Returns whether the input was taken. */
  tick(input: CharacterInput): boolean {
    return this.session.advance(this.seat === undefined ? undefined : encodeInput(input));
  }

  rename(name: string): void {
    this.room.send(message.rename, name);
  }

  #confirm({ tick, events, hash }: ConfirmedTick<GameEvent[]>): void {
    for (const event of events) {
      if (event.type === "countdown") this.score = [0, 0];
      if (event.type === "goal") this.score[event.team] += event.points;
      if (event.type === "end") this.result = { tick, hash, score: event.score };
      this.onEvent(event);
    }
  }
}
