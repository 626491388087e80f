// The built site in one browser for each test file, and the native program to compare it with.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { built, root, temporaryFolder, textFrom, writeFiles } from "../../js/support/programs.mjs";
import { launch, newPage, serve } from "./browser.mjs";
import { Editor } from "./editor.mjs";

const SITE = join(root, "build/playground");

/** @type {Promise<[import("playwright-core").Browser, Awaited<ReturnType<typeof serve>>]> | undefined} */
let shared;
after(async () => {
  for (const part of (await shared) ?? []) await part.close();
});

/**
 * The welcome page, in a browser profile of its own. The test fails if the page reports a problem.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function visitEditor(test, options) {
  assert.ok(existsSync(SITE), "build/playground is missing: run ./dev test playground");
  shared ??= Promise.all([launch(), serve(SITE)]);
  const [browser, { url }] = await shared;
  // Software WebGL takes time by the pixel.
  const { page, context, problems, logs } = await newPage(browser, {
    deviceScaleFactor: 0.5,
    ...options,
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  return Object.assign(new Editor(page), { browser, logs });
}

/** What the native `plumb run --json` prints for a scene. @param {string} text @param {number} ticks */
export function runNatively(text, ticks) {
  const folder = temporaryFolder();
  writeFiles(folder, { "scene.json": text });
  return JSON.parse(
    textFrom(built("plumb"), ["run", "scene.json", "--ticks", `${ticks}`, "--json"], folder),
  );
}
