// `./dev play`: serves the playground, or builds it to static files.

import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build, createServer } from "vite";

const configFile = join(import.meta.dirname, "vite.config.ts");
const MARK = ".plumb-playground";

/** A folder is emptied only if an earlier build left its mark there. */
async function buildSite(folder: string) {
  const isOurs = existsSync(join(folder, MARK));
  if (!isOurs && existsSync(folder) && readdirSync(folder).length > 0) {
    throw new Error(`${folder} holds other files. Name a new or an empty folder.`);
  }
  await build({
    configFile,
    logLevel: "warn",
    build: { outDir: folder, emptyOutDir: true },
    plugins: [
      {
        name: "mark",
        generateBundle() {
          this.emitFile({ type: "asset", fileName: MARK, source: "" });
        },
      },
    ],
  });
  console.log(`The playground is in ${folder}. Any static server can serve it, under any path.`);
}

async function serve(port: string | undefined) {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) {
    throw new Error(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  const server = await createServer({
    configFile,
    clearScreen: false,
    server: port === undefined ? {} : { port: Number(port), strictPort: true },
  });
  await server.listen();
  console.log(`The playground is at ${server.resolvedUrls?.local[0]} until you press Ctrl+C.`);
}

try {
  const { values } = parseArgs({
    options: { build: { type: "string" }, port: { type: "string" } },
  });
  await (values.build === undefined ? serve(values.port) : buildSite(resolve(values.build)));
} catch (error) {
  console.error(`dev play: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}
