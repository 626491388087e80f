// Turns a scene into the files of a game, in the editor and in `./dev export` alike.

import { fromBase64 } from "../scene/base64.ts";
import { hasPhysics } from "../scene/data.ts";
import type { SceneFile } from "../scene/types.ts";
import { ICON_SIZES, manifestOf, RETIRING_WORKER, serviceWorkerOf, WORKER } from "./app.ts";
import { MARK, pageOf } from "./page.ts";

export const EXPORT_FORMATS = ["html", "folder", "app"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The built player. The editor gets it from `(await import("virtual:plumb-player")).default`. */
export interface PlayerFiles {
  withPhysics: string;
  withoutPhysics: string;
  /** PNG files in base64, by their width. */
  icons: Record<(typeof ICON_SIZES)[number], string>;
}

/** File names to bytes: only game.html for "html". Pass the scene through `checkScene` first. */
export function exportGame(
  scene: SceneFile,
  format: ExportFormat,
  player: PlayerFiles,
  title = "Game",
): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const write = (name: string, text: string) => files.set(name, new TextEncoder().encode(text));
  const code = hasPhysics(scene) ? player.withPhysics : player.withoutPhysics;
  if (format === "html") return write("game.html", pageOf({ title, scene, inlineCode: code }));
  write("index.html", pageOf({ title, scene, isApp: format === "app" }));
  write("player.js", `// ${MARK}.\n${code}`);
  if (format === "folder") return write(WORKER, RETIRING_WORKER);
  write("manifest.webmanifest", manifestOf(title));
  for (const size of ICON_SIZES) files.set(`icon-${size}.png`, fromBase64(player.icons[size]));
  return write(WORKER, serviceWorkerOf(files));
}
