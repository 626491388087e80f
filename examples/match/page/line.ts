// The line to the server. A network can go dead without closing anything, so every wait has an end.

import { Client, CloseCode, type Room } from "@colyseus/sdk";

/** Gives up its request and its socket on a signal. Either could else take the seat much later. */
export class AbortableClient extends Client {
  #signal: AbortSignal;

  constructor(url: string, signal: AbortSignal) {
    super(url, { fetchFn: (address, request) => fetch(address, { ...request, signal }) });
    this.#signal = signal;
  }

  protected override createRoom<State>(name: string) {
    const room = super.createRoom<State>(name);
    room.reconnection.enabled = false; // Joining again with the ticket covers reloads too.
    this.#signal.addEventListener("abort", () => hangUp(room));
    return room;
  }
}

/** With this code, Colyseus reports the close at once, and does not wait for the server's answer. */
function hangUp({ connection }: Pick<Room, "connection">): void {
  connection.close(CloseCode.MAY_TRY_RECONNECT);
}

/** Pings once a second. It counts pings and not time, so a page that has slept blames nobody. */
export function hangUpWhenDead(room: Room, mostUnanswered: number): void {
  let unanswered = 0;
  const timer = setInterval(() => {
    if (++unanswered > mostUnanswered) hangUp(room);
    else room.ping(() => (unanswered = 0));
  }, 1000);
  room.onLeave(() => clearInterval(timer));
}
