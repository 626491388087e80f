// What makes an exported folder an installable app that runs offline.

import { MARK, THEME_COLOR } from "./page.ts";

export const WORKER = "service-worker.js";
export const ICON_SIZES = [192, 512] as const;

export function manifestOf(title: string): string {
  const manifest = {
    name: title,
    short_name: title,
    description: MARK,
    start_url: ".",
    scope: ".",
    display: "fullscreen",
    background_color: THEME_COLOR,
    theme_color: THEME_COLOR,
    icons: ICON_SIZES.map((size) => ({
      src: `icon-${size}.png`,
      sizes: `${size}x${size}`,
      type: "image/png",
      purpose: "any maskable",
    })),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** FNV-1a. A page from a plain http:// host has no `crypto.subtle`. */
function versionOf(files: Iterable<Uint8Array>): string {
  let hash = 0x811c9dc5;
  for (const bytes of files) for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16);
}

/** Both workers begin with this. Other games may share the origin, so caches go by their folder. */
const CACHES = `const PREFIX = "plumb " + registration.scope + " ";

async function clearCaches(kept) {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== kept) await caches.delete(name);
  }
}

async function retire() {
  await registration.unregister();
  await clearCaches();
}
`;

/** A browser keeps an app's worker until it finds another in its place, even if the file is gone. */
export const RETIRING_WORKER = `// ${MARK}. Frees the players of an app that was here before from their copy of it.
${CACHES}
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(retire()));
`;

/** Its text changes with the files, which is how a browser learns of a new version. */
export function serviceWorkerOf(files: ReadonlyMap<string, Uint8Array>): string {
  return `// ${MARK}. Keeps the game for playing offline.
${CACHES}
const CACHE = PREFIX + "${versionOf(files.values())}";
const FILES = ${JSON.stringify([...files.keys()])};

// A copy, since a browser will not show a page from a response that was redirected.
async function download(file) {
  const response = await fetch(file, { cache: "reload" });
  if (!response.ok) throw new Error(file + ": " + response.status);
  return new Response(await response.blob(), response);
}

async function install() {
  const responses = await Promise.all(FILES.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file, at) => cache.put(file, responses[at])));
  await skipWaiting();
}

async function activate() {
  await clearCaches(CACHE);
  await clients.claim();
}

// Some other page may have taken the app's place, and left this worker as it was.
async function retireIfReplaced() {
  const page = await fetch("index.html", { cache: "no-cache" }).catch(() => undefined);
  if (page?.ok && !(await page.text()).includes("manifest.webmanifest")) await retire();
}

async function answer(request) {
  const isStart = request.url.split(/[?#]/)[0] === registration.scope;
  const options = { cacheName: CACHE, ignoreSearch: true };
  return (await caches.match(isStart ? "index.html" : request, options)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(retireIfReplaced());
});
`;
}
