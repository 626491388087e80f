// What a page shows and does when things go wrong, on a small screen, and in its settings.

import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { inChromium, launch, newPage } from "../playground/support/browser.mjs";
import { join } from "./support/players.ts";
import { startRelay } from "./support/relay.ts";
import { startServer, until } from "./support/servers.ts";

let browser: Promise<Browser> | undefined;
const server = await startServer("--drop-after", "1000");
after(async () => Promise.all([server.stop(), (await browser)?.close()]));

async function open(t: TestContext, url: string, options?: BrowserContextOptions) {
  browser ??= launch();
  const { page, context } = await newPage(await browser, options);
  t.after(() => context.close());
  await page.addInitScript(() => {
    globalThis.requestAnimationFrame = () => 0; // Nothing here needs a picture.
    // The page's intervals run at most once in `periodMs`, if a test sets it.
    const every = setInterval;
    const throttled = (run: () => void, ms: number) => {
      let last = 0;
      return every(() => {
        if (performance.now() - last < Number(sessionStorage.periodMs)) return;
        last = performance.now();
        run();
      }, ms);
    };
    Object.assign(globalThis, { setInterval: throttled });
  });
  await page.goto(url);
  await isInMatch(page);
  return page;
}

const isInMatch = (page: Page) => page.locator("#clock", { hasText: /\d/ }).waitFor();
const says = (page: Page, text: RegExp) => page.locator("#status", { hasText: text }).waitFor();
const saysNothing = (page: Page) => page.locator("#status:empty").waitFor({ state: "attached" });

test("Enter keeps a name, Escape drops it, and both give the keys back", inChromium, async (t) => {
  const page = await open(t, `${server.url}?room=names&name=Ann`);
  const { peer } = await join(t, server.url, "names");
  const field = page.getByRole("textbox", { name: "Name" });
  const cases = [
    ["", "Enter", "Ann"],
    ["", "Escape", "Ann"],
    ["ie", "Escape", "Ann"],
    ["a", "Enter", "Anna"],
    ["bel", "Escape", "Anna"],
  ];
  for (const [typed, key, name] of cases) {
    await field.press("End");
    await page.keyboard.type(typed);
    await page.keyboard.press(key);
    await page.keyboard.type("wasd");
    assert.equal(await field.inputValue(), name, `"${typed}" and ${key}`);
  }
  await until("the room has the name", () => peer.info.names[0] === "Anna");
});

test("each slider has a name, and a value with its unit", inChromium, async (t) => {
  const page = await open(t, `${server.url}?room=sliders`);
  for (const [name, value] of Object.entries({ Latency: "0 ms", Loss: "0%" })) {
    const slider = page.getByRole("slider", { name, exact: true });
    assert.equal(await slider.count(), 1, name);
    assert.equal(await slider.getAttribute("aria-valuetext"), value);
  }
});

test("a page at one frame a second is told that its input is ignored", inChromium, async (t) => {
  const usual = await startServer();
  t.after(usual.stop);
  const page = await open(t, usual.url);
  await page.evaluate(() => sessionStorage.setItem("periodMs", "1000"));
  await says(page, /Your input is ignored/);
  await page.evaluate(() => sessionStorage.removeItem("periodMs"));
  await saysNothing(page);
});

test("a page whose socket dies in silence joins again, in its seat", inChromium, async (t) => {
  const relay = await startRelay(t, server.url);
  const page = await open(t, `${relay.url}?room=dead`);
  const { peer } = await join(t, server.url, "dead");
  await page.locator("#name").evaluate((field: HTMLInputElement) => {
    field.value = "Back"; // With no event, so that only a new join tells it.
  });
  relay.cut();
  await until("it is back", () => peer.info.names[0] === "Back");
  await saysNothing(page);
});

test("a hidden page loses its seat, and joins again once it is seen", inChromium, async (t) => {
  const strict = await startServer("--hold", "3");
  t.after(strict.stop);
  const page = await open(t, strict.url);
  const hide = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await hide(true);
  await says(page, /away for too long/);
  assert.equal((await join(t, strict.url, "main")).peer.seat, 0);
  await hide(false);
  await isInMatch(page);
});

/** The pairs of things on the screen that cover each other, and those that are partly off it. */
function clashes() {
  const ids = ["board", "result", "status", "join", "stick", "jump", "kick", "panel"];
  const boxes = ids.map((id) => document.getElementById(id)?.getBoundingClientRect() as DOMRect);
  return boxes.flatMap((a, at) => {
    const isOff = a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
    const covered = ids.filter((_, other) => {
      const b = boxes[other];
      return (
        other < at && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
      );
    });
    return [...covered, ...(isOff ? ["the edge"] : [])].map((id) => `${ids[at]} and ${id}`);
  });
}

test(
  "a phone shows a result and a status, and no match once the server is down",
  inChromium,
  async (t) => {
    const brief = await startServer("--seconds", "1", "--drop-after", "0");
    t.after(brief.stop);
    const page = await open(t, brief.url, {
      hasTouch: true,
      viewport: { width: 844, height: 390 },
    });
    // The page stops at the result, for as long as the test needs.
    await page.waitForFunction(
      () => {
        if (!document.getElementById("result")?.hidden) sessionStorage.periodMs = Infinity;
        return sessionStorage.periodMs;
      },
      undefined,
      { polling: 20 },
    );

    await t.test("nothing covers anything else, either way up", async () => {
      const longest = "Your input is ignored: this device or its connection is too slow.";
      await page
        .locator("#status")
        .evaluate((status, text) => status.replaceChildren(text), longest);
      for (const [long, short] of [
        [568, 320],
        [667, 375],
        [844, 390],
        [1024, 768],
      ]) {
        for (const [width, height] of [
          [long, short],
          [short, long],
        ]) {
          await page.setViewportSize({ width, height });
          assert.deepEqual(await page.evaluate(clashes), [], `${width} × ${height}`);
        }
      }
    });

    await brief.stop();
    await says(page, /^The server cannot be reached. Trying again…$/);
    assert.equal(await page.isVisible("#result"), false);
    assert.doesNotMatch(await page.innerText("#clock"), /\d/);
  },
);
