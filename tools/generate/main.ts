// Writes the source that follows from records/ and from the C headers. See docs/records.md.
//
//   node tools/generate/main.ts           rewrites what is stale
//   node tools/generate/main.ts --check   changes nothing, and fails if anything is stale
//   node tools/generate/main.ts --count   counts the lines of the checkout that it is run in
//
// Each file in emitters/ is found by its being there, and is run in the order of their names.

import { readdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { countLines } from "./count.ts";
import { Output, pathOf, storedText } from "./output.ts";

const { values } = parseArgs({
  options: { check: { type: "boolean" }, count: { type: "boolean" } },
});

async function generate(): Promise<void> {
  const output = new Output();
  for (const name of readdirSync(new URL("emitters", import.meta.url)).sort()) {
    const emitter: { default(output: Output): void } = await import(`./emitters/${name}`);
    emitter.default(output);
  }
  for (const [path, text] of await output.finish()) {
    if (text === storedText(path)) continue;
    if (values.check) {
      console.error(`${path} is stale: run ./dev generate`);
      process.exitCode = 1;
    } else {
      writeFileSync(pathOf(path), text);
      console.log(`Wrote ${path}`);
    }
  }
}

if (values.count) console.table(countLines());
else await generate();
