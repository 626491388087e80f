// Writes docs/reference/ from the public headers and the package's types. With --check, it writes
// nothing, and fails if a page is stale.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import manifest from "../../package.json" with { type: "json" };
import { readHeader } from "./headers.ts";
import { print } from "./markdown.ts";
import type { Page, Section } from "./model.ts";
import { readEntries } from "./types.ts";

const OUTPUT = "docs/reference";

/** Every C++ header of a folder, with the one that a user starts from first. */
function cppPage(folder: string, first: string, title: string, introduction: string): Page {
  const names = readdirSync(join("include/plumb", folder)).filter((name) => name.endsWith(".hpp"));
  const sections = [...new Set([first, ...names.sort()])].map((name) => {
    const path = ["plumb", folder, name].filter(Boolean).join("/");
    return { title: `\`${path}\``, items: readHeader(join("include", path)) };
  });
  const file = folder ? `cpp-${folder}.md` : "cpp.md";
  return { file, title, language: "cpp", introduction, sections };
}

/** A C header is long, and its notes divide it: the first words of each are a section's title. */
function cPage(file: string, header: string, title: string): Page {
  const [opening, ...items] = readHeader(join("include", header));
  if (opening.kind !== "note") throw new Error(`${header} must start with a comment`);
  const sections: Section[] = [{ title: "General", items: [] }];
  for (const item of items) {
    if (item.kind !== "note" || !item.startsGroup) sections.at(-1)?.items.push(item);
    else {
      const [title] = item.text.split(/[.,\n]/);
      sections.push({ title, items: title === item.text ? [] : [item] });
    }
  }
  const guide = "[The C interface](../c-interface.md) is the guide.";
  const introduction = `Include \`<${header}>\`. ${guide}\n\n${opening.text}`;
  return { file, title, language: "c", introduction, sections };
}

function typeScriptPages(): Page[] {
  const entries = Object.entries(manifest.exports).flatMap(([path, target]) =>
    typeof target === "string" ? [] : { suffix: path.slice(1), types: target.types },
  );
  return readEntries(entries.map(({ types }) => types)).map((exports, index) => {
    const { suffix } = entries[index];
    return {
      file: `typescript${suffix.replace("/", "-")}.md`,
      title: `TypeScript: \`${manifest.name}${suffix}\``,
      language: "ts",
      introduction: `A name that ends in \`?\` is optional. [The manual](../README.md) has the guides.`,
      ...exports,
    };
  });
}

function pages(): Page[] {
  return [
    cppPage(
      "",
      "world.hpp",
      "C++: the core",
      "Include `<plumb/plumb.hpp>`, and link `plumb::core`. The guides start at [Bodies](../bodies.md).",
    ),
    cppPage(
      "scene",
      "runner.hpp",
      "C++: scenes and the runner",
      "Include `<plumb/scene/scene.hpp>`, and link `plumb::scene`. [The runner](../runner.md) is the guide.",
    ),
    cppPage(
      "net",
      "session.hpp",
      "C++: the rollback session",
      "Link `plumb::net`. [The rollback session](../session.md) is the guide.",
    ),
    cppPage(
      "backend",
      "backend.hpp",
      "C++: backends",
      "Link `plumb::scene`. [Writing a backend](../backends.md) is the guide.",
    ),
    cPage("c.md", "plumb/plumb.h", "C: the core"),
    cPage("c-runner.md", "plumb/scene/runner.h", "C: the runner"),
    ...typeScriptPages(),
  ];
}

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
process.chdir(join(import.meta.dirname, "../.."));
const wanted = print(pages());
const present = existsSync(OUTPUT) ? readdirSync(OUTPUT) : [];
for (const name of new Set([...wanted.keys(), ...present])) {
  const path = join(OUTPUT, name);
  const text = wanted.get(name);
  if (present.includes(name) && readFileSync(path, "utf8") === text) continue;
  if (check) {
    console.error(`${path} is stale: run node tools/reference/main.ts`);
    process.exitCode = 1;
  } else if (text === undefined) rmSync(path);
  else {
    mkdirSync(OUTPUT, { recursive: true });
    writeFileSync(path, text);
  }
}
