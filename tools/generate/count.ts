// How much of the source is written by hand.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { REGION } from "./output.ts";

const SOURCE = /\.(c|h|cpp|hpp|inc|in|ts|tsx|mjs|js|css|cmake)$|CMakeLists\.txt$|^dev$|^schema\//;

function tracked(...patterns: string[]): string[] {
  const options = ["ls-files", "-z", "--", ...patterns, ":!js/dist"];
  return execFileSync("git", options, { encoding: "utf8" }).split("\0");
}

const linesIn = (text: string): number => text.split("\n").length - 1;

/** Lines of source in each top folder, and in all. */
export function countLines(): Record<string, { handWritten: number; generated: number }> {
  const wholeFiles = new Set(tracked(":(attr:linguist-generated)"));
  const counts: ReturnType<typeof countLines> = {};
  const all = { handWritten: 0, generated: 0 };
  for (const path of tracked(".").filter((path) => SOURCE.test(path))) {
    const text = readFileSync(path, "utf8");
    const handWritten = wholeFiles.has(path) ? 0 : linesIn(text.replace(REGION, "$1$4"));
    const folder = path.includes("/") ? path.split("/")[0] : ".";
    counts[folder] ??= { handWritten: 0, generated: 0 };
    for (const count of [counts[folder], all]) {
      count.handWritten += handWritten;
      count.generated += linesIn(text) - handWritten;
    }
  }
  return { ...counts, all };
}
