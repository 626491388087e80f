// The match's server and Redis, as processes of the test's own on 127.0.0.1.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { onPath, root, temporaryFolder } from "../../js/support/programs.mjs";

export const serverScript = "examples/match/server/main.ts";
const [redisProgram] = onPath("redis-server");
/** The options of a test that needs Redis. */
export const withRedis = {
  skip: redisProgram === undefined && !process.env.CI && "redis-server is not installed",
};

/** Resolves to the first result that is truthy. The limit is only there to end a broken run. */
export async function until<Value>(
  what: string,
  look: () => Value | Promise<Value>,
): Promise<NonNullable<Value>> {
  for (const end = Date.now() + 180_000; Date.now() < end; await setTimeout(10)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`gave up waiting until ${what}`);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Colyseus would take a process that a busy machine keeps waiting for one that has died. */
const env = {
  ...process.env,
  COLYSEUS_PRESENCE_SHORT_TIMEOUT: "60000",
  COLYSEUS_SEAT_RESERVATION_TIME: "180",
};

const children: ChildProcess[] = [];
process.once("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});

function start(program: string, words: string[], cwd: string) {
  const child = spawn(program, words, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "close");
  let [log, hasEnded] = ["", false];
  child.once("close", () => (hasEnded = true));
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
  children.push(child);
  return {
    log: () => log,
    printed: (pattern: RegExp) =>
      until(`${program} prints ${pattern}`, () => {
        if (hasEnded) throw new Error(`${program} has ended:\n${log}`);
        return pattern.exec(log);
      }),
    signal: (name: NodeJS.Signals) => child.kill(name),
    async stop() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}

export async function startServer(...options: string[]) {
  // The later of two values counts. A busy machine must cost no player its seat.
  const words = [serverScript, "--port", "0", "--hold", "600", ...options];
  const server = start(process.execPath, words, root);
  const [, url] = await server.printed(/Play at (\S+)/);
  return { ...server, url };
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/** The first result that the server gives for a room. */
export async function resultOf(server: Server, code: string) {
  const line = new RegExp(`Room ${code}: ended (\\d+):(\\d+) at tick (\\d+) with hash (\\w{8})`);
  const [, orange, blue, tick, hash] = await server.printed(line);
  return { tick: +tick, score: [+orange, +blue], hash: Number.parseInt(hash, 16) };
}

export async function startRedis(wantedPort?: number) {
  if (redisProgram === undefined) throw new Error("redis-server is not installed");
  const port = wantedPort ?? (await freePort());
  const words = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""];
  const redis = start(redisProgram, words, temporaryFolder());
  await redis.printed(/Ready to accept connections/);
  return { ...redis, url: `redis://127.0.0.1:${port}` };
}
