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

const MOST_ITEMS = 100;
const MOST_DEPTH = 5;

/** Much as JSON, which has no word for a Map, NaN or a cycle. `above` are the objects that hold it. */
function textOf(value: unknown, above: readonly object[] = []): string {
  if (typeof value === "string") return above.length > 0 ? JSON.stringify(value) : value;
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error || value instanceof RegExp || value instanceof Date)
    return String(value);
  if ("isObject3D" in value && "name" in value) return `entity ${JSON.stringify(value.name)}`;
  if (above.includes(value) || above.length > MOST_DEPTH) return "…";
  const inner = (part: unknown) => textOf(part, [...above, value]);
  const list = <Item>(items: Item[], text: (item: Item) => string) =>
    [...items.slice(0, MOST_ITEMS).map(text), ...(items.length > MOST_ITEMS ? ["…"] : [])].join(
      ", ",
    );
  if (value instanceof Map)
    return `Map {${list([...value], (pair) => pair.map(inner).join(" => "))}}`;
  if (value instanceof Set) return `Set {${list([...value], inner)}}`;
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return `[${list(Array.from(value as unknown[]), inner)}]`;
  return `{${list(Object.entries(value), ([key, part]) => `${key}: ${inner(part)}`)}}`;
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

  /** Of a promise whose script is not known. */
  rejected(reason: unknown): void {
    this.tell({ entity: "", message: `A promise was rejected: ${textOf(reason)}` });
  }

  consoleOf({ object }: Actor): Console {
    const log = (...values: unknown[]) => {
      if (this.isMuted) return;
      const text = values.map((value) => textOf(value)).join(" ");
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
