// From a script's source to a function that starts one copy of it.

import { type AnyNode, type Pattern, type Program, parse } from "acorn";
import type { Script } from "plumb-physics/three";
import { GUARD, LoopGuard, nodesIn, SourceError, withLoopsGuarded } from "./loops.ts";

export const HOOKS = [
  "onFixedUpdate",
  "onUpdate",
  "onCollisionEnter",
  "onCollisionExit",
  "onTriggerEnter",
  "onTriggerExit",
] as const satisfies (keyof Script)[];
export type Hook = (typeof HOOKS)[number];

const STRICT = '"use strict";';

/** One entity's copy of a script. */
export interface Running {
  hooks: Partial<Record<Hook, (...values: unknown[]) => unknown>>;
  /** The values of its top-level variables, so that the timeline can put them back. */
  read(): unknown[];
  write(values: readonly unknown[]): void;
}

export interface Compiled {
  readonly guard: LoopGuard;
  /** Runs the top level. */
  start(globals: object): Running;
  /** The line of this script from which something was thrown, if the host tells. */
  lineOf(thrown: unknown): number | undefined;
}

interface Declared {
  name: string;
  isWritable: boolean;
  isFunction: boolean;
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

const isFunction = (node?: AnyNode | null) => /Function/.test(node?.type ?? "");

function declaredBy(statement: AnyNode): Declared[] {
  const line = statement.loc?.start.line;
  if (statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration") {
    return namesIn(statement.id).map((name) => ({
      name,
      line,
      isWritable: false,
      isFunction: isFunction(statement),
    }));
  }
  if (statement.type !== "VariableDeclaration") return [];
  const isWritable = statement.kind === "let" || statement.kind === "var";
  return statement.declarations.flatMap(({ id, init }) =>
    namesIn(id).map((name) => ({ name, line, isWritable, isFunction: isFunction(init) })),
  );
}

/** At the top level, which a `var` in a block is too. */
function declaredIn(program: Program): Declared[] {
  const outside = nodesIn(program, (node) => isFunction(node) || node.type === "StaticBlock");
  const hoisted = [...outside].filter((node) => "kind" in node && node.kind === "var");
  return [...new Set([...program.body, ...hoisted])].flatMap(declaredBy);
}

/** A browser's own syntax errors have no line. */
function parseScript(source: string): Program {
  try {
    return parse(source, { ecmaVersion: "latest", locations: true });
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number } };
    const reason = message.includes("sourceType")
      ? "A script has no import or export. Declare its hooks as plain functions"
      : message.replace(/ \(\d+:\d+\)$/, "");
    throw new SourceError("SyntaxError", reason, loc?.line);
  }
}

/** A misspelt hook would otherwise do nothing, in silence. */
function refuseStrayHooks(declared: Declared[], program: Program): void {
  const mentions = [...nodesIn(program)].flatMap((node) =>
    node.type === "Identifier" ? node.name : [],
  );
  const looksLikeHook = (name: string) =>
    /^[oO]n[A-Z_]/.test(name) || HOOKS.some((hook) => hook.toLowerCase() === name.toLowerCase());
  for (const { name, isFunction, line } of declared) {
    if (!isFunction || !looksLikeHook(name) || HOOKS.some((hook) => hook === name)) continue;
    if (mentions.indexOf(name) !== mentions.lastIndexOf(name)) continue;
    throw new SourceError(
      "SyntaxError",
      `${name} is never called. The hooks are ${HOOKS.join(", ")}`,
      line,
    );
  }
}

let count = 0;

/** Runs none of it. `globals` are the names that it is given. */
export function compile(written: string, globals: readonly string[]): Compiled {
  const program = parseScript(STRICT + written);
  const source = withLoopsGuarded(STRICT + written, program);
  const declared = declaredIn(program);
  refuseStrayHooks(declared, program);
  const hooks = HOOKS.filter((hook) => declared.some(({ name }) => name === hook));
  const writes = declared.map(({ name, isWritable }, at) =>
    isWritable ? `${name} = arguments[0][${at}];` : "",
  );
  const file = `plumb-script-${++count}`;
  // The source starts on the first line, so that a stack's lines are its own.
  const code = `"use strict"; (function ({ ${globals} }, ${GUARD}) { return (() => { ${source}
    ;return {
      hooks: { ${hooks} },
      read: () => [${declared.map(({ name }) => name)}],
      write() { ${writes.join("")} },
    };
  })(); })\n//# sourceURL=${file}`;
  // biome-ignore lint/security/noGlobalEval: Running the scene's scripts is what Play is for.
  const run = globalThis.eval(code);
  const guard = new LoopGuard();
  return {
    guard,
    start(values) {
      guard.reset();
      return run(values, guard.check);
    },
    lineOf(thrown) {
      if (thrown instanceof SourceError) return thrown === guard.fault ? thrown.line : undefined;
      const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
      const line = new RegExp(`${file}:(\\d+)`).exec(stack)?.[1];
      return line === undefined ? undefined : Number(line);
    },
  };
}
