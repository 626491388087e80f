// What a page's controls do, as another player in its room sees it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inChromium, launch, newPage } from "../playground/support/browser.mjs";
import { join } from "./support/players.ts";
import { startServer, until } from "./support/servers.ts";

test(
  "keys, a gamepad and touch move the character, and a hidden tab holds up nobody",
  inChromium,
  async (t) => {
    const [server, browser] = await Promise.all([startServer("--drop-after", "1000"), launch()]);
    t.after(() => Promise.all([browser.close(), server.stop()]));
    const other = await join(t, server.url, "main");
    const { game } = other.peer;

    const viewport = { width: 480, height: 320 };
    const { page, context, problems } = await newPage(browser, { viewport, hasTouch: true });
    await page.addInitScript(() => {
      globalThis.requestAnimationFrame = () => 0; // Nothing here needs a picture.
    });
    await page.goto(server.url);
    await page.locator("#stats dd").first().waitFor({ state: "attached" }); // It is in the room.
    other.play();

    /** Waits for the page's character to hold these buttons and to face this way. */
    const sees = (what: string, buttons: number, [x, z]: number[]) =>
      until(what, () => {
        const { body, absentTicks } = game.state.seats[1];
        if (absentTicks > 0 || !body) return false;
        const state = game.world.characterState(body);
        return state.buttons === buttons && state.facingX * x + state.facingZ * z > 0.95;
      });
    const [jump, kick] = [1, 2];

    for (const key of ["KeyW", "Space"]) await page.keyboard.down(key);
    await sees("the keys act", jump, [0, -1]);
    for (const key of ["KeyW", "Space"]) await page.keyboard.up(key);

    await page.evaluate(() => {
      const pad = { axes: [0.9, 0.1], buttons: [{ pressed: false }, { pressed: true }] };
      Object.assign(navigator, { getGamepads: () => [null, pad] });
    });
    await sees("the gamepad acts", kick, [1, 0]);
    await page.evaluate(() => void Object.assign(navigator, { getGamepads: () => [] }));

    const touchPoints = [];
    for (const [id, down] of [
      ["#stick", 0.9],
      ["#jump", 0.5],
    ] as const) {
      const box = await page.locator(id).boundingBox();
      assert.ok(box, `${id} is not shown`);
      touchPoints.push({ x: box.x + box.width / 2, y: box.y + box.height * down });
    }
    const devtools = await context.newCDPSession(page);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await sees("two fingers act", jump, [0, 1]);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    const hide = (value: boolean) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
      }, value);
    await hide(true);
    await until("the match goes on without it", () => game.state.seats[1].absentTicks > 60);
    await hide(false);
    // On a slow machine a bot may have turned it since. A finger that still counted would bend this.
    await page.keyboard.down("KeyA");
    await sees("it is back, with nothing else held", 0, [-1, 0]);
    assert.deepEqual(problems, []);
  },
);
