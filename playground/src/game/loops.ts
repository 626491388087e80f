// Stops a script's endless loop. Each loop's body is made to begin with a call to a guard, which
// throws once the script has kept the page busy for too long.

import type { AnyNode, Program } from "acorn";

export const GUARD = "plumb$loop";
const LOOPS = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const MOST_SECONDS = 3;
/** From then on rounds are counted, to find the loop at fault. */
const SUSPECT_SECONDS = 2;
const ROUNDS_BETWEEN_LOOKS = 256;

/** An error that knows its line, which a stack would not give. */
export class SourceError extends Error {
  readonly line: number | undefined;

  constructor(name: string, message: string, line: number | undefined) {
    super(message);
    this.name = name;
    this.line = line;
  }
}

/** A node and all below it, but for what is below those that `isOpaque`. */
export function* nodesIn(node: AnyNode, isOpaque?: (node: AnyNode) => boolean): Generator<AnyNode> {
  yield node;
  if (isOpaque?.(node)) return;
  for (const part of Object.values(node).flat()) {
    if (typeof part?.type === "string") yield* nodesIn(part, isOpaque);
  }
}

/** Every line keeps its number. */
export function withLoopsGuarded(source: string, program: Program): string {
  const insertions = [...nodesIn(program)].flatMap((node): [at: number, text: string][] => {
    if (!LOOPS.test(node.type) || !("body" in node)) return [];
    const { start, end } = node.body as AnyNode;
    return [
      [start, `{${GUARD}(${node.loc?.start.line});`],
      [end, "}"],
    ];
  });
  return insertions
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, inserted]) => text.slice(0, at) + inserted + text.slice(at), source);
}

export class LoopGuard {
  /** Once it is set, the script is not called again. */
  fault: SourceError | undefined;
  private rounds = 0;
  private busySince: number | undefined;
  private roundsByLine: Map<number, number> | undefined;

  /** Call it when the script is entered anew. */
  readonly reset = (): void => {
    this.busySince = this.roundsByLine = undefined;
  };

  readonly check = (line: number): void => {
    if (this.fault) throw this.fault; // Or an outer loop with a `catch` would go on.
    this.roundsByLine?.set(line, (this.roundsByLine.get(line) ?? 0) + 1);
    if (++this.rounds % ROUNDS_BETWEEN_LOOKS !== 0) return;
    if (this.busySince === undefined) {
      this.busySince = performance.now();
      setTimeout(this.reset); // A loop that awaits a timer lets the page breathe.
    }
    const seconds = (performance.now() - this.busySince) / 1000;
    if (seconds > MOST_SECONDS && this.roundsByLine) {
      // The loops within an endless one go round more often than it does.
      const [[outermost]] = [...this.roundsByLine].sort((a, b) => a[1] - b[1]);
      const message = `this loop ran for ${MOST_SECONDS} seconds, so the script was stopped`;
      this.fault = new SourceError("Error", message, outermost);
      throw this.fault;
    }
    if (seconds > SUSPECT_SECONDS) this.roundsByLine ??= new Map();
  };
}
