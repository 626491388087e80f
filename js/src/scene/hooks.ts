// From the engine's hooks to the game's scripts and systems.

import { PlumbEvent as Event } from "../engine/abi.js";
import { error, textAt, u8 } from "../engine/instance.js";
import { floatAt, itemsAt, plainVec3At, positionAt, wordAt } from "../engine/results.js";
import { Copy, eventAt } from "../world/step-result.js";
import { PlumbHookCall as Call, PlumbEntityEvent as EntityEvent, R } from "./abi.js";
import { type Link, r, respelled } from "./link.js";
import type { Mirror } from "./mirror.js";
import type { Entity } from "./objects.js";
import type {
  Contact,
  ObjectEvent,
  Phase,
  RunnerSettings,
  Script,
  ScriptApi,
  System,
} from "./scripts.js";
import type { Node, Tree } from "./tree.js";

/** In the order of `PLUMB_HOOK_*`, where the phases follow them. */
export const HOOKS = [
  "onFixedUpdate",
  "onUpdate",
  "onCollisionEnter",
  "onCollisionExit",
  "onTriggerEnter",
  "onTriggerExit",
] as const satisfies (keyof Script)[];
export const PHASES = ["prePhysics", "physics", "postPhysics"] as const satisfies Phase[];

function contactAt(address: number): Contact {
  return {
    body: wordAt(address + Event.a),
    otherBody: wordAt(address + Event.b),
    point: positionAt(address + Event.point),
    normal: plainVec3At(address + Event.normal),
    speed: floatAt(address + Event.speed),
    impulse: floatAt(address + Event.impulse),
    collider: wordAt(address + Event.colliderA),
    otherCollider: wordAt(address + Event.colliderB),
  };
}

function eventsOf<O extends Entity>(call: number, mirror: Mirror<O>): ObjectEvent<O>[] {
  const [first, count] = [wordAt(call + Call.events), wordAt(call + Call.eventCount)];
  if (count === 0) return [];
  const copy = new Copy(u8.slice(first, first + count * EntityEvent.sizeof));
  const read = (address: number) =>
    Object.assign(eventAt(copy, address + EntityEvent.event), {
      objectA: mirror.objectOf(copy.word(address + EntityEvent.a)),
      objectB: mirror.objectOf(copy.word(address + EntityEvent.b)),
    });
  return itemsAt(0, EntityEvent.sizeof, read, count);
}

function threw(culprit: string, cause: unknown): Error {
  const what =
    cause instanceof Error ? cause.message : typeof cause === "string" ? cause : "a value";
  return new Error(`${culprit} threw: ${what}`, { cause });
}

/** What hooks need of the runner's driver. */
interface HookDriver<O extends Entity> {
  readonly tree: Tree<O>;
  readonly settings: RunnerSettings<O>;
  readonly isStarted: boolean;
  apiOf(node: Node<O>): ScriptApi<O>;
  report(failure: Error, object: O | null): void;
}

export class Hooks<O extends Entity> {
  /** How many objects have had a script. */
  turns = 0;
  /** Each list is replaced whole, so that a system may add or remove one. */
  readonly systems: (readonly System<O>[])[] = PHASES.map(() => []);
  /** Whether the game's code has run since its transforms were last sent. */
  hasRun = false;
  frameDt = 0;
  private announced = -1;

  constructor(private readonly driver: HookDriver<O>) {}

  /** Tells the engine which hooks of the whole scene are in use. The two updates end scripts' rounds. */
  announce(link: Link): void {
    let mask = this.turns > 0 ? (1 << R.HOOK_FIXED_UPDATE) | (1 << R.HOOK_UPDATE) : 0;
    for (let phase = 0; phase < PHASES.length; ++phase) {
      if (this.systems[phase].length > 0) mask |= 1 << (R.HOOK_PRE_PHYSICS + phase);
    }
    if (mask !== this.announced) link.check(r.plumb_runner_set_hooks(link.enter(), mask, error));
    this.announced = mask;
  }

  /** `first` is `dt`, or the other object. */
  callScripts(node: Node<O>, hook: number, first: unknown, contact?: Contact): void {
    const { driver } = this;
    const name = HOOKS[hook];
    for (const script of node.scripts) {
      if (script[name] === undefined) continue;
      driver.tree.settle();
      if (!node.isInside || !driver.isStarted) return;
      try {
        const api = driver.apiOf(node);
        if (name === "onFixedUpdate" || name === "onUpdate") script[name]?.(api, first as number);
        else script[name]?.(api, first as O | null, contact as Contact);
      } catch (cause) {
        driver.report(threw(`${node.label}: ${name}`, cause), node.object);
      }
    }
  }

  private callSystems(phase: number, dt: number, events: ObjectEvent<O>[]): void {
    for (const system of this.systems[phase]) {
      if (!this.driver.isStarted) return;
      try {
        system(dt, events);
      } catch (cause) {
        this.driver.report(threw(`a ${PHASES[phase]} system`, cause), null);
      }
    }
  }

  /** Answers a `PlumbHookCall`. */
  answer(call: number, mirror: Mirror<O>): void {
    const hook = wordAt(call + Call.hook);
    const entity = wordAt(call + Call.entity);
    if (hook === R.HOOK_ERROR) {
      const start = wordAt(call + Call.message);
      const message = respelled(textAt(start, start + wordAt(call + Call.messageSize)));
      this.driver.report(new RangeError(message), mirror.objectOf(entity));
    } else if (entity !== R.NO_ENTITY) {
      this.answerEntity(call, hook, mirror.nodeOf(entity), mirror);
    } else {
      const phase = hook - R.HOOK_PRE_PHYSICS;
      if (phase >= 0 && this.systems[phase].length > 0) {
        this.handOver(mirror);
        this.callSystems(phase, this.dtOf(call), eventsOf(call, mirror));
      }
      // Once for all the scripts, since it looks at every transform.
      if (this.hasRun) mirror.send();
      this.hasRun = false;
    }
    this.announce(mirror.link);
  }

  private answerEntity(call: number, hook: number, node: Node<O> | undefined, mirror: Mirror<O>) {
    if (!node?.scripts.some((script) => script[HOOKS[hook]] !== undefined)) return;
    this.handOver(mirror);
    if (hook <= R.HOOK_UPDATE) {
      this.callScripts(node, hook, this.dtOf(call));
    } else {
      const other = mirror.objectOf(wordAt(call + Call.other));
      this.callScripts(node, hook, other, contactAt(call + Call.contact));
    }
  }

  /** The engine's float as the number that it stands for, so that a tick is 1 / 60 exactly. */
  private dtOf(call: number): number {
    const dt = floatAt(call + Call.dt);
    const tick = 1 / (this.driver.settings.fixedRate ?? 60);
    if (dt === Math.fround(tick)) return tick;
    return dt === Math.fround(this.frameDt) ? this.frameDt : dt;
  }

  private handOver(mirror: Mirror<O>): void {
    if (!this.hasRun) mirror.receive();
    this.hasRun = true;
  }
}
