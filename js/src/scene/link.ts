// One runner inside the WebAssembly: the calls into it, and its calls back.

import { C, type Exports as CoreExports } from "../engine/abi.js";
import { bytes } from "../engine/arguments.js";
import { Handle } from "../engine/handle.js";
import {
  begin,
  check,
  error,
  type Instance,
  inJavaScriptTerms,
  instanceOf,
  out,
  u8,
} from "../engine/instance.js";
import { compile, once } from "../engine/load.js";
import type { Exports } from "./abi.js";

// Every host has these, though `lib: ["ES2022"]` does not declare them.
declare const WebAssembly: {
  instantiate(module: object, imports: object): Promise<{ exports: CoreExports & Exports }>;
};
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

/** The runner's own exports. Those of plumb.h are `c`, once a call has begun. */
export let r: Exports;

let instance: Instance | undefined;
/** The link whose call is running. Only the stack refers to it, so it can be collected. */
let active: Link | undefined;

export function isRunnerLoaded(): boolean {
  return instance !== undefined;
}

async function instantiate(source: () => Promise<Uint8Array>): Promise<void> {
  const host = { hook: (call: number) => active?.receive(call >>> 0) };
  const { exports } = await WebAssembly.instantiate(await compile(await source()), { host });
  r = exports;
  instance = instanceOf(exports);
}

export const loadRunner = once(instantiate);

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** Borrowed, and ended with a 0. */
export function cString(text: string): number {
  return bytes(utf8(`${text}\0`), "text").address;
}

export function stringAt(address: number, end = u8.indexOf(0, address)): string {
  return decode(u8.subarray(address, end));
}

/** The engine spells arguments as C++ does. What it quotes is the user's own. */
export function respelled(message: string): string {
  return message.replace(/"(?:[^"\\]|\\.)*"|[^"]+/g, (part) =>
    part.startsWith('"') ? part : inJavaScriptTerms(part),
  );
}

export class Link {
  readonly handle = new Handle("runner");
  /** Memory ran out while it was half changed. */
  isLost = false;
  /** Of the world that it has lent, which must not outlast the engine's. */
  lent: Handle | undefined;
  /** Nothing may be thrown through the WebAssembly, so it waits here until the call returns. */
  private thrown: unknown[] = [];

  /** `onHook` is given the address of a `PlumbHookCall`. */
  constructor(private readonly onHook: (call: number) => void) {
    begin(instance);
    check(r.plumb_runner_create(r.plumb_runner_host_hook(), 0, out, error));
    this.handle.take(this);
  }

  /** Begins a call, so it comes before any other argument. Returns the runner's address. */
  enter(): number {
    begin(instance);
    if (this.handle.address === 0) throw new Error("this runner is destroyed");
    return this.handle.address;
  }

  /** As the world's `check`, with the whole of a long message. */
  check(status: number, spell = respelled): void {
    try {
      check(status);
    } catch (failure) {
      this.isLost ||= status === C.OUT_OF_MEMORY && `${failure}`.includes("is lost");
      if (this.isLost) this.recall();
      const message = stringAt(r.plumb_runner_message(this.handle.address) >>> 0);
      if (message === "") throw failure;
      throw failure instanceof RangeError ? new RangeError(spell(message)) : new Error(message);
    }
  }

  recall(): void {
    if (this.lent) this.lent.address = 0;
  }

  /** Makes a call that may run hooks. */
  run(call: (runner: number) => number): void {
    const outer = active;
    active = this;
    try {
      this.check(call(this.enter()));
    } finally {
      active = outer;
    }
    if (this.thrown.length > 0) throw this.thrown.splice(0)[0];
  }

  receive(call: number): void {
    try {
      check(C.OK); // The memory may have grown.
      this.onHook(call);
    } catch (failure) {
      this.thrown.push(failure);
    }
    begin(instance); // The hook may have called another instance.
  }
}
