import type {
  CharacterDesc,
  CharacterHit,
  CharacterInput,
  CharacterMove,
  CharacterOptions,
  CharacterReport,
  CharacterSize,
  CharacterState,
  ResolvedCharacterDesc,
} from "../characters.js";
import {
  PlumbCharacterHit as Hit,
  PlumbCharacterInput as Input,
  PlumbCharacterMove as Move,
  PlumbCharacterReport as Report,
} from "../engine/abi.js";
import { floats, option, reading, toAnyId, toId, toNumber, vec3 } from "../engine/arguments.js";
import { borrow, borrowSized, c, check, error, out, word } from "../engine/instance.js";
import { keysOf, toKnownFields } from "../engine/keys.js";
import { characterDesc, characterState } from "../engine/records.js";
import { itemsAt, plainVec3At, positionAt, wordAt } from "../engine/results.js";
import type { BodyId, Given, Optional, VectorLike } from "../values.js";
import { putInput } from "./character-input.js";
import { WorldQueries } from "./queries.js";
import { liveReportAt } from "./step-result.js";

function hitAt(address: number): CharacterHit {
  return {
    body: wordAt(address + Hit.body),
    collider: wordAt(address + Hit.collider),
    triangle: wordAt(address + Hit.triangle),
    point: positionAt(address + Hit.point),
    normal: plainVec3At(address + Hit.normal),
  };
}

/** @internal */
export function moveAt(move: number, hits: number): CharacterMove {
  return {
    moved: plainVec3At(move + Move.moved),
    grounded: wordAt(move + Move.grounded) !== 0,
    groundNormal: plainVec3At(move + Move.groundNormal),
    groundBody: wordAt(move + Move.groundBody) || null,
    hitCeiling: wordAt(move + Move.hitCeiling) !== 0,
    hits: itemsAt(hits, Hit.sizeof, hitAt, wordAt(move + Move.hitCount)),
  };
}

function optionsOf(world: number, id: unknown): number {
  const options = characterDesc.blank();
  check(c.plumb_character_options(world, toId(id), options, error));
  return options;
}

/** A state is flat, so what the engine calls "velocity.x" is "vx". */
function flatName(message: string): string {
  return message
    .replace(/^position\./, "")
    .replace(/^velocity\./, "v")
    .replace(/^(\w+)\.([xyzw])/, (_, name: string, axis: string) => name + axis.toUpperCase());
}

const SIZE_KEYS = keysOf<CharacterSize>({ halfHeight: 0, radius: 0 });

/** The address of a float, or null if it is left out. */
function lengthOf(size: unknown, name: keyof CharacterSize): number {
  const value = option(size, name);
  return value === undefined ? 0 : floats([toNumber(value, name)], name, 1);
}

/** Characters. Each is a kinematic body too, which the other calls read, teleport and remove. */
export class WorldCharacters extends WorldQueries {
  /** It starts airborne, facing −z. */
  addCharacter(desc: Given<CharacterDesc>): BodyId {
    return word(c.plumb_character_add(this.enter(), characterDesc.write(desc, "desc"), out, error));
  }

  /** False for any other body, and for an unknown id. */
  isCharacter(id: BodyId): boolean {
    return word(c.plumb_character_exists(this.enter(), toAnyId(id), out, error)) !== 0;
  }

  /** The mover: slides, steps, snaps, rides and pushes. It acts at once and adds no gravity. */
  moveAndSlide(id: BodyId, displacement: VectorLike): CharacterMove {
    const world = this.enter();
    const by = vec3(displacement, "displacement");
    const move = borrowSized(Move.sizeof);
    const hits = word(c.plumb_character_move_and_slide(world, toId(id), by, move, out, error));
    return moveAt(move, hits);
  }

  /** Lets its next moves pass down through the one-way platform that it stands on, if any. */
  dropThrough(id: BodyId): void {
    check(c.plumb_character_drop_through(this.enter(), toId(id), error));
  }

  /** Keeps the foot in place. Returns false, and changes nothing, if there is no room. */
  resizeCharacter(id: BodyId, size: CharacterSize): boolean {
    const world = this.enter();
    toKnownFields(size, "size", SIZE_KEYS);
    const lengths = [lengthOf(size, "halfHeight"), lengthOf(size, "radius")] as const;
    return word(c.plumb_character_resize(world, toId(id), ...lengths, out, error)) !== 0;
  }

  /** With its present position and its id. */
  characterOptions(id: BodyId): ResolvedCharacterDesc {
    return characterDesc.read(optionsOf(this.enter(), id));
  }

  /** What is left out stays. A new size keeps the foot in place, with or without room. */
  setCharacterOptions(id: BodyId, options: Optional<CharacterOptions>): void {
    const world = this.enter();
    const changed = characterDesc.write(options, "options", optionsOf(world, id));
    check(c.plumb_character_set_options(world, id, changed, error));
  }

  /** A flat copy, which JSON keeps to the bit. */
  characterState(id: BodyId): CharacterState {
    const world = this.enter();
    const state = characterState.blank();
    check(c.plumb_character_state(world, toId(id), state, error));
    return characterState.read(state);
  }

  /** Applies what `characterState` gave, so that the same inputs give the same bits again. */
  setCharacterState(id: BodyId, state: Readonly<CharacterState>): void {
    const world = this.enter();
    const given = characterState.write(state, "state");
    check(c.plumb_character_set_state(world, toId(id), given, error), flatName);
  }

  /**
   * One tick of one character against the world as it stands, to replay a predicted player. It
   * pushes nothing, raises no event and leaves `tick` alone.
   */
  stepCharacter(id: BodyId, input?: Readonly<CharacterInput>): CharacterReport {
    const world = this.enter();
    const command = borrow(Input.sizeof);
    const report = borrow(Report.sizeof);
    reading("input", () => putInput(command, toId(id), input));
    check(c.plumb_character_step(world, command, Input.sizeof, report, error));
    return liveReportAt(report);
  }
}
