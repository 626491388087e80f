import type { CharacterDesc, CharacterInput, CharacterMove, CharacterOptions, CharacterReport, CharacterSize, CharacterState, ResolvedCharacterDesc } from "../characters.js";
import type { BodyId, Given, Optional, VectorLike } from "../values.js";
import { WorldQueries } from "./queries.js";
/** Characters. Each is a kinematic body too, which the other calls read, teleport and remove. */
export declare class WorldCharacters extends WorldQueries {
    /** It starts airborne, facing −z. */
    addCharacter(desc: Given<CharacterDesc>): BodyId;
    /** False for any other body, and for an unknown id. */
    isCharacter(id: BodyId): boolean;
    /** The mover: slides, steps, snaps, rides and pushes. It acts at once and adds no gravity. */
    moveAndSlide(id: BodyId, displacement: VectorLike): CharacterMove;
    /** Lets its next moves pass down through the one-way platform that it stands on, if any. */
    dropThrough(id: BodyId): void;
    /** Keeps the foot in place. Returns false, and changes nothing, if there is no room. */
    resizeCharacter(id: BodyId, size: CharacterSize): boolean;
    /** With its present position and its id. */
    characterOptions(id: BodyId): ResolvedCharacterDesc;
    /** What is left out stays. A new size keeps the foot in place, with or without room. */
    setCharacterOptions(id: BodyId, options: Optional<CharacterOptions>): void;
    /** A flat copy, which JSON keeps to the bit. */
    characterState(id: BodyId): CharacterState;
    /** Applies what `characterState` gave, so that the same inputs give the same bits again. */
    setCharacterState(id: BodyId, state: Readonly<CharacterState>): void;
    /**
     * One tick of one character against the world as it stands, to replay a predicted player. It
     * pushes nothing, raises no event and leaves `tick` alone.
     */
    stepCharacter(id: BodyId, input?: Readonly<CharacterInput>): CharacterReport;
}
