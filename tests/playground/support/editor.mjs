// The editor as a user meets it: by the roles and names of its controls.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */
/** @typedef {import("../../../playground/src/scene/types.ts").SceneFile} SceneFile */

export class Editor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.canvas = page.locator("canvas");
    this.alert = page.getByRole("alert");
  }

  /** @param {string} name @param {Page | Locator} within */
  field(name, within = this.page) {
    return within.getByLabel(name, { exact: true });
  }

  /** @param {string} name */
  section(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** @param {string} name */
  row(name) {
    return this.page.getByRole("treeitem", { name, exact: true });
  }

  /** @param {string} name @param {Page | Locator} within */
  press(name, within = this.page) {
    return within.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} menu @param {string} name */
  async choose(menu, name) {
    await this.press(menu);
    await this.page.getByRole("menuitem", { name, exact: true }).click();
  }

  /** @param {string} name @param {string | number} value @param {Page | Locator} [within] */
  async type(name, value, within) {
    await this.field(name, within).fill(String(value));
    await this.field(name, within).press("Enter");
  }

  /** @param {string} title */
  async openTemplate(title) {
    await this.page.getByRole("button", { name: title }).click();
    await this.canvas.waitFor();
  }

  /** Hands a file to the Open button. @param {string} name @param {string | Buffer | object} content */
  async offer(name, content) {
    const bytes =
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content);
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: /^Open/ }).click();
    await (await chooser).setFiles({
      name,
      mimeType: "application/json",
      buffer: Buffer.from(bytes),
    });
  }

  /** @param {string} name @param {string | Buffer | object} content */
  async open(name, content) {
    await this.offer(name, content);
    await this.page.waitForFunction((title) => document.title.startsWith(title), name);
    await this.canvas.waitFor();
  }

  /** The bytes that a button downloads. @param {string} button */
  async download(button) {
    const started = this.page.waitForEvent("download");
    await this.press(button);
    return readFileSync(await (await started).path());
  }

  async savedText() {
    return (await this.download("Save")).toString();
  }

  /** @returns {Promise<SceneFile>} */
  async saved() {
    return JSON.parse(await this.savedText());
  }

  /** Waits for the game to be paused at a tick. @param {number} tick */
  async hashAt(tick) {
    await this.page.locator(`[aria-valuetext^="tick ${tick},"]:enabled`).waitFor();
    return this.field("Hash").innerText();
  }

  /** Types a tick into the timeline, and gives the hash there. @param {number} tick */
  async goTo(tick) {
    await this.field("Tick").focus();
    await this.type("Tick", tick);
    return this.hashAt(tick);
  }

  /** Waits for a running game to get this far. @param {number} tick */
  reach(tick) {
    const hasReached = (/** @type {number} */ goal) =>
      Number(
        document.querySelector("[type=range]")?.getAttribute("aria-valuetext")?.match(/\d+/),
      ) >= goal;
    return this.page.waitForFunction(hasReached, tick);
  }

  /** Of the selected entity. */
  position() {
    const read = async (/** @type {string} */ axis) =>
      Number(await this.field(`Position ${axis}`, this.section("Transform")).inputValue());
    return Promise.all(["X", "Y", "Z"].map(read));
  }

  /** A point of the view, in pixels from its centre, once it has been drawn. */
  async pointAt(right = 0, down = 0) {
    await this.page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))),
    );
    const box = await this.canvas.boundingBox();
    assert.ok(box);
    return /** @type {const} */ ([box.x + box.width / 2 + right, box.y + box.height / 2 + down]);
  }

  /** @param {readonly [number, number]} from @param {readonly [number, number]} to */
  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up();
  }
}
