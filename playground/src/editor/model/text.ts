// Writes a scene as text. What has not changed since the file was opened keeps its very characters,
// so comments, layout and digits survive, and a diff shows only the edit.
//
// Each object and list of the opened text is cut into members, with no character left over:
//
//   {  space lead value trail , after   space lead value trail , after   tail  }
//
// Writing matches the members of the edited value with those, and joins the pieces again. Objects
// are matched by identity, so an entity takes its comments along when it moves.

import { type Node, parseTree } from "jsonc-parser";
import { isRecord } from "../../scene/data.ts";
import { scalar } from "../../scene/json.ts";
import { identityOf } from "./tree.ts";

const WIDTH = 84;
const COMMENT = String.raw`//[^\r\n]*|/\*(?:[^*]|\*(?!/))*\*/`;
const COMMENTS = new RegExp(String.raw`"(?:[^"\\]|\\.)*"|(${COMMENT})`, "g");
const UP_TO_COMMA = new RegExp(String.raw`^((?:\s|(?=(${COMMENT}))\2)*),`);
const BLOCKS_ON_LINE = /^(?:[ \t]*\/\*(?:[^*]|\*(?!\/))*\*\/)*/;
const REST_OF_LINE = new RegExp(String.raw`^(?:[ \t]*(?:${COMMENT}))*[ \t]*(?=[\r\n])`);

/** A value as it was opened, and where it is in the text. */
interface Origin {
  value: unknown;
  node: Node;
}

interface Member extends Origin {
  key: string;
  space: string;
  /** The comments before it, and in an object its key and colon. */
  lead: string;
  /** Between the value and its comma. */
  trail: string;
  /** The comments that end its line. */
  after: string;
}

interface Layout {
  members: Member[];
  hasLastComma: boolean;
  tail: string;
}

/** A member of the edited value, and what it was. With no `value`, it has been removed. */
interface Match {
  key: string;
  value?: unknown;
  old?: Member;
}

type WritePart = (part: unknown, indent: string) => string;

const isContainer = (value: unknown): value is object => typeof value === "object" && !!value;
const holdsObjects = (value: unknown) => [value].flat().some(isRecord);
const endOf = (node: Node) => node.offset + node.length;
const entriesOf = (value: object) => Object.entries(value).filter(([, part]) => part !== undefined);
const commentsIn = (text: string) => [...text.matchAll(COMMENTS)].flatMap(([, one]) => one ?? []);

/** A mesh may have a million numbers, and the draft is written after every edit. */
const writtenLists = new WeakMap<object, string>();

/** In our own layout: on one line if it fits. */
function fresh(value: unknown, indent: string, newline: string, write?: WritePart): string {
  if (!isContainer(value)) return scalar(value);
  const isList = Array.isArray(value);
  if (isList && !value.some(isContainer)) {
    const text = writtenLists.get(value) ?? `[${value.map(scalar).join(", ")}]`;
    writtenLists.set(value, text);
    return text;
  }
  const inner = `${indent}  `;
  const parts = entriesOf(value).map(
    ([key, part]) =>
      (isList ? "" : `${scalar(key)}: `) + (write?.(part, inner) ?? fresh(part, inner, newline)),
  );
  if (parts.length === 0) return "{}";
  if (parts.reduce((length, part) => length + part.length + 2, indent.length) < WIDTH) {
    return isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
  }
  const lines = parts.map((part) => newline + inner + part).join(",");
  return `${isList ? "[" : "{"}${lines}${newline}${indent}${isList ? "]" : "}"}`;
}

/** Keys keep their order, and new ones go last. An object under a new key has been renamed. */
function matchKeys(object: object, members: readonly Member[]): Match[] {
  const values = new Map(entriesOf(object));
  const added = new Set(values.keys());
  for (const { key } of members) added.delete(key);
  const kept = members.map((old): Match => {
    const { key, value } = old;
    if (values.has(key)) return { key, old, value: values.get(key) };
    const isSame = (part: unknown) =>
      isRecord(part) && isRecord(value) && identityOf(part) === identityOf(value);
    const renamed = [...added].find((other) => isSame(values.get(other)));
    if (renamed === undefined) return { key, old };
    added.delete(renamed);
    return { key: renamed, old, value: values.get(renamed) };
  });
  return [...kept, ...[...added].map((key) => ({ key, value: values.get(key) }))];
}

