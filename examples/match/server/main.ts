// Serves the page and hosts its rooms. `./dev match --help` lists the options.

import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { defineRoom, defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { initSim } from "plumb-physics";
import { roomType } from "../game/protocol.ts";
import { addressOf, readOptions, usage } from "./options.ts";
import { MatchRoom } from "./room.ts";
import { buildSite } from "./site.ts";

/** All that a second process needs: Colyseus keeps its list of rooms and its messages in Redis. */
async function sharedThrough(url: string) {
  // Its client would otherwise retry for ever.
  const { hostname, port, host } = new URL(url);
  const probe = connect(Number(port || 6379), hostname.replace(/[[\]]/g, ""));
  await once(probe, "connect").catch((error) => {
    throw new Error(`no Redis answers at ${host} (${error.code})`);
  });
  probe.destroy();
  const { RedisPresence } = await import("@colyseus/redis-presence");
  const { RedisDriver } = await import("@colyseus/redis-driver");
  return { presence: new RedisPresence(url), driver: new RedisDriver(url) };
}

async function serve(args: string[]): Promise<void> {
  const { help, host, port, redis, publicAddress, room } = readOptions(args);
  if (help) return console.log(usage);

  const [site] = await Promise.all([buildSite(), initSim()]);
  // Colyseus leaves some malformed requests unanswered, with a rejection that would end every room.
  process.on("unhandledRejection", (error) => console.error(error));
  const http = createServer().setTimeout(30_000);
  const server = defineServer({
    rooms: { [roomType]: defineRoom(MatchRoom, room).filterBy(["code"]) },
    express: (app) => void app.use(site),
    transport: new WebSocketTransport({ server: http, pingMaxRetries: 10 }),
    greet: false,
    publicAddress,
    ...(redis && (await sharedThrough(redis))),
  });
  // Colyseus's own promise never settles if the port is taken.
  await Promise.all([once(http, "listening"), server.listen(port, host)]);
  console.log(`Play at http://${addressOf(host, (http.address() as AddressInfo).port)}/`);
}

await serve(process.argv.slice(2)).catch((error: Error) => {
  console.error(`match: ${error.message}`);
  process.exit(2);
});
