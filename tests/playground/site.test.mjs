import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { root, temporaryFolder, writeFiles } from "../js/support/programs.mjs";
import { inChromium, launch, newPage } from "./support/browser.mjs";
import { Editor } from "./support/editor.mjs";

const SITE = join(root, "playground/site.ts");

test("`./dev play` serves an editor that plays, on this machine alone", inChromium, async (t) => {
  const server = spawn(process.execPath, [SITE, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => server.kill() && once(server, "exit"));
  let url;
  for await (const line of createInterface(server.stdout)) {
    url = /http:\S+/.exec(line)?.[0];
    if (url) break;
  }
  assert.ok(url);
  assert.equal(new URL(url).hostname, "127.0.0.1");
  const browser = await launch();
  t.after(() => browser.close());
  const { page, problems } = await newPage(browser, { deviceScaleFactor: 0.5 });
  const editor = new Editor(page);
  await page.goto(url);
  await editor.openTemplate("Physics playground");
  assert.match(await editor.goTo(5), /^[\da-f]{16}$/);
  await editor.press("Stop");
  // The code editor and the player are fetched only when they are needed.
  await editor.row("floor").click();
  await editor.choose("Add component", "Script: Empty");
  await editor.field("Script source").waitFor();
  await editor.press("Export");
  assert.match((await editor.download("Download")).toString(), /^<!doctype html>/);
  assert.deepEqual(problems, []);
});

test("`./dev play --build` leaves a folder of other files alone", () => {
  const folder = temporaryFolder();
  writeFiles(folder, { "notes.txt": "mine" });
  const { status, stderr } = spawnSync(process.execPath, [SITE, "--build", folder]);
  assert.equal(status, 2);
  assert.match(stderr.toString(), /holds other files/);
  assert.deepEqual(readdirSync(folder), ["notes.txt"]);
});
