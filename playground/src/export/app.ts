// What makes an exported folder an installable app that runs offline.

import { MARK, THEME_COLOR } from "./page.ts";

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

/** Its text changes with the files, which is how a browser learns of a new version. */
export function serviceWorkerOf(files: ReadonlyMap<string, Uint8Array>): string {
  return `// ${MARK}. Keeps the game for playing offline.
// Other games may share this origin, so each cache is named after its folder.
const PREFIX = "plumb " + registration.scope + " ";
const CACHE = PREFIX + "${versionOf(files.values())}";
const FILES = ${JSON.stringify([...files.keys()])};

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(request) {
  const isStart = request.url.split(/[?#]/)[0] === registration.scope;
  const options = { cacheName: CACHE, ignoreSearch: true };
  return (await caches.match(isStart ? "index.html" : request, options)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
`;
}
