// Reads the package's declarations with TypeScript's own checker, so that a type lists its
// inherited and mapped members too, as an editor would.

import {
  isPropertyDeclaration,
  isPropertySignatureDeclaration,
  type Node,
  SyntaxKind,
} from "typescript/ast";
import {
  API,
  type Checker,
  ModuleKind,
  SignatureKind,
  SymbolFlags,
  type Symbol as TypeSymbol,
} from "typescript/sync";
import type { Declaration, Item, Section } from "./model.ts";

const TITLES = new Map([
  [SymbolFlags.Function, "Functions"],
  [SymbolFlags.Class, "Classes"],
  [SymbolFlags.Variable, "Constants"],
  [SymbolFlags.Interface, "Interfaces"],
  [SymbolFlags.TypeAlias, "Types"],
]);

function isPrivate(node: Node): boolean {
  const hidden = [SyntaxKind.PrivateKeyword, SyntaxKind.ProtectedKeyword];
  return node.getModifiers()?.some(({ kind }) => hidden.includes(kind)) ?? false;
}

function nodesOf(symbol: TypeSymbol): Node[] {
  return symbol.declarations.flatMap((handle) => handle.resolve() ?? []);
}

function codeOf(node: Node): string {
  const text = node.getText().replace("export ", "").replace("declare ", "");
  const isMember = [SyntaxKind.ClassDeclaration, SyntaxKind.InterfaceDeclaration].includes(
    node.parent.kind,
  );
  return isMember ? text.replaceAll("\n    ", "\n") : text;
}

function readMember(checker: Checker, symbol: TypeSymbol): Item[] {
  const nodes = nodesOf(symbol);
  const [node] = nodes;
  if (!node || isPrivate(node)) return [];
  const doc = symbol.getDocumentationComment(checker);
  if (isPropertySignatureDeclaration(node) || isPropertyDeclaration(node)) {
    const name = symbol.name + (symbol.flags & SymbolFlags.Optional ? "?" : "");
    const type = node.type?.getText().replace(/ \| undefined$/, "") ?? "";
    return [{ kind: "row", name, type, value: "", doc }];
  }
  const code = nodes.map(codeOf).join("\n");
  return [{ kind: "declaration", name: symbol.name, code, doc, members: [] }];
}

function readConstructors(checker: Checker, symbol: TypeSymbol): Item[] {
  const type = checker.getTypeOfSymbol(symbol);
  return checker.getSignaturesOfType(type, SignatureKind.Construct).flatMap((signature) => {
    const node = signature.declaration?.resolve();
    if (!node || isPrivate(node)) return [];
    return { kind: "declaration", name: "constructor", code: codeOf(node), doc: "", members: [] };
  });
}

function readExport(checker: Checker, name: string, symbol: TypeSymbol): Declaration {
  const doc = symbol.getDocumentationComment(checker);
  const nodes = nodesOf(symbol);
  if (!(symbol.flags & (SymbolFlags.Class | SymbolFlags.Interface))) {
    const keyword = symbol.flags & SymbolFlags.Variable ? "const " : "";
    const code = keyword + nodes.map(codeOf).join("\n");
    return { kind: "declaration", name, code, doc, members: [] };
  }
  const isClass = (symbol.flags & SymbolFlags.Class) !== 0;
  const properties = [
    ...(isClass ? checker.getPropertiesOfType(checker.getTypeOfSymbol(symbol)) : []),
    ...checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)),
  ].flatMap((property) => readMember(checker, property));
  const members = [
    ...properties.filter(({ kind }) => kind === "row"),
    ...(isClass ? readConstructors(checker, symbol) : []),
    ...properties.filter(({ kind }) => kind !== "row"),
  ];
  // Its bases are left out: they are seldom exported, and their members are all here.
  const parameters = [...nodes[0].childrenIter()]
    .filter(({ kind }) => kind === SyntaxKind.TypeParameter)
    .map((parameter) => parameter.getText());
  const generic = parameters.length > 0 ? `<${parameters.join(", ")}>` : "";
  const code = `${isClass ? "class" : "interface"} ${name}${generic}`;
  return { kind: "declaration", name, code, doc, members };
}

/** What each file exports. A symbol is described once, for the first file that has it. */
export function readEntries(files: string[]): { sections: Section[]; reexports: string[] }[] {
  const api = new API({ cwd: process.cwd() });
  try {
    const program = api.createProgram(files, { strict: true, module: ModuleKind.NodeNext });
    const { checker } = program.getProject();
    const described = new Set<number>();
    return files.map((file) => {
      const source = program.getSourceFile(file);
      const module = source && checker.getSymbolAtLocation(source);
      if (!module) throw new Error(`${file} is missing or exports nothing: run ./dev js`);
      const exports = checker.getExportsOfModule(module).map((symbol) => ({
        name: symbol.name,
        symbol: symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      }));
      exports.sort((a, b) => a.name.localeCompare(b.name, "en"));
      const reexports = exports.filter(({ symbol }) => described.has(symbol.id));
      const sections = [...TITLES].map(([flag, title]) => {
        const own = exports.filter(
          ({ symbol }) => symbol.flags & flag && !described.has(symbol.id),
        );
        for (const { symbol } of own) described.add(symbol.id);
        return { title, items: own.map(({ name, symbol }) => readExport(checker, name, symbol)) };
      });
      return { sections, reexports: reexports.map(({ name }) => name) };
    });
  } finally {
    api.close();
  }
}
