// A Colyseus room as the session's host: it runs the game from confirmed inputs alone, and its
// world is the one that counts.

import { type Client, Room, ServerError } from "@colyseus/core";
import { FixedStepper } from "plumb-physics";
import { type ConfirmedTick, createSession, type Session } from "plumb-physics/net";
import {
  codePattern,
  hexOf,
  hostPeer,
  type JoinOptions,
  message,
  type Result,
  type RoomInfo,
  refusal,
  replacedCode,
  sessionOptions,
  silentCode,
} from "../game/protocol.ts";
import { Game, type GameEvent, seatCount, tickRate } from "../game/rules.ts";
import { Attendance } from "./attendance.ts";
import { cleanName, Seats } from "./seats.ts";
import { reviewTicks, Sidelines } from "./sidelines.ts";

export interface RoomSettings {
  seconds: number;
  /** Ticks of silence after which the match goes on without a player, or 0 to wait for ever. */
  dropAfter: number;
  /** How long a seat is kept for a player who is silent or gone, and the room for nobody. */
  holdMs: number;
}

/** A page that has left this much unread gets no more packets, which the session sees as loss. */
const mostUnreadBytes = 256 * 1024;

/** It sets no `maxClients`, at which Colyseus would open a twin. `onJoin` refuses one too many. */
export class MatchRoom extends Room {
  override maxMessagesPerSecond = 20 * tickRate;
  #seats = new Seats<Client>();
  #sidelines = new Sidelines();
  #attendance = new Attendance();
  #settings!: RoomSettings;
  #game!: Game;
  #session!: Session;
  #code = "";
  #result: Result | null = null;
  #lastAttended = 0;
  /** News waits for the next round, so that a page cannot flood the others by renaming itself. */
  #isNewsDue = false;

  /** Colyseus calls it before it looks for a room, or makes one. */
  static override async onAuth(_token: string, options: Partial<JoinOptions> | null) {
    if (typeof options?.code !== "string" || !codePattern.test(options.code)) {
      throw new ServerError(refusal.badRequest, "a room's code is 1 to 32 letters, digits, - or _");
    }
    if (typeof options.ticket !== "string" || !/^\w{16,64}$/.test(options.ticket)) {
      throw new ServerError(refusal.badRequest, "a ticket is 16 to 64 letters or digits");
    }
    return true;
  }

  /** Colyseus lays the server's settings over the first page's options, so no page can choose them. */
  override onCreate({
    code = "",
    seconds,
    dropAfter,
    holdMs,
  }: Partial<JoinOptions> & RoomSettings) {
    this.#settings = { seconds, dropAfter, holdMs };
    this.autoDispose = false; // It outlasts the reload of its only page.
    this.#code = code;
    this.#game = new Game(seconds);
    this.#session = createSession({
      ...sessionOptions(this.#game),
      localPlayer: hostPeer,
      dropAfter,
      send: (peer, bytes) => this.#send(peer, bytes),
      onConfirmed: (confirmed) => this.#confirm(confirmed),
      onDesync: ({ player, tick }) => this.#log(`peer ${player} differed at tick ${tick}`),
    });

    this.onMessageBytes(message.packet, (client, bytes: unknown) => {
      const guest = this.#seats.of(client);
      if (!guest || !(bytes instanceof Uint8Array)) return;
      const isHeard = this.#sidelines.has(guest.peer) || this.#session.receive(guest.peer, bytes);
      if (isHeard) guest.heardAt = this.clock.elapsedTime;
    });
    this.onMessage(message.rename, (client, name: unknown) => {
      const guest = this.#seats.of(client);
      if (!guest) return;
      guest.name = cleanName(name, guest.peer);
      this.#isNewsDue = true;
    });

