// The command line.

import { parseArgs } from "node:util";
import { tickRate } from "../game/rules.ts";

export const usage = `usage: ./dev match [OPTION]...

  --port N                2567; 0 takes any free port
  --host ADDRESS          127.0.0.1; 0.0.0.0 lets other machines in
  --redis URL             share rooms with other processes, as in redis://127.0.0.1:6379
  --public-address H:P    where pages reach this very process, if not at its host and port
  --seconds N             the length of a match: 120
  --drop-after MS         go on without a player who is silent this long: 330; 0 waits for ever
  --hold SECONDS          keep the seat of a player who is silent or gone this long: 30`;

function wholeNumber(option: string, text: string, least: number, most: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new Error(`--${option} must be a whole number from ${least} to ${most}, but is "${text}"`);
}

export const addressOf = (host: string, port: number) =>
  `${host.includes(":") ? `[${host}]` : host}:${port}`;

export function readOptions(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: "string", default: "2567" },
      host: { type: "string", default: "127.0.0.1" },
      redis: { type: "string" },
      "public-address": { type: "string" },
      seconds: { type: "string", default: "120" },
      "drop-after": { type: "string", default: "330" },
      hold: { type: "string", default: "30" },
      help: { type: "boolean", short: "h" },
    },
  });
  const { host, redis, help } = values;
  const port = wholeNumber("port", values.port, 0, 65535);
  if (host === "") throw new Error("--host must not be empty");
  if (redis !== undefined && !(/^rediss?:\/\//.test(redis) && URL.canParse(redis))) {
    throw new Error("--redis must be a URL that starts with redis:// or rediss://");
  }

  // A page may ask one process for a room that another holds, so each must say where it is.
  let publicAddress = values["public-address"];
  if (redis && !publicAddress) {
    if (port === 0 || host === "0.0.0.0" || host === "::") {
      throw new Error(
        `--redis needs --public-address, as no page can reach ${addressOf(host, port)}`,
      );
    }
    publicAddress = addressOf(host, port);
  }

  const dropAfterMs = wholeNumber("drop-after", values["drop-after"], 0, 600_000);
  const room = {
    seconds: wholeNumber("seconds", values.seconds, 1, 3600),
    dropAfter: Math.ceil((dropAfterMs * tickRate) / 1000),
    holdMs: 1000 * wholeNumber("hold", values.hold, 1, 3600),
  };
  return { help, host, port, redis, publicAddress, room };
}
