// Builds the player that every exported game carries.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import type { Plugin } from "vite";
import type { PlayerFiles } from "../src/export/index.ts";

const FOLDER = join(import.meta.dirname, "../src/player");
const MODULE = "virtual:plumb-player";

/** One classic script, since a page opened from disk may not import modules. */
async function bundle(withPhysics: boolean): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(FOLDER, "main.ts")],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: "es2022",
    conditions: withPhysics ? [] : ["plumb-no-physics"],
    define: { WITH_PHYSICS: String(withPhysics) },
  });
  return outputFiles.map((file) => file.text).join("");
}

export async function buildPlayerFiles(): Promise<PlayerFiles> {
  const icon = (size: number) => readFile(join(FOLDER, `icon-${size}.png`), "base64");
  const [withPhysics, withoutPhysics] = await Promise.all([bundle(true), bundle(false)]);
  return { withPhysics, withoutPhysics, icons: { 192: await icon(192), 512: await icon(512) } };
}

/** Gives the editor the module "virtual:plumb-player", when served and when built. */
export function playerPlugin(): Plugin {
  return {
    name: "plumb-player",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load: async (id) =>
      id === `\0${MODULE}` ? `export default ${JSON.stringify(await buildPlayerFiles())}` : null,
  };
}
