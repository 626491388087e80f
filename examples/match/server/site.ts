// The page, bundled in memory when the server starts.

import { readFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { basename, extname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const folder = new URL("../page/", import.meta.url);
const types: Record<string, string> = { ".css": "text/css", ".js": "text/javascript" };

export async function buildSite(): Promise<RequestListener> {
  const { outputFiles } = await build({
    entryPoints: ["main.ts", "style.css"].map((name) => fileURLToPath(new URL(name, folder))),
    bundle: true,
    minify: true,
    format: "esm",
    outdir: "site",
    write: false,
  });
  const files = new Map(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
  files.set("/", await readFile(new URL("index.html", folder)));

  return ({ url = "" }, response) => {
    const [path] = url.split("?");
    const file = files.get(path);
    const type = `${types[extname(path)] ?? "text/html"}; charset=utf-8`;
    response.writeHead(file ? 200 : 404, { "content-type": type, "cache-control": "no-cache" });
    response.end(file);
  };
}
