// Carries out the protocol's requests on a world and a game. src/net/session.cpp is its twin.

import { refusal } from "../engine/arguments.js";
import type { Checkpoint } from "../world/checkpoint.js";
import { Action, type Core } from "./core.js";
import { decodeState, encodeState } from "./game-state.js";
import type { GameOptions, SessionOptions, SyncTestOptions } from "./types.js";

type AnyOptions<Events, State> = GameOptions<Events, State> &
  Partial<SessionOptions<Events, State> & SyncTestOptions<Events, State>>;

export class Driver<Events, State> {
  /** By slot. */
  private readonly checkpoints: Checkpoint[] = [];
  private readonly games: State[] = [];
  /** By row. */
  private readonly events: Events[] = [];
  private readonly hashes: number[] = [];
  private present: readonly boolean[] = [];
  private busy = false;

  constructor(
    readonly core: Core,
    private readonly options: AnyOptions<Events, State>,
  ) {}

  /** Runs a frame, which takes the input that was put in the core unless it `polls`. */
  frame(polls: boolean): boolean {
    if (this.busy) throw new Error("a session's callback must not call its advance or poll");
    const { core } = this;
    this.busy = true;
    try {
      const taken = !polls && core.advance();
      if (polls) core.poll();
      while (core.next()) this.carryOut();
      return taken;
    } finally {
      this.busy = false;
    }
  }

  private carryOut(): void {
    const { core, options } = this;
    const { world } = options;
    const { tick, slot, row } = core;
    switch (core.action) {
      case Action.Save:
        this.checkpoints[slot] = world.save(this.checkpoints[slot]);
        if (options.saveGame) this.games[slot] = options.saveGame();
        break;
      case Action.Restore:
        world.restore(this.checkpoints[slot]);
        options.loadGame?.(this.games[slot]);
        // The game may have adopted that object, and would go on to change it.
        if (options.saveGame) this.games[slot] = options.saveGame();
        break;
      case Action.Simulate:
        this.simulate();
        break;
      case Action.Confirm:
        options.onConfirmed?.({
          tick,
          inputs: core.copyInputs(),
          present: this.readPresent(),
          events: this.events[row],
          hash: this.hashes[row],
        });
        break;
      case Action.Send:
        options.send?.(core.peer, core.copyBytes());
        break;
      case Action.Desync:
        options.onDesync?.({
          tick,
          player: core.peer,
          snapshot: this.snapshotOf(slot),
          snapshotTick: core.keptTick,
        });
        break;
      case Action.Mismatch:
        if (!options.onMismatch) throw new Error(`tick ${tick} gave another result when replayed`);
        options.onMismatch({ tick, first: this.snapshotOf(slot), replayed: world.snapshot() });
        break;
      case Action.Capture:
        this.capture();
        break;
      case Action.Load:
        this.load();
        break;
      case Action.Joined:
        options.onJoined?.(tick);
        break;
    }
  }

  private simulate(): void {
    const { core, options } = this;
    const { tick, row } = core;
    this.events[row] = options.simulate(core.copyInputs(), tick, this.readPresent());
    const checked = core.rules.checkInterval > 0;
    if (checked || options.onConfirmed) this.hashes[row] = options.world.stateHash();
    if (checked) core.answerHash(this.hashes[row] ^ this.gameHash());
  }

  /** `^` would make 0 of a text or a fraction, and no difference would ever show. */
  private gameHash(): number {
    const hash = this.options.hashGame ? this.options.hashGame() : 0;
    if (!Number.isInteger(hash)) throw refusal("what hashGame returns", "a whole number", hash);
    return hash;
  }

  /** It seldom changes, so ticks share one frozen list. */
  private readPresent(): readonly boolean[] {
    const { core } = this;
    const { players } = core.rules;
    let player = 0;
    while (player < players && this.present[player] === core.isPresent(player)) ++player;
    if (player < players) this.present = presentIn(core);
    return this.present;
  }

  /** Leaves the world as it was. */
  private snapshotOf(slot: number, assets = true): Uint8Array {
    const { world } = this.options;
    const present = world.save();
    try {
      world.restore(this.checkpoints[slot]);
      return world.snapshot({ assets });
    } finally {
      world.restore(present);
      present.release();
    }
  }

  private capture(): void {
    const { slot } = this.core;
    const { saveGame, encodeGame = encodeState, sendAssets } = this.options;
    const game = saveGame ? encodeGame(this.games[slot]) : new Uint8Array(0);
    this.core.answerSnapshot(this.snapshotOf(slot, sendAssets), game);
  }

  private load(): void {
    const { core, options } = this;
    const bytes = core.copyGame();
    const game = options.decodeGame
      ? options.decodeGame(bytes)
      : options.saveGame && decodeState(bytes, options.saveGame());
    options.world.load(core.copyBytes());
    options.loadGame?.(game as State);
    core.answerLoaded();
  }
}

function presentIn(core: Core): readonly boolean[] {
  const { players } = core.rules;
  return Object.freeze(Array.from({ length: players }, (_, player) => core.isPresent(player)));
}
