import type { CharacterDesc, ResolvedCharacterDesc } from "../characters.js";
import type { Optional } from "../values.js";
/**
 * A copy of the options with every default filled in. It works before `initSim`, but only after it
 * refuses a number that is out of range.
 */
export declare function resolveCharacter(options?: Optional<CharacterDesc>): ResolvedCharacterDesc;
