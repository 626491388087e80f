// Who is which peer of the session.

import { teams } from "../game/pitch.ts";
import { hostPeer, longestName, mostSpectators } from "../game/protocol.ts";
import { seatCount, teamOf } from "../game/rules.ts";

export interface Guest<Client> {
  readonly peer: number;
  readonly ticket: string;
  name: string;
  /** None while its seat is being kept. */
  client: Client | undefined;
  /** When it last joined, sent a packet or left. */
  heardAt: number;
}

/** One line, of a bounded length, whatever was sent. Pages show it as text. */
export function cleanName(name: unknown, peer: number): string {
  const line = typeof name === "string" ? name.replace(/[\p{Cc}\p{Bidi_C}\s]+/gu, " ").trim() : "";
  return [...line].slice(0, longestName).join("") || `Player ${peer + 1}`;
}

export class Seats<Client> {
  #guests: Guest<Client>[] = [];

  get guests(): readonly Guest<Client>[] {
    return this.#guests;
  }

  at(peer: number): Guest<Client> | undefined {
    return this.#guests.find((guest) => guest.peer === peer);
  }

  of(client: Client): Guest<Client> | undefined {
    return this.#guests.find((guest) => guest.client === client);
  }

  /** The ticket's own place, or else a seat in the smaller team, or else a spectator's, or none. */
  admit(ticket: string): Guest<Client> | undefined {
    const known = this.#guests.find((guest) => guest.ticket === ticket);
    if (known) return known;
    const isFree = (peer: number) => !this.at(peer);
    const freeSeats = Array.from({ length: seatCount }, (_, seat) => seat).filter(isFree);
    const [first, second] = teams.map((team) => freeSeats.filter((seat) => teamOf(seat) === team));
    const stands = Array.from({ length: mostSpectators }, (_, index) => hostPeer + 1 + index);
    const peer = (second.length > first.length ? second : first)[0] ?? stands.find(isFree);
    if (peer === undefined) return undefined;
    const guest = { peer, ticket, name: "", client: undefined, heardAt: 0 };
    this.#guests.push(guest);
    return guest;
  }

  leave(guest: Guest<Client>, now: number): void {
    guest.client = undefined;
    guest.heardAt = now;
    if (guest.peer > hostPeer) this.#guests = this.#guests.filter((other) => other !== guest);
  }

  /** Frees the places of those not heard since then, whether or not they have a socket. */
  expire(since: number): Guest<Client>[] {
    const expired = this.#guests.filter(({ heardAt }) => heardAt <= since);
    this.#guests = this.#guests.filter((guest) => !expired.includes(guest));
    return expired;
  }
}
