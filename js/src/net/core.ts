// The protocol of src/net, in a small WebAssembly module of its own that all sessions share.
// src/net/wasm.cpp is the other side.

import { inJavaScriptTerms } from "../engine/instance.js";
import { textIn } from "../engine/text.js";
import decode from "../plumb-net.wasm.js";
import type { PeerStatus, SessionStats } from "./types.js";

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Exports };
};

interface Exports {
  memory: { buffer: ArrayBuffer };
  _initialize(): void;
  rules(): number;
  fault(): number;
  create(): number;
  destroy(peer: number): void;
  layout(peer: number): number;
  advance(peer: number): number;
  poll(peer: number): void;
  next(peer: number): number;
  answerHash(peer: number, hash: number): void;
  answerLoaded(peer: number): void;
  answerSnapshot(peer: number, worldSize: number, gameSize: number): number;
  receive(peer: number, from: number, size: number): number;
  drop(peer: number, player: number): number;
  status(peer: number): number;
  contact(peer: number, player: number): number;
}

/** As in src/net/protocol.hpp, which says what each asks for. */
export enum Action {
  Done,
  Save,
  Restore,
  Simulate,
  Confirm,
  Send,
  Desync,
  Mismatch,
  Capture,
  Load,
  Joined,
}

/** In the order of src/net/rules.hpp. */
const RULES = [
  "players",
  "local",
  "host",
  "inputBytes",
  "inputDelay",
  "maxPrediction",
  "checkInterval",
  "dropAfter",
  "syncTest",
  "revision",
] as const;
export type Rules = Record<(typeof RULES)[number], number>;

let wasm: Exports;
let u8 = new Uint8Array(0);
let f64 = new Float64Array(0);
const dropped = new FinalizationRegistry<number>((peer) => wasm.destroy(peer));

/** Passes on the address that a call returned. That call may have grown the memory. */
function at(address: number): number {
  if (u8.length === 0) {
    u8 = new Uint8Array(wasm.memory.buffer);
    f64 = new Float64Array(wasm.memory.buffer);
  }
  return address >>> 0;
}

function textAt(address: number): string | undefined {
  if (at(address) === 0) return undefined;
  return textIn(u8, address);
}

function check(fault: number): void {
  const message = textAt(fault);
  if (message !== undefined) throw new RangeError(inJavaScriptTerms(message));
}

/** One peer's protocol, and its latest request. It is freed when it is collected. */
export class Core {
  action = Action.Done;
  tick = 0;
  slot = 0;
  row = 0;
  peer = 0;
  keptTick = 0;
  /** The size of what `advance` takes. */
  readonly localBytes: number;

  private bytes = 0;
  private size = 0;
  private gameSize = 0;
  private readonly address: number;
  private readonly inbox: number;
  private readonly inboxSize: number;

  constructor(readonly rules: Rules) {
    if (wasm === undefined) {
      wasm = new WebAssembly.Instance(new WebAssembly.Module(decode())).exports;
      wasm._initialize();
    }
    const words = RULES.map((name) => rules[name]);
    new Int32Array(wasm.memory.buffer, wasm.rules(), words.length).set(words);
    check(wasm.fault());
    this.address = wasm.create();
    dropped.register(this, this.address);
    [this.inbox, this.inboxSize, this.localBytes] = this.numbers(wasm.layout(this.address), 3);
  }

  private numbers(address: number, count: number): Float64Array {
    const first = at(address) / 8;
    return f64.subarray(first, first + count);
  }

  putInput(input: Uint8Array, offset = 0): void {
    const start = at(this.inbox) + offset;
    u8.set(input, start);
  }

  advance(): boolean {
    return wasm.advance(this.address) !== 0;
  }

  poll(): void {
    wasm.poll(this.address);
  }

  /** False when the frame is done. */
  next(): boolean {
    let index = at(wasm.next(this.address)) / 8;
    this.action = f64[index++];
    this.tick = f64[index++];
    this.slot = f64[index++];
    this.row = f64[index++];
    this.peer = f64[index++];
    this.keptTick = f64[index++];
    this.bytes = f64[index++];
    this.size = f64[index++];
    this.gameSize = f64[index];
    return this.action !== Action.Done;
  }

  /** A copy of the request's bytes. */
  copyBytes(offset = 0, size = this.size): Uint8Array {
    const start = at(this.bytes) + offset;
    return u8.slice(start, start + size);
  }

  copyGame(): Uint8Array {
    return this.copyBytes(this.size, this.gameSize);
  }

  copyInputs(): Uint8Array[] {
    const { players, inputBytes } = this.rules;
    const inputs = new Array<Uint8Array>(players);
    for (let player = 0; player < players; ++player) {
      inputs[player] = this.copyBytes(player * (inputBytes + 1) + 1, inputBytes);
    }
    return inputs;
  }

  isPresent(player: number): boolean {
    const entry = at(this.bytes) + player * (this.rules.inputBytes + 1);
    return u8[entry] !== 0;
  }

  answerHash(hash: number): void {
    wasm.answerHash(this.address, hash);
  }

  answerLoaded(): void {
    wasm.answerLoaded(this.address);
  }

  answerSnapshot(world: Uint8Array, game: Uint8Array): void {
    const room = at(wasm.answerSnapshot(this.address, world.length, game.length));
    if (room === 0) throw new RangeError("the world and the game are over 64 MB: none can join");
    u8.set(world, room);
    u8.set(game, room + world.length);
  }

  /** Returns why the bytes were refused. */
  receive(from: number, bytes: Uint8Array): string | undefined {
    const fitting = bytes.length > this.inboxSize ? bytes.subarray(0, this.inboxSize) : bytes;
    if (fitting.length > 0) this.putInput(fitting);
    return textAt(wasm.receive(this.address, from, fitting.length));
  }

  drop(player: number): void {
    check(wasm.drop(this.address, player));
  }

  progress(field: "tick" | "confirmed" | "joined"): number {
    const first = at(wasm.status(this.address)) / 8;
    return f64[first + (field === "tick" ? 0 : field === "confirmed" ? 1 : 2)];
  }

  stats(): SessionStats {
    const [, , , rollbacks, replayedTicks, stalls, refusedPackets] = this.numbers(
      wasm.status(this.address),
      7,
    );
    return { rollbacks, replayedTicks, stalls, refusedPackets };
  }

  contact(player: number): PeerStatus {
    const [connected, roundTrip, silence, stalls] = this.numbers(
      wasm.contact(this.address, player),
      4,
    );
    return { connected: connected !== 0, roundTrip, silence, stalls };
  }
}
