// From a script's source to a function that starts one copy of it.

import { type Pattern, type Program, parse } from "acorn";
import type { Script } from "plumb-physics/three";

export const HOOKS = [
  "onFixedUpdate",
  "onUpdate",
  "onCollisionEnter",
  "onCollisionExit",
  "onTriggerEnter",
  "onTriggerExit",
] as const satisfies (keyof Script)[];
export type Hook = (typeof HOOKS)[number];

const GLOBALS = ["self", "api", "game", "input", "console", "Math"] as const;
export type Globals = Record<(typeof GLOBALS)[number], unknown>;

/** One entity's copy of a script. */
export interface Running {
  hooks: Partial<Record<Hook, (...values: unknown[]) => unknown>>;
  /** The values of its top-level variables, so that the timeline can put them back. */
  read(): unknown[];
  write(values: readonly unknown[]): void;
}

export interface Compiled {
  /** Runs the top level. */
  start(globals: Globals): Running;
  /** The line of this script from which something was thrown, if the host tells. */
  lineOf(thrown: unknown): number | undefined;
}

export class SourceError extends Error {
  override readonly name = "SyntaxError";
  readonly line: number | undefined;

  constructor(message: string, line: number | undefined) {
    super(message);
    this.line = line;
  }
}

interface Declared {
  name: string;
  kind: string;
  line: number | undefined;
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "ObjectPattern":
      return pattern.properties.flatMap((each) => namesIn("value" in each ? each.value : each));
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function declaredIn({ body }: Program): Declared[] {
  return body.flatMap((statement): Declared[] => {
    const line = statement.loc?.start.line;
    if (statement.type === "FunctionDeclaration") {
      return [{ name: statement.id.name, kind: "function", line }];
    }
    if (statement.type !== "VariableDeclaration") return [];
    const names = statement.declarations.flatMap(({ id }) => namesIn(id));
    return names.map((name) => ({ name, kind: statement.kind, line }));
  });
}

/** A browser's own syntax errors have no line. */
function parseScript(source: string): Program {
  try {
    return parse(`"use strict";${source}`, { ecmaVersion: "latest", locations: true });
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number } };
    const reason = message.includes("sourceType")
      ? "A script has no import or export. Declare its hooks as plain functions"
      : message.replace(/ \(\d+:\d+\)$/, "");
    throw new SourceError(reason, loc?.line);
  }
}

/** A misspelt hook would otherwise do nothing, in silence. */
function refuseStrayHooks(declared: Declared[], source: string): void {
  for (const { name, kind, line } of declared) {
    if (kind !== "function" || !/^on[A-Z]/.test(name) || HOOKS.some((hook) => hook === name))
      continue;
    if (source.indexOf(name) !== source.lastIndexOf(name)) continue;
    throw new SourceError(`${name} is never called. The hooks are ${HOOKS.join(", ")}`, line);
  }
}

let count = 0;

/** Runs none of it. */
export function compile(source: string): Compiled {
  const declared = declaredIn(parseScript(source));
  refuseStrayHooks(declared, source);
  const hooks = HOOKS.filter((hook) => declared.some(({ name }) => name === hook));
  const writes = declared.map(({ name, kind }, at) =>
    kind === "let" || kind === "var" ? `${name} = arguments[0][${at}];` : "",
  );
  const file = `plumb-script-${++count}`;
  // The source starts on the first line, so that a stack's lines are its own.
  const code = `"use strict"; (function ({ ${GLOBALS} }) { return (() => { ${source}
    ;return {
      hooks: { ${hooks} },
      read: () => [${declared.map(({ name }) => name)}],
      write() { ${writes.join("")} },
    };
  })(); })\n//# sourceURL=${file}`;
  return {
    // biome-ignore lint/security/noGlobalEval: Running the scene's scripts is what Play is for.
    start: globalThis.eval(code),
    lineOf(thrown) {
      const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
      const line = new RegExp(`${file}:(\\d+)`).exec(stack)?.[1];
      return line === undefined ? undefined : Number(line);
    },
  };
}
