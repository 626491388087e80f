// The game in Chromium, played through its page alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { hexOf } from "../../examples/match/game/protocol.ts";
import { inChromium, launch, newPage } from "../playground/support/browser.mjs";
import { resultOf, startServer } from "./support/servers.ts";

async function open(browser: Browser, url: string, hasTouch: boolean) {
  const opened = await newPage(browser, { viewport: { width: 400, height: 300 }, hasTouch });
  // Software WebGL would take both cores. The game's ticks do not depend on its frames.
  await opened.page.addInitScript(() => {
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (draw) => window.setTimeout(() => request(draw), 1500);
  });
  await opened.page.goto(url);
  return opened;
}

const figure = async (page: Page, name: string) =>
  Number(await page.locator(`dt:text-is("${name}") + dd`).textContent());

const shows = (page: Page, selector: string, text: string | RegExp) =>
  page.locator(selector, { hasText: text }).waitFor({ state: "attached" });

/**
 * Cuts the page off as soon as it shows this. The server waits for it, so the match stands still
 * for as long as the test needs, on any machine.
 */
async function holdWhen(page: Page, id: string, pattern: RegExp, lossUntilThen = 0) {
  await page.evaluate(
    async ({ id, pattern, lossUntilThen }) => {
      const slider = document.querySelector("#loss") as HTMLInputElement;
      const lose = (percent: number) => {
        slider.valueAsNumber = percent;
        slider.dispatchEvent(new Event("input"));
      };
      lose(lossUntilThen);
      while (!pattern.test(document.querySelector(id)?.textContent ?? "")) {
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      lose(100);
    },
    { id, pattern, lossUntilThen },
  );
}

const options = { ...inChromium, timeout: 600_000 };

test(
  "two pages and the server end with one hash, after a reload in mid-match",
  options,
  async (t) => {
    const [server, browser] = await Promise.all([
      startServer("--seconds", "8", "--drop-after", "0"),
      launch(),
    ]);
    t.after(() => Promise.all([browser.close(), server.stop()]));
    const markup = "<img src=x>";

    const first = await open(browser, `${server.url}?name=${encodeURIComponent(markup)}`, false);
    await holdWhen(first.page, "#clock", /0:0[1-7]/);
    await shows(first.page, "#labels .own.team-0", markup);

    const second = await open(browser, `${server.url}?name=Bea`, true);
    await shows(second.page, "#clock", /0:0[1-7]/);
    await first.page.keyboard.down("KeyD");
    await second.page.keyboard.down("KeyA");
    await holdWhen(first.page, "#clock", /0:0[1-4]/);
    await shows(second.page, "#labels .own.team-1", "Bea");

    await second.page.reload();
    await shows(second.page, "#labels .own.team-1", "Bea");
    await shows(second.page, "#labels .team-0", markup);
    assert.match(await second.page.innerText("#clock"), /0:0[1-5]/, "the reload is in mid-match");
    assert.equal(await second.page.locator("img").count(), 0);

    await first.page.dispatchEvent("#panel > summary", "click");
    await first.page.fill("#latency", "100");
    await first.page.keyboard.press("ShiftLeft");
    await second.page.keyboard.down("KeyW");
    await holdWhen(first.page, "#verdict", /./, 15);

    const { hash, score } = await resultOf(server, "main");
    for (const { page, problems } of [first, second]) {
      await shows(page, "#verdict", /./);
      assert.equal(await page.textContent("#verdict"), "The server has the same.");
      assert.equal(await page.textContent("#hash"), hexOf(hash));
      assert.match(
        `${await page.textContent("#winner")}`,
        new RegExp(score.toSorted((a, b) => b - a).join("–")),
      );
      assert.deepEqual(problems, []);
    }
    assert.ok((await figure(first.page, "Rollbacks")) > 0, "the other page's keys came late");
    assert.doesNotMatch(server.log(), /differed/);
  },
);