    const stepper = new FixedStepper(tickRate);
    this.setTimestep(
      (elapsedMs) => this.#run(stepper.advance(elapsedMs).ticks),
      stepper.tickMs / 2,
    );
    this.clock.setInterval(() => this.#keepHouse(), 250);
    if (dropAfter > 0)
      this.clock.setInterval(() => this.#reviewPace(), reviewTicks * stepper.tickMs);
    this.#log("open");
  }

  override onJoin(client: Client, { ticket, name }: JoinOptions) {
    const guest = this.#seats.admit(ticket);
    if (!guest) throw new ServerError(refusal.full, "the room is full");
    const replaced = guest.client;
    guest.client = client;
    guest.heardAt = this.clock.elapsedTime;
    this.#attendance.welcome(guest.peer);
    guest.name = cleanName(name, guest.peer);
    if (replaced) {
      this.#session.drop(guest.peer);
      replaced.leave(replacedCode);
    }
    this.#tellAll();
  }

  override onLeave(client: Client) {
    const guest = this.#seats.of(client);
    if (!guest) return;
    this.#session.drop(guest.peer);
    this.#seats.leave(guest, this.clock.elapsedTime);
    this.#isNewsDue = true;
  }

  override onDispose() {
    this.#game.world.destroy();
    this.#log("closed");
  }

  /** A fault in a tick ends this room, and not the process with all its others. */
  override onUncaughtException(error: Error, method: string) {
    if (error.cause instanceof ServerError) return; // A refusal, which the page is told.
    console.error(error);
    if (method === "setTimestep") this.disconnect().catch(console.error);
  }

  /** The match stands still while nobody is there. */
  #run(ticks: number): void {
    if (this.clients.length === 0) return;
    for (let done = 0; done < ticks; ++done) this.#session.advance();
  }

  #reviewPace(): void {
    for (const seat of this.#sidelines.review((seat) => this.#session.peer(seat).stalls)) {
      if (this.#sidelines.has(seat)) this.#session.drop(seat);
      this.#isNewsDue = true;
    }
  }

  #keepHouse(): void {
    const now = this.clock.elapsedTime;
    const { dropAfter, holdMs } = this.#settings;
    // A match that waits for ever takes no seat from a page that is still connected.
    for (const guest of this.#seats.guests)
      if (guest.client && dropAfter === 0) guest.heardAt = now;
    for (const { peer, client } of this.#seats.expire(now - holdMs)) {
      this.#session.drop(peer);
      client?.leave(silentCode);
      this.#isNewsDue = true;
    }
    if (this.#isNewsDue) this.#tellAll();
    if (this.clients.length > 0) this.#lastAttended = now;
    this.autoDispose ||= now - this.#lastAttended > holdMs;
  }

  #send(peer: number, bytes: Uint8Array): void {
    const client = this.#seats.at(peer)?.client;
    if (!client) return;
    const { bufferedAmount = 0 } = client.ref as { bufferedAmount?: number };
    if (bufferedAmount < mostUnreadBytes) client.sendBytes(message.packet, bytes);
  }

  #confirm({ tick, present, events, hash }: ConfirmedTick<GameEvent[]>): void {
    if (this.#attendance.note(tick, present)) this.#isNewsDue = true;
    for (const event of events) {
      if (event.type !== "end") continue;
      this.#result = { tick, hash, score: event.score };
      this.#log(`ended ${event.score.join(":")} at tick ${tick} with hash ${hexOf(hash)}`);
      this.#tellAll();
    }
  }

  #tellAll(): void {
    this.#isNewsDue = false;
    const { guests } = this.#seats;
    const names = Array.from(
      { length: seatCount },
      (_, seat) => this.#seats.at(seat)?.name ?? null,
    );
    const spectators = guests.filter(({ peer }) => peer > hostPeer).length;
    for (const { client, peer } of guests) {
      const info: RoomInfo = {
        peer,
        names,
        spectators,
        isSidelined: this.#sidelines.has(peer),
        isIgnored: this.#attendance.isIgnored(peer),
        result: this.#result,
      };
      client?.send(message.info, info);
    }
  }

  #log(news: string): void {
    console.log(`Room ${this.#code}: ${news}`);
  }
}
