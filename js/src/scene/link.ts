// One runner inside the WebAssembly: the calls into it, and its calls back.

import { C } from "../engine/abi.js";
import { Handle } from "../engine/handle.js";
import { begin, check, error, inJavaScriptTerms, out, textAt } from "../engine/instance.js";
import { runnerModule } from "../engine/load.js";
import type { Exports } from "./abi.js";

/** The runner's own exports. Those of plumb.h are `c`, once a call has begun. */
export let r: Exports;

/** The link whose call is running. Only the stack refers to it, so it can be collected. */
let active: Link | undefined;

export function isRunnerLoaded(): boolean {
  return runnerModule.exports !== undefined;
}

function toActive(call: number): void {
  active?.receive(call >>> 0);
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
    r = runnerModule.exports as Exports;
    runnerModule.hook = toActive;
    begin();
    check(r.plumb_runner_create(r.plumb_runner_host_hook(), 0, out, error));
    this.handle.take(this);
  }

  /** Begins a call, so it comes before any other argument. Returns the runner's address. */
  enter(): number {
    begin();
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
      const message = textAt(r.plumb_runner_message(this.handle.address) >>> 0);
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
    begin(); // The hook may have called another instance.
  }
}
