// Writes a scene as text. What has not changed since the file was opened keeps its very characters,
// so comments, layout and digits survive, and a diff shows only the edit.

import { type Node, parseTree } from "jsonc-parser";
import { scalar } from "../../scene/json.ts";
import { identityOf } from "./tree.ts";

const WIDTH = 100;

/** A value as it was opened, and where it is in the text. */
interface Origin {
  value: unknown;
  node: Node;
}

/** One of an object's or a list's members, with the comments and the space around it. */
interface Member extends Origin {
  key: string;
  /** Up to its value, so with its key. */
  before: string;
  /** A comment on the rest of its line. */
  after: string;
}

const isContainer = (value: unknown): value is object => typeof value === "object" && !!value;
const endOf = (node: Node) => node.offset + node.length;
const entriesOf = (value: object) => Object.entries(value).filter(([, part]) => part !== undefined);
const withoutComma = (gap: string) => gap.replace(/(\/\/.*|\/\*[\s\S]*?\*\/)|,/g, "$1");

/** A mesh may have a million numbers, and the draft is written after every edit. */
const writtenLists = new WeakMap<object, string>();

function fresh(value: unknown, indent: string, newline: string): string {
  if (!isContainer(value)) return scalar(value);
  const isList = Array.isArray(value);
  if (isList && !value.some(isContainer)) {
    const text = writtenLists.get(value) ?? `[${value.map(scalar).join(", ")}]`;
    writtenLists.set(value, text);
    return text;
  }
  const inner = `${indent}  `;
  const parts = entriesOf(value).map(
    ([key, part]) => `${isList ? "" : `${scalar(key)}: `}${fresh(part, inner, newline)}`,
  );
  if (parts.length === 0) return "{}";
  if (parts.reduce((length, part) => length + part.length + 2, indent.length) < WIDTH - 16) {
    return isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
  }
  const lines = parts.map((part) => newline + inner + part).join(",");
  return `${isList ? "[" : "{"}${lines}${newline}${indent}${isList ? "]" : "}"}`;
}

export class SceneText {
  readonly #text: string;
  readonly #opened: object;
  readonly #newline: string;
  #root: Node | undefined;
  /** By identity, so that an entity takes its comments along when it moves. */
  readonly #listed = new Map<number, Member>();
  readonly #layouts = new Map<Node, { members: Member[]; tail: string }>();

  /** `opened` is what `text` says. With no text, the layout is ours. */
  constructor(opened: object, text = `${fresh(opened, "", "\n")}\n`) {
    this.#opened = opened;
    this.#text = text;
    this.#newline = text.includes("\r\n") ? "\r\n" : "\n";
  }

  write(scene: object): string {
    if (scene === this.#opened) return this.#text;
    if (!this.#root) {
      this.#root = parseTree(this.#text, [], { allowTrailingComma: true });
      if (!this.#root) throw new Error("The scene's text is not JSON.");
      this.#findListed({ value: this.#opened, node: this.#root });
    }
    const body = this.#write(scene, { value: this.#opened, node: this.#root }, "");
    return this.#text.slice(0, this.#root.offset) + body + this.#text.slice(endOf(this.#root));
  }

  #findListed(origin: Origin) {
    if (!isContainer(origin.value) || !Object.values(origin.value).some(isContainer)) return;
    for (const member of this.#layoutOf(origin).members) {
      if (Array.isArray(origin.value) && member.node.type === "object") {
        this.#listed.set(identityOf(member.value as object), member);
      }
      this.#findListed(member);
    }
  }

  #layoutOf({ value, node }: Origin) {
    let layout = this.#layouts.get(node);
    if (layout) return layout;
    const members: Member[] = [];
    let at = node.offset + 1;
    const gapUpTo = (end: number) => {
      const gap = withoutComma(this.#text.slice(at, end));
      const last = members.at(-1);
      if (!last) return gap;
      last.after = /^[ \t]*\/\/.*/.exec(gap)?.[0] ?? "";
      return gap.slice(last.after.length);
    };
    for (const [index, child] of (node.children ?? []).entries()) {
      const [name, part = child] = child.type === "property" ? (child.children ?? []) : [];
      const key = String(name?.value ?? index);
      const before = gapUpTo(child.offset) + this.#text.slice(child.offset, part.offset);
      members.push({ key, before, after: "", node: part, value: Reflect.get(Object(value), key) });
      at = endOf(child);
    }
    layout = { members, tail: gapUpTo(endOf(node) - 1) };
    this.#layouts.set(node, layout);
    return layout;
  }

  #write(value: unknown, origin: Origin | undefined, indent: string): string {
    if (origin && Object.is(value, origin.value)) {
      return this.#text.slice(origin.node.offset, endOf(origin.node));
    }
    if (!isContainer(value)) return scalar(value);
    const isList = Array.isArray(value);
    const isAlike =
      origin?.node.type === (isList ? "array" : "object") && origin.node.children?.[0];
    if (!isAlike && !(isList && value.some((part) => this.#wasListed(part)))) {
      return fresh(value, indent, this.#newline);
    }
    const { members, tail } = isAlike
      ? this.#layoutOf(origin)
      : { members: [], tail: this.#newline + indent };
    const byKey = new Map(members.map((member) => [member.key, member]));
    const lastSpace = /^\s*/.exec(members.at(-1)?.before ?? `\n${indent}  `)?.[0] ?? "";
    const space = lastSpace.includes("\n") ? this.#newline + lastSpace.split("\n").at(-1) : " ";
    const rank = (key: string) => (isList ? 0 : (byKey.get(key)?.node.offset ?? this.#text.length));
    const entries = entriesOf(value).sort(([a], [b]) => rank(a) - rank(b));

    let text = isList ? "[" : "{";
    let comment = "";
    const endLine = (next: string) =>
      comment && !/^\s*\n/.test(next) ? comment + this.#newline + indent + next : comment + next;
    for (const [index, [key, part]] of entries.entries()) {
      const old =
        isList && isContainer(part) && !Array.isArray(part)
          ? this.#wasListed(part)
          : byKey.get(key);
      const before = old?.before ?? (isList ? space : `${space}${scalar(key)}: `);
      const inner = /\n([ \t]*)[^\n]*$/.exec(before)?.[1] ?? indent;
      text += endLine(before) + this.#write(part, old, inner);
      if (index + 1 < entries.length) text += ",";
      comment = old?.after ?? "";
    }
    return text + endLine(tail) + (isList ? "]" : "}");
  }

  #wasListed(value: unknown): Member | undefined {
    return isContainer(value) ? this.#listed.get(identityOf(value)) : undefined;
  }
}

/** As the engine reads a file: UTF-8, or UTF-16 of either order, with or without its mark. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || first === 0;
  return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8").decode(bytes);
}
