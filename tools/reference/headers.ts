// Reads a C or C++ header with tree-sitter. `///` documents the next declaration, `///<` the last
// one, and `//` is a note on those that follow.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import treeSitter, { type Node } from "@vscode/tree-sitter-wasm";
import type { Declaration, Item, Row } from "./model.ts";

await treeSitter.Parser.init();
const grammar = import.meta.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm");
const parser = new treeSitter.Parser();
parser.setLanguage(await treeSitter.Language.load(fileURLToPath(grammar)));

const childrenOf = (node: Node | null) => node?.namedChildren.filter((child) => !!child) ?? [];
const textOf = (node: Node, field: string) => node.childForFieldName(field)?.text ?? "";

/** From `start` up to `end`, with later lines moved left as far as the first. */
function source(start: Node, end?: Node | null): string {
  const text = end ? start.text.slice(0, end.startIndex - start.startIndex) : start.text;
  return text.replaceAll(`\n${" ".repeat(start.startPosition.column)}`, "\n").trim();
}

/** The chain from a declarator down to the name that it declares. */
function unwrap(declarator: Node): Node[] {
  if (!declarator.type.endsWith("_declarator")) return [declarator];
  const inner = declarator.childForFieldName("declarator") ?? declarator.lastNamedChild;
  return inner ? [declarator, ...unwrap(inner)] : [declarator];
}

function declaration(name: string, code: string, members: Item[] = []): Declaration {
  return { kind: "declaration", name, code, doc: "", members };
}

function row(name: string, type: string, value: string): Row {
  return { kind: "row", name, type, value, doc: "" };
}

/** A struct, a class or an enumeration. One with no name is just its constants. */
function readType(node: Node, outer: Node): Item[] {
  const body = node.childForFieldName("body");
  if (!body) return [];
  const members = readList(body, node.type !== "class_specifier");
  const name = textOf(node, "name");
  if (name) return [declaration(name, source(outer, body), members)];
  // A binding in another language needs the numbers.
  const rows = members.filter((member) => member.kind === "row");
  if (rows.every(({ value }) => !value)) {
    for (const [index, constant] of rows.entries()) constant.value = `${index}`;
  }
  return members;
}

/** A function, or variables. */
function readDeclarators(node: Node, outer: Node): Item[] {
  const type = node.childForFieldName("type");
  if (type?.childForFieldName("body")) return readType(type, outer);
  const declarators = node.childrenForFieldName("declarator").filter((child) => !!child);
  return declarators.map((declarator) => {
    const chain = unwrap(declarator);
    const name = chain.at(-1) ?? declarator;
    if (node.type === "type_definition") return declaration(name.text, source(outer));
    if (declarator.type === "operator_cast" || chain.at(-2)?.type === "function_declarator") {
      const initializers = childrenOf(node).find(({ type }) => type === "field_initializer_list");
      const code = source(outer, initializers ?? node.childForFieldName("body"));
      return declaration(name.text.split("(")[0], code.endsWith(";") ? code : `${code};`);
    }
    const bare = declarator.type === "init_declarator" ? chain[1] : declarator;
    const marks = bare.text.replace(name.text, "");
    const value = textOf(declarator, "value") || textOf(node, "default_value");
    const fullType = source(node, declarators[0]).replace("inline constexpr ", "") + marks.trim();
    return row(name.text, fullType, value === "{}" ? "" : value);
  });
}

/** `outer` is where the declaration's text starts: its `template` line, if it has one. */
function readNode(node: Node, outer = node): Item[] {
  switch (node.type) {
    case "preproc_ifdef":
      return readList(node);
    case "linkage_specification":
      return readList(node.childForFieldName("body"));
    case "namespace_definition": {
      const text = `In the namespace \`${textOf(node, "name")}\`.`;
      return [{ kind: "note", text }, ...readList(node.childForFieldName("body"))];
    }
    case "template_declaration":
      return node.lastNamedChild ? readNode(node.lastNamedChild, node) : [];
    case "struct_specifier":
    case "class_specifier":
    case "enum_specifier":
      return readType(node, outer);
    case "alias_declaration":
    case "concept_definition":
      return [declaration(textOf(node, "name"), source(outer))];
    case "enumerator":
      return [row(textOf(node, "name"), "", textOf(node, "value"))];
    case "preproc_def": {
      const value = textOf(node, "value").trim();
      return value ? [row(textOf(node, "name"), "", value)] : []; // Else an include guard.
    }
    case "type_definition":
    case "declaration":
    case "field_declaration":
    case "function_definition":
      return readDeclarators(node, outer);
    default:
      return [];
  }
}

/** Gives a comment to the items before it, or adds it to `items` as a note. */
function takeComment(comment: Node, items: Item[], last: Item[]): void {
  const before = comment.previousSibling;
  const sharesLine = before?.endPosition.row === comment.startPosition.row;
  if (comment.text.startsWith("///<")) {
    for (const item of last) {
      if (item.kind !== "note") item.doc = `${item.doc} ${comment.text.slice(4).trim()}`.trim();
    }
  } else if (!sharesLine) {
    const note = items.at(-1);
    const goesOn = before?.type === "comment" && note?.kind === "note";
    const gap = comment.startPosition.row - (before?.endPosition.row ?? 0);
    if (goesOn) note.text += `${"\n".repeat(gap)}${comment.text.slice(3)}`;
    else items.push({ kind: "note", text: comment.text.slice(3), startsGroup: true });
  }
}

function readList(list: Node | null, isPublic = true): Item[] {
  const items: Item[] = [];
  let last: Item[] = [];
  let doc: string[] = [];
  for (const node of childrenOf(list)) {
    if (node.type === "access_specifier") isPublic = node.text === "public";
    if (!isPublic) continue;
    if (node.type !== "comment") {
      last = readNode(node);
      const [first] = last;
      const text = doc.join("\n");
      if (text && (first?.kind === "declaration" || last.length === 1) && first.kind !== "note") {
        first.doc = text;
      } else if (text && first) items.push({ kind: "note", text });
      items.push(...last);
      doc = [];
    } else if (node.text === "///" || node.text.startsWith("/// ")) doc.push(node.text.slice(4));
    else takeComment(node, items, last);
  }
  return items;
}

export function readHeader(file: string): Item[] {
  // The marks around generated lines are no comments for a reader.
  const text = readFileSync(file, "utf8").replace(/\/\/ <\/?generated.*/g, "");
  const root = parser.parse(text)?.rootNode;
  if (!root) throw new Error(`${file}: cannot be parsed`);
  // The grammar recovers from `= {}` in a parameter and from a guarded `extern "C" {` by assuming
  // a missing token. Only text that it skips would leave a hole in the reference.
  const [error] = root.descendantsOfType("ERROR");
  if (error) throw new Error(`${file}:${error.startPosition.row + 1}: cannot parse ${error.text}`);
  return readList(root);
}
