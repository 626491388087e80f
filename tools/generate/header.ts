// What the C headers declare, as clang parses them for wasm32.

import { execFileSync } from "node:child_process";
import { pathOf } from "./output.ts";

/** A node of clang's syntax tree, with as much as is read here. */
interface Node {
  kind: string;
  name: string;
  value?: string;
  type: { qualType: string; desugaredQualType?: string };
  loc: { offset?: number; includedFrom?: unknown };
  inner?: Node[];
}

export interface Header {
  functions: { name: string; result: string; parameters: { name: string; type: string }[] }[];
  /** Without `PLUMB_`. */
  constants: Record<string, number>;
  layouts: Record<string, Record<string, { offset: number; type: string }>>;
  sizes: Record<string, number>;
}

type Extent = readonly [size: number, alignment: number];

/** Of the types that do not take four bytes. */
const EXTENTS = new Map<string, Extent>();
for (const name of ["char", "int8_t", "uint8_t"]) EXTENTS.set(name, [1, 1]);
for (const name of ["int16_t", "uint16_t"]) EXTENTS.set(name, [2, 2]);
for (const name of ["double", "int64_t", "uint64_t"]) EXTENTS.set(name, [8, 8]);

const roundedUp = (size: number, step: number): number => Math.ceil(size / step) * step;

function addStruct(header: Header, { name, inner = [] }: Node): void {
  let [size, alignment] = [0, 1];
  header.layouts[name] = {};
  for (const field of inner.filter(({ kind }) => kind === "FieldDecl")) {
    const [type, count = "1"] = field.type.qualType.split("[");
    const [itemSize, itemAlignment] = EXTENTS.get(type) ?? [4, 4];
    const offset = roundedUp(size, itemAlignment);
    header.layouts[name][field.name] = { offset, type };
    size = offset + itemSize * Number.parseInt(count, 10);
    alignment = Math.max(alignment, itemAlignment);
  }
  header.sizes[name] = roundedUp(size, alignment);
  EXTENTS.set(name, [header.sizes[name], alignment]);
}

function addConstants(header: Header, { inner = [] }: Node): void {
  const givenValue = (node?: Node): string | undefined =>
    node && (node.value ?? givenValue(node.inner?.[0]));
  let value = -1;
  for (const constant of inner.filter(({ kind }) => kind === "EnumConstantDecl")) {
    value = Number(givenValue(constant) ?? value + 1);
    header.constants[constant.name.replace(/^PLUMB_/, "")] = value;
  }
}

function addFunction(header: Header, { name, type, inner = [] }: Node): void {
  const parameters = inner
    .filter(({ kind }) => kind === "ParmVarDecl")
    .map(({ name, type }) => ({ name, type: type.qualType }));
  header.functions.push({ name, result: type.qualType.split("(")[0].trim(), parameters });
}

/** The declarations of each text. A text may use those before it, and has its guard against them. */
export function parseHeaders(texts: readonly string[]): Header[] {
  const options = ["--target=wasm32", "-ffreestanding", "-xc", `-I${pathOf("include")}`];
  const tree: Node = JSON.parse(
    execFileSync(
      pathOf(".env/lint/bin/clang-22"),
      [...options, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-"],
      { input: texts.join(""), encoding: "utf8", maxBuffer: 2 ** 28 },
    ),
  );
  const own = (tree.inner ?? []).filter(({ loc }) => !loc.includedFrom);
  let end = 0;
  return texts.map((text) => {
    const start = end;
    end += Buffer.byteLength(text);
    const header: Header = { functions: [], constants: {}, layouts: {}, sizes: {} };
    for (const node of own) {
      if (node.loc.offset === undefined || node.loc.offset < start || node.loc.offset >= end)
        continue;
      if (node.kind === "RecordDecl" && node.inner) addStruct(header, node);
      if (node.kind === "EnumDecl") addConstants(header, node);
      if (node.kind === "FunctionDecl") addFunction(header, node);
    }
    return header;
  });
}