/** Joins pieces of text, so that a comment to the end of a line swallows nothing. */
class Pieces {
  text = "";
  readonly #lineBreak: string;
  #isInComment = false;

  constructor(lineBreak: string) {
    this.#lineBreak = lineBreak;
  }

  add(piece: string): void {
    if (piece === "") return;
    const mustBreak = this.#isInComment && !/^[\r\n]/.test(piece);
    this.text += mustBreak ? this.#lineBreak + piece.trimStart() : piece;
    this.#isInComment = false;
  }

  addComments(piece: string): void {
    this.add(piece);
    this.#isInComment ||= commentsIn(piece).at(-1)?.startsWith("//") ?? false;
  }
}

export class SceneText {
  readonly #text: string;
  readonly #opened: object;
  readonly #newline: string;
  #root: Node | undefined;
  /** Every object and list of the opened text, by its identity. */
  readonly #known = new Map<number, Member>();
  readonly #layouts = new Map<Node, Layout>();

  /** `opened` is what `text` says. With no text, the layout is ours. */
  constructor(opened: object, text = `${fresh(opened, "", "\n")}\n`) {
    this.#opened = opened;
    this.#text = text;
    this.#newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  }

  write(scene: object): string {
    if (scene === this.#opened) return this.#text;
    if (!this.#root) {
      this.#root = parseTree(this.#text, [], { allowTrailingComma: true });
      if (!this.#root) throw new Error("The scene's text is not JSON.");
      this.#learn({ value: this.#opened, node: this.#root });
    }
    const body = this.#write(scene, "", { value: this.#opened, node: this.#root });
    return this.#text.slice(0, this.#root.offset) + body + this.#text.slice(endOf(this.#root));
  }

  #learn(origin: Origin) {
    if (!isContainer(origin.value) || !Object.values(origin.value).some(isContainer)) return;
    for (const member of this.#layoutOf(origin).members) {
      if (isContainer(member.value)) this.#known.set(identityOf(member.value), member);
      this.#learn(member);
    }
  }

  #memberFor(value: unknown): Member | undefined {
    return isContainer(value) ? this.#known.get(identityOf(value)) : undefined;
  }

  #layoutOf({ value, node }: Origin): Layout {
    const known = this.#layouts.get(node);
    if (known) return known;
    const children = node.children ?? [];
    const gapBefore = (index: number) =>
      this.#text.slice(
        index === 0 ? node.offset + 1 : endOf(children[index - 1]),
        children[index]?.offset ?? endOf(node) - 1,
      );
    let gap = gapBefore(0);
    let hasLastComma = false;
    const members = children.map((child, index): Member => {
      const [name, part = child] = child.type === "property" ? (child.children ?? []) : [];
      const key = String(name?.value ?? index);
      const before = gap + this.#text.slice(child.offset, part.offset);
      const lead = before.trimStart();
      const space = before.slice(0, before.length - lead.length);
      gap = gapBefore(index + 1);
      const trailed = UP_TO_COMMA.exec(gap)?.[1];
      hasLastComma = trailed !== undefined;
      const trail = trailed ?? BLOCKS_ON_LINE.exec(gap)?.[0] ?? "";
      gap = gap.slice(trail.length + Number(hasLastComma));
      const after = REST_OF_LINE.exec(gap)?.[0] ?? "";
      gap = gap.slice(after.length);
      return { key, space, lead, trail, after, node: part, value: Reflect.get(Object(value), key) };
    });
    const layout = { members, hasLastComma, tail: gap };
    this.#layouts.set(node, layout);
    return layout;
  }

  /** What has no identity is matched by its place, from whichever end of the list agrees. */
  #matchItems(items: readonly unknown[], members: readonly Member[]): Match[] {
    const byIdentity = items.map((item) => this.#memberFor(item));
    const taken = new Set(byIdentity);
    return items.map((value, index) => {
      const isInPlace = Object.is(members[index]?.value, value);
      const placed = members[isInPlace ? index : index + members.length - items.length];
      const old = byIdentity[index] ?? (isRecord(value) || taken.has(placed) ? undefined : placed);
      taken.add(old);
      return { key: "", value, old };
    });
  }

  #write(value: unknown, indent: string, placed?: Origin): string {
    const origin = this.#memberFor(value) ?? placed;
    if (origin && Object.is(value, origin.value)) {
      return this.#text.slice(origin.node.offset, endOf(origin.node));
    }
    if (!isContainer(value)) return scalar(value);
    const isList = Array.isArray(value);
    const layout =
      origin?.node.type === (isList ? "array" : "object") ? this.#layoutOf(origin) : undefined;
    const hasOwnLayout = layout && (layout.members.length > 0 || layout.tail.trim() !== "");
    if (
      !hasOwnLayout &&
      !(isList && value.some((item) => isRecord(item) && this.#memberFor(item)))
    ) {
      return fresh(value, indent, this.#newline, (part, inner) => this.#write(part, inner));
    }
    const used = hasOwnLayout
      ? layout
      : { members: [], hasLastComma: false, tail: this.#newline + indent };
    const matches = isList ? this.#matchItems(value, used.members) : matchKeys(value, used.members);
    const inside = this.#join(matches, used, indent, isList);
    return isList ? `[${inside}]` : `{${inside}}`;
  }

  #join(matches: readonly Match[], layout: Layout, indent: string, isList: boolean): string {
    const { members, hasLastComma, tail } = layout;
    const lastSpace = members.at(-1)?.space ?? `\n${indent}  `;
    const lineStart = /[\r\n]([ \t]*)$/.exec(lastSpace)?.[1];
    const usualSpace = lineStart === undefined ? " " : this.#newline + lineStart;
    const laterMembers = new Set(members.slice(1));
    const live = matches.filter((match) => "value" in match);
    const pieces = new Pieces(this.#newline + (lineStart ?? indent));
    for (const match of matches) {
      const { key, value, old } = match;
      if (!("value" in match)) {
        for (const comment of this.#leftBy(old)) pieces.addComments(usualSpace + comment);
        continue;
      }
      const laterSpace = old && laterMembers.has(old) ? old.space : usualSpace;
      const space = match === live[0] ? (members[0]?.space ?? usualSpace) : laterSpace;
      const before = space + this.#leadOf(key, old, isList);
      const inner = /[\r\n]([ \t]*)[^\r\n]*$/.exec(before)?.[1] ?? indent;
      const comma = match !== live.at(-1) || hasLastComma ? "," : "";
      pieces.add(before + this.#write(value, inner, old) + (old?.trail ?? "") + comma);
      pieces.addComments(old?.after ?? "");
    }
    // The bracket stands in for the one that follows, which a comment must not swallow either.
    pieces.add(`${tail}]`);
    return pieces.text.slice(0, -1);
  }

  #leadOf(key: string, old: Member | undefined, isList: boolean): string {
    // A prefab that is copied into a list leaves its key behind.
    if (isList) return old?.node.parent?.type === "array" ? old.lead : "";
    if (!old) return `${scalar(key)}: `;
    if (old.key === key) return old.lead;
    return old.lead.replace(COMMENTS, (_, comment?: string) => comment ?? scalar(key));
  }

  /** An emptied field leaves its comments. A component that is removed takes its own. */
  #leftBy(old: Member | undefined): string[] {
    if (!old || holdsObjects(old.value)) return [];
    return commentsIn(`${old.lead}${this.#write(old.value, "", old)}${old.trail}${old.after}`);
  }
}
