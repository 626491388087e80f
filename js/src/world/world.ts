import type { CharacterInput } from "../characters.js";
import { C, PlumbCharacterInput as Input } from "../engine/abi.js";
import {
  bytes,
  floats,
  option,
  refusal,
  type Span,
  toBoolean,
  toFields,
  toNumber,
} from "../engine/arguments.js";
import { begin, c, check, error, loaded, out, u8, word } from "../engine/instance.js";
import { checkOptions, keysOf } from "../engine/keys.js";
import { wordAt } from "../engine/results.js";
import type { PhysicsStepResult } from "../events.js";
import type { PhysicsOptions } from "../settings.js";
import type { Bytes } from "../snapshots.js";
import type { BodyId, Given } from "../values.js";
import { ALREADY_MADE } from "./base.js";
import { inputsOf } from "./character-input.js";
import { WorldCharacters } from "./characters.js";
import { Checkpoint } from "./checkpoint.js";
import { type MovedBodies, MovedReader } from "./moved.js";
import type { OriginOptions } from "./origin.js";
import { resultOf } from "./step-result.js";

export interface SnapshotOptions {
  /** Without them, meshes and hulls come from the loading world or `assetsFrom`. Default true. */
  assets?: boolean | undefined;
}

export interface LoadReport {
  /**
   * False if another simulation revision wrote the bytes. The world is whole, but its contacts were
   * found afresh, so it does not go on with the bits of the one that was saved.
   */
  exact: boolean;
}

export interface RestoreOptions {
  /** Lends the meshes and hulls that the snapshot leaves out. */
  assetsFrom?: PhysicsWorld | undefined;
  /** Filled in on success. */
  report?: Partial<LoadReport> | undefined;
}

const NO_INPUTS: Span = { address: 0, length: 0 };
const SNAPSHOT_KEYS = keysOf<SnapshotOptions>({ assets: 0 });
const RESTORE_KEYS = keysOf<RestoreOptions>({ assetsFrom: 0, report: 0 });

/**
 * A simulation. The same calls give the same bits on every machine, and a call that throws has
 * changed nothing. Units are metres, kilograms, seconds and radians.
 */
export class PhysicsWorld extends WorldCharacters {
  /** @internal */
  private readonly moved = new MovedReader();

  /**
   * Advances by `dt` seconds, which by default is the world's. A step of 0 moves nothing, and keeps
   * forces and targets. A character that is not in `inputs` gets neutral input, and input for
   * anything but a character is ignored.
   */
  step(inputs?: ReadonlyMap<BodyId, Readonly<CharacterInput>>, dt?: number): PhysicsStepResult {
    const world = this.enter();
    const { address, length } = inputs === undefined ? NO_INPUTS : inputsOf(inputs);
    const seconds = dt === undefined ? 0 : floats([toNumber(dt, "dt")], "dt", 1);
    check(c.plumb_world_step_with(world, seconds, address, Input.sizeof, length, error));
    return resultOf(world, this.tick);
  }

  /**
   * The ids and poses of all that the last step or restore moved. Nothing is allocated for a body:
   * the result and its arrays are this world's, and stay good until its next `movedBodies`.
   */
  movedBodies(options?: OriginOptions): MovedBodies {
    return this.moved.read(this.enter(), options);
  }

  /**
   * Costs what has changed since the last save or restore, however large the world. Given a
   * checkpoint that is no longer needed, it saves into that one and returns it.
   */
  save(reuse?: Checkpoint): Checkpoint {
    const world = this.enter();
    return (reuse === undefined ? new Checkpoint() : Checkpoint.of(reuse, "reuse")).saveFrom(world);
  }

  /**
   * Returns this world to one of its checkpoints, in place, any number of times and in any order.
   * Bodies made or removed since, the id counters and the tick all go back.
   */
  restore(checkpoint: Checkpoint): void {
    const world = this.enter();
    const saved = Checkpoint.of(checkpoint, "checkpoint").address("checkpoint");
    check(c.plumb_world_restore(world, saved, error));
  }

  /** Portable bytes, which are equal for equal worlds. */
  snapshot(options?: SnapshotOptions): Uint8Array {
    const world = this.enter();
    checkOptions(options, SNAPSHOT_KEYS);
    const assets = toBoolean(option(options, "assets", true), "assets");
    const flags = assets ? 0 : C.SNAPSHOT_WITHOUT_ASSETS;
    const address = word(c.plumb_world_snapshot(world, flags, out, out + 4, error));
    try {
      return u8.slice(address, address + wordAt(out + 4));
    } finally {
      c.plumb_free(address);
    }
  }

  /** Replaces this world's state with a snapshot's. Its checkpoints stay good. */
  load(snapshot: Bytes): LoadReport {
    const world = this.enter();
    const { address, length } = bytes(snapshot, "snapshot");
    return { exact: word(c.plumb_world_load(world, address, length, out, error)) !== 0 };
  }

  /** An unsigned 32-bit hash of all that later steps depend on. It costs what has changed. */
  stateHash(): number {
    return word(c.plumb_world_state_hash(this.enter(), out, error));
  }

  /** The 64-bit form of `stateHash`. */
  stateHash64(): bigint {
    const low = word(c.plumb_world_state_hash64(this.enter(), out, error));
    return (BigInt(wordAt(out + 4)) << 32n) | BigInt(low);
  }

  /** An unsigned 32-bit hash of the bytes of `snapshot()`. */
  snapshotHash(): number {
    return word(c.plumb_world_snapshot_hash(this.enter(), out, error));
  }
}

/** An empty world. It needs `await initSim()` first. */
export function createPhysics(options?: Given<PhysicsOptions>): PhysicsWorld {
  return new PhysicsWorld(options);
}

function lenderOf(world: unknown): number {
  if (world === undefined) return 0;
  if (world instanceof PhysicsWorld) return world.enter();
  throw refusal("assetsFrom", "a PhysicsWorld", world);
}

/** A new world from the bytes of `snapshot()`, which may come from anywhere. */
export function restorePhysics(snapshot: Bytes, options?: RestoreOptions): PhysicsWorld {
  loaded("restorePhysics");
  begin();
  checkOptions(options, RESTORE_KEYS);
  const report = toFields(option(options, "report", {}), "report");
  const lender = lenderOf(option(options, "assetsFrom"));
  const { address, length } = bytes(snapshot, "snapshot");
  check(c.plumb_world_from_snapshot(address, length, lender, 0, out, out + 4, error));
  const exact = wordAt(out + 4) !== 0;
  const world = new PhysicsWorld(ALREADY_MADE);
  Object.assign(report, { exact });
  return world;
}
