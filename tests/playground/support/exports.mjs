// Exported games in Chromium, drawn only when a test asks, since software WebGL is slow.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { exportGame } from "../../../playground/src/export/index.ts";
import { buildPlayerFiles } from "../../../playground/tools/player-files.ts";
import { temporaryFolder, writeFiles } from "../../js/support/programs.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("../../../playground/src/game/index.ts").Game} Game */
/** @typedef {import("../../../playground/src/scene/index.ts").Stage} Stage */
/** @typedef {{ game: Game, stage: Stage, animate(seconds: number): void }} Played */

const player = await buildPlayerFiles();

/**
 * @param {import("./games.mjs").SceneFile} scene
 * @param {import("../../../playground/src/export/index.ts").ExportFormat} format
 * @param {string} [title]
 */
export function exported(scene, format, title) {
  const folder = temporaryFolder();
  const files = exportGame(scene, format, player, title);
  writeFiles(folder, Object.fromEntries(files));
  const [page] = files.keys();
  return { folder, files, onDisk: pathToFileURL(join(folder, page)).href };
}

/** Runs in the page, before its own scripts. */
function holdAnimation() {
  /** @type {FrameRequestCallback | undefined} */
  let next;
  let now = 0;
  window.requestAnimationFrame = (callback) => {
    next = callback;
    return 1;
  };
  /** @param {number} seconds */
  const animate = (seconds) => {
    now += 1000 * seconds;
    next?.(now);
  };
  Object.assign(window, { animate });
}

/** Waits for the game to start. Its `animate` then runs one frame. @param {Page} page @param {string} url */
export async function open(page, url) {
  if (page.url() === "about:blank") await page.addInitScript(holdAnimation);
  await page.goto(url);
  const found = await page.waitForFunction("window.plumb && { ...plumb, animate }", null, {
    polling: 50,
  });
  return /** @type {import("playwright-core").JSHandle<Played>} */ (found);
}
