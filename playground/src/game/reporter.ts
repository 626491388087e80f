// Passes a game's errors and logs on to whoever shows them.

import type { Actor } from "./cast.ts";
import type { GameError, GameOptions } from "./types.ts";

/** As one line: `entity "hero", line 3: ReferenceError: speed is not defined`. */
export function describeError({ entity, script = 0, line, message }: GameError): string {
  const place = [
    entity !== "" && `entity ${JSON.stringify(entity)}`,
    script > 0 && `script ${script + 1}`,
    line !== undefined && `line ${line}`,
  ].filter(Boolean);
  return place.length > 0 ? `${place.join(", ")}: ${message}` : message;
}

function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if ("isObject3D" in value && "name" in value) return `entity ${JSON.stringify(value.name)}`;
  try {
    return JSON.stringify(value);
  } catch {
    return "[an object]";
  }
}

export class Reporter {
  /** Set while the timeline runs again what has been told already. */
  isMuted = false;
  private readonly options: GameOptions;
  private readonly told = new Set<string>();

  constructor(options: GameOptions) {
    this.options = options;
  }

  /** The engine's own, or a look's. */
  refused(actor: Actor | undefined, { message }: Error): void {
    const entity = actor?.object.name ?? "";
    const label = `entity ${JSON.stringify(entity)}: `;
    const reason = message.startsWith(label) ? message.slice(label.length) : message;
    this.tell({ entity, origin: actor?.origin, message: reason });
  }

  threw({ object, origin }: Actor, thrown: unknown, script: number, line?: number): void {
    this.tell({ entity: object.name, origin, script, line, message: textOf(thrown) });
  }

  consoleOf({ object }: Actor): Console {
    const log = (...values: unknown[]) => {
      if (this.isMuted) return;
      const text = values.map(textOf).join(" ");
      if (this.options.onLog) this.options.onLog(text, object.name);
      else console.log(text);
    };
    return { ...console, log, info: log, debug: log, warn: log, error: log };
  }

  private tell(error: GameError): void {
    // A message may quote numbers that change on every tick.
    const key = JSON.stringify({ ...error, message: error.message.replace(/-?\d[\d.e+-]*/g, "") });
    if (this.told.has(key)) return;
    this.told.add(key);
    if (this.options.onError) this.options.onError(error);
    else console.error(describeError(error));
  }
}
