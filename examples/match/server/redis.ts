// All that a second process needs: Colyseus keeps its list of rooms and its messages in Redis.

import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { type IRoomCache, ServerError, type SortOptions } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";
import { refusal } from "../game/protocol.ts";

const retryMs = 250;
/** A Redis that comes back may be empty. Every process has this long to list its rooms again. */
const relistMs = 5000;

class Messages extends RedisPresence {
  get isConnected(): boolean {
    return this.pub.status === "ready" && this.sub.status === "ready";
  }
}

class RoomList extends RedisDriver {
  #redis: Redis;
  #isConnected: () => boolean;
  #wholeAt = 0;

  constructor(redis: Redis, isConnected: () => boolean) {
    super(redis);
    this.#redis = redis;
    this.#isConnected = isConnected;
    redis.on("ready", () => {
      this.#wholeAt = performance.now() + relistMs;
    });
  }

  /** A RedisDriver answers for ever with a read that has once failed, so each read gets a new one. */
  override query(conditions: Partial<IRoomCache>, order?: SortOptions) {
    return new RedisDriver(this.#redis).query(conditions, order);
  }

  /** Colyseus opens a room if this finds none, so it says "none" only of a list that is whole. */
  override async findOne(conditions: Partial<IRoomCache>, order?: SortOptions) {
    for (; this.#isConnected(); await setTimeout(retryMs)) {
      const [room] = await this.query(conditions, order);
      if (room || performance.now() >= this.#wholeAt) return room;
    }
    throw new ServerError(refusal.unavailable, "the list of rooms is out of reach");
  }
}

export async function sharedThrough(url: string) {
  const redis = new Redis(url, {
    retryStrategy: () => retryMs,
    // Writes wait out an outage, because Colyseus leaves a room half closed if one fails.
    maxRetriesPerRequest: null,
    socketTimeout: 10_000,
  });
  await once(redis, "ready").catch((error) => {
    throw new Error(`no Redis answers at ${new URL(url).host} (${error.code ?? error.message})`);
  });
  const presence = new Messages(redis);
  const isConnected = () => presence.isConnected;
  // An orderly shutdown would wait for Redis too.
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => isConnected() || process.exit(1));
  }
  return { presence, driver: new RoomList(redis, isConnected), isConnected };
}
