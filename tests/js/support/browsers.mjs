// Opens a page in a headless browser, and waits for what the page posts to /result. The server is
// also the browser's proxy, and forwards nothing, so nothing leaves the machine.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { onPath, temporaryFolder, writeFiles } from "./programs.mjs";

/**
 * @typedef {object} Browser
 * @property {string} name
 * @property {string | undefined} program
 * @property {(profile: string, port: number) => string[]} prepare Returns its flags.
 */

/** @type {Browser} */
export const chromium = {
  name: "Chromium",
  program: process.env.PLUMB_CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome")[0],
  prepare: (profile, port) => [
    ...["--headless", "--no-first-run", "--disable-quic", "--disable-sync"],
    ...["--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"],
    ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--window-size=960,640"],
    ...[`--user-data-dir=${profile}`, `--proxy-server=127.0.0.1:${port}`],
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
};

/** @type {Browser} */
export const firefox = {
  name: "Firefox",
  program: process.env.PLUMB_FIREFOX ?? onPath("firefox-esr", "firefox")[0],
  prepare(profile, port) {
    const settings = Object.entries({
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "datareporting.policy.dataSubmissionEnabled": false,
    }).map((setting) => `user_pref(${JSON.stringify(setting).slice(1, -1)});`);
    writeFiles(profile, { "user.js": settings.join("\n") });
    return ["--headless", "--no-remote", "--profile", profile];
  },
};

/**
 * The options of a test that needs this browser. In CI it runs regardless.
 * @param {Browser} browser
 */
export function needs({ name, program }) {
  return { skip: program === undefined && !process.env.CI && `${name} is not installed` };
}

/** A page with one module, which posts any error that it meets. @param {string} source */
export function pageOf(source, type = "module") {
  return `<!doctype html>
<script>
  const report = (result) => fetch("/result", { method: "POST", body: JSON.stringify(result) });
  const fail = (event) => report({ failure: String(event.message ?? event.reason ?? event.target.src) });
  addEventListener("error", fail, true);
  addEventListener("unhandledrejection", fail);
</script>
<body><script type="${type}" src="${source}"></script>`;
}

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

/**
 * Opens a site's index.html. Returns what it posted and the paths that it asked for.
 * @param {Browser} browser
 * @param {string | import("node:http").RequestListener} site A folder, or what serves one.
 */
export async function visit({ name, program, prepare }, site) {
  if (program === undefined) throw new Error(`${name} is not installed`);
  /** @type {string[]} */
  const requests = [];
  const server = createServer(async (request, response) => {
    if (!request.url?.startsWith("/")) return response.writeHead(403).end();
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    if (pathname === "/result") server.emit("result", await text(request));
    else requests.push(pathname);
    if (typeof site !== "string") return site(request, response);
    const content = await readFile(join(site, pathname)).catch(() => undefined);
    const type = TYPES[extname(pathname)] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "content-type": type }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  const profile = temporaryFolder();
  const child = spawn(program, [...prepare(profile, port), `http://127.0.0.1:${port}/index.html`], {
    detached: true, // A group of its own, so that its helpers end with it.
    env: { ...process.env, HOME: profile },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const log = text(child.stderr);
  const ended = once(child, "exit");
  try {
    const [posted] = await Promise.race([
      once(server, "result", { signal: AbortSignal.timeout(240_000) }),
      ended.then(async () => Promise.reject(new Error(`${name} ended early:\n${await log}`))),
    ]);
    const result = JSON.parse(posted);
    if (result.failure) throw new Error(`The page failed in ${name}: ${result.failure}`);
    return { result, requests };
  } finally {
    server.close();
    server.closeAllConnections();
    if (child.pid && child.exitCode === null && child.signalCode === null) {
      process.kill(-child.pid, "SIGKILL");
      await ended;
    }
  }
}
