import type { CharacterDesc, ResolvedCharacterDesc } from "../characters.js";
import type { Given, Optional } from "../values.js";
/**
 * A copy of the options with every default filled in. Before `initSim` it checks only their types,
 * and after it their ranges too.
 */
export declare function resolveCharacter(options?: Given<Optional<CharacterDesc>>): ResolvedCharacterDesc;
