// What the readers of C++ and TypeScript find, and markdown.ts prints.

export type Language = "cpp" | "c" | "ts";

/** A field, an enumerator or a constant. */
export interface Row {
  kind: "row";
  name: string;
  type: string;
  value: string;
  doc: string;
}

/** A comment on the items that follow it. */
export interface Note {
  kind: "note";
  text: string;
  /** It is a `//` comment, which heads a group, and not the documentation of a list. */
  startsGroup?: boolean;
}

/** A type or a function. Each overload is a declaration of its own. */
export interface Declaration {
  kind: "declaration";
  name: string;
  /** As written, without a body. */
  code: string;
  doc: string;
  members: Item[];
}

export type Item = Row | Note | Declaration;

export interface Section {
  title: string;
  items: Item[];
}

export interface Page {
  file: string;
  title: string;
  language: Language;
  introduction: string;
  sections: Section[];
  /** Exports that an earlier page describes. */
  reexports?: string[];
}
