// A step's events and reports are copied as bytes, since the next step overwrites the engine's own.
// They become objects only for a caller who reads them.

import type { CharacterReport } from "../characters.js";
import { C, PlumbEvent as Event, PlumbCharacterReport as Report } from "../engine/abi.js";
import { c, error, f32, list, out, u8, u32, word } from "../engine/instance.js";
import { itemsAt, plainVec3At, positionAt, wordAt } from "../engine/results.js";
import type { ContactDetails, PhysicsEventType, PhysicsStepResult, StepEvent } from "../events.js";

/** Some of the engine's memory, copied. Addresses count from its start. */
export class Copy {
  readonly words: Uint32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;

  constructor(readonly bytes: Uint8Array) {
    this.words = new Uint32Array(bytes.buffer);
    this.floats = new Float32Array(bytes.buffer);
    this.doubles = new Float64Array(bytes.buffer, 0, bytes.length >>> 3);
  }

  word(address: number): number {
    return this.words[address >>> 2];
  }

  float(address: number): number {
    return this.floats[address >>> 2];
  }
}

const EVENT_TYPES: Record<number, PhysicsEventType> = {
  [C.EVENT_CONTACT_START]: "contact.start",
  [C.EVENT_CONTACT_END]: "contact.end",
  [C.EVENT_TRIGGER_ENTER]: "trigger.enter",
  [C.EVENT_TRIGGER_EXIT]: "trigger.exit",
  [C.EVENT_JOINT_BREAK]: "joint.break",
};

const SOURCE = Symbol("source");

function detail(read: (copy: Copy, address: number) => unknown): PropertyDescriptor {
  return {
    get(this: { [SOURCE]: [Copy, number] }) {
      return read(...this[SOURCE]);
    },
  };
}

/** On each event itself: with a prototype of its own, it would not strictly equal a literal. */
const CONTACT_DETAILS = Object.entries({
  point: detail((copy, event) => positionAt(event + Event.point, copy.doubles)),
  normal: detail((copy, event) => plainVec3At(event + Event.normal, copy.floats)),
  speed: detail((copy, event) => copy.float(event + Event.speed)),
  impulse: detail((copy, event) => copy.float(event + Event.impulse)),
  colliderA: detail((copy, event) => copy.word(event + Event.colliderA)),
  colliderB: detail((copy, event) => copy.word(event + Event.colliderB)),
} satisfies Record<keyof ContactDetails, PropertyDescriptor>);
const TRIGGER_DETAILS = CONTACT_DETAILS.filter(([name]) => name.startsWith("collider"));

export function eventAt(copy: Copy, address: number): StepEvent {
  const type = EVENT_TYPES[copy.word(address + Event.type)];
  const a = copy.word(address + Event.a);
  const b = copy.word(address + Event.b);
  if (type === "joint.break") return { type, a, b, joint: copy.word(address + Event.joint) };
  const event = { type, a, b };
  if (type === "contact.start" || type === "trigger.enter") {
    const details = type === "contact.start" ? CONTACT_DETAILS : TRIGGER_DETAILS;
    Object.defineProperty(event, SOURCE, { value: [copy, address] });
    for (const [name, getter] of details) Object.defineProperty(event, name, getter);
  }
  return event as StepEvent;
}

function reportAt(
  { bytes, words, floats }: Pick<Copy, "bytes" | "words" | "floats">,
  address: number,
): CharacterReport {
  return {
    id: words[(address + Report.id) >>> 2],
    grounded: bytes[address + Report.grounded] !== 0,
    landed: bytes[address + Report.landed] !== 0,
    jumped: bytes[address + Report.jumped] !== 0,
    dashed: bytes[address + Report.dashed] !== 0,
    hitCeiling: bytes[address + Report.hitCeiling] !== 0,
    groundNormal: plainVec3At(address + Report.groundNormal, floats),
  };
}

/** From the engine's own memory. */
export function liveReportAt(address: number): CharacterReport {
  return reportAt({ bytes: u8, words: u32, floats: f32 }, address);
}

/** Copies the items now, and returns what builds them, once. */
function lazily<Item>(
  first: number,
  count: number,
  size: number,
  read: (copy: Copy, address: number) => Item,
): () => Item[] {
  let built: Item[] | undefined = count === 0 ? [] : undefined;
  const bytes = built ? u8 : u8.slice(first, first + count * size);
  return () => {
    if (built) return built;
    const copy = new Copy(bytes);
    built = itemsAt(0, size, (address) => read(copy, address), count);
    return built;
  };
}

export function resultOf(world: number, tick: number): PhysicsStepResult {
  const firstEvent = list(Event.sizeof, (items, room) =>
    c.plumb_world_events(world, items, Event.sizeof, room, out, error),
  );
  const eventCount = wordAt(out);
  const reportCount = word(c.plumb_world_character_reports(world, out + 4, out, error));
  if (eventCount === 0 && reportCount === 0) return { tick, events: [], characters: [] };
  let events = lazily(firstEvent, eventCount, Event.sizeof, eventAt);
  let characters = lazily(wordAt(out + 4), reportCount, Report.sizeof, reportAt);
  return {
    tick,
    get events() {
      return events();
    },
    set events(others) {
      events = () => others;
    },
    get characters() {
      return characters();
    },
    set characters(others) {
      characters = () => others;
    },
  };
}
