// Serves the page and hosts its rooms. `./dev match --help` lists the options.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { defineRoom, defineServer, matchMaker } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { initSim } from "plumb-physics";
import { roomType } from "../game/protocol.ts";
import { keepListing } from "./listing.ts";
import { addressOf, readOptions, usage } from "./options.ts";
import { MatchRoom } from "./room.ts";
import { buildSite } from "./site.ts";

async function serve(args: string[]): Promise<void> {
  const { help, host, port, redis, publicAddress, room } = readOptions(args);
  if (help) return console.log(usage);

  const [site] = await Promise.all([buildSite(), initSim()]);
  // Colyseus leaves some malformed requests unanswered, with a rejection that would end every room.
  process.on("unhandledRejection", (error) => console.error(error));
  const shared = redis ? await (await import("./redis.ts")).sharedThrough(redis) : undefined;
  // The others would let a page open a second room with a code, or enter one without its code.
  matchMaker.controller.exposedMethods = ["joinOrCreate"];
  const http = createServer().setTimeout(30_000);
  // A page whose network has died would else try each of its idle connections before a new one.
  http.maxRequestsPerSocket = 1;
  const server = defineServer({
    rooms: { [roomType]: defineRoom(MatchRoom, room).filterBy(["code"]).sortBy({ createdAt: 1 }) },
    express: (app) => void app.use(site),
    transport: new WebSocketTransport({ server: http, pingMaxRetries: 10 }),
    greet: false,
    publicAddress,
    presence: shared?.presence,
    driver: shared?.driver,
  });
  // Colyseus's own promise never settles if the port is taken.
  await Promise.all([once(http, "listening"), server.listen(port, host)]);
  void keepListing(shared?.isConnected);
  console.log(`Play at http://${addressOf(host, (http.address() as AddressInfo).port)}/`);
}

await serve(process.argv.slice(2)).catch((error: Error) => {
  console.error(`match: ${error.message}`);
  process.exit(2);
});
