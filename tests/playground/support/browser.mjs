// Chromium under Playwright, and a server of static files for it to visit.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium as playwright } from "playwright-core";
import { chromium, needs } from "../../js/support/browsers.mjs";

/** The options of a test that needs the browser. */
export const inChromium = needs(chromium);

/** Only 127.0.0.1 resolves, so nothing leaves the machine. The caller closes it. */
export function launch() {
  if (chromium.program === undefined) throw new Error("Chromium is not installed");
  return playwright.launch({
    executablePath: chromium.program,
    args: [
      ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server"],
      "--disable-gpu-compositing", // With no real GPU, it costs more than the scene does.
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/**
 * A page in a context of its own. `problems` gathers its uncaught errors, console errors and
 * native dialogs, and `logs` all that it prints.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(browser, options) {
  const context = await browser.newContext({ viewport: { width: 960, height: 640 }, ...options });
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  /** @type {string[]} */
  const problems = [];
  /** @type {string[]} */
  const logs = [];
  page.on("pageerror", (error) => problems.push(String(error.stack ?? error)));
  page.on("console", (message) => {
    logs.push(message.text());
    if (message.type() === "error") problems.push(message.text());
  });
  page.on("dialog", (dialog) => {
    problems.push(`a native dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  return { page, context, problems, logs };
}

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
};

/**
 * Serves a folder below a path, so that a page that assumes the root fails.
 * @param {string} folder
 */
export async function serve(folder, options = { redirectsIndex: false }) {
  const base = "/some/path/";
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    if (options.redirectsIndex && pathname === `${base}index.html`) {
      return response.writeHead(308, { location: base, "cache-control": "no-store" }).end();
    }
    const file = pathname.replace(/\/$/, "/index.html").slice(base.length);
    const content = pathname.startsWith(base)
      ? await readFile(join(folder, file)).catch(() => undefined)
      : undefined;
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "content-type": type }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${base}`,
    options,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
