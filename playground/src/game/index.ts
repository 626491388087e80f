export { SCRIPT_EXAMPLES } from "./examples.ts";
export { Game } from "./game.ts";
export { describeError } from "./reporter.ts";
export type * from "./types.ts";
