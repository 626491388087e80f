import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { temporaryFolder, writeFiles } from "../js/support/programs.mjs";
import { inChromium, newPage, serve } from "./support/browser.mjs";
import { Editor } from "./support/editor.mjs";
import { platformGlb } from "./support/glb.mjs";
import { runNatively, visitEditor } from "./support/visit.mjs";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const inUtf16 = (/** @type {string} */ text) => Buffer.from(`\ufeff${text}`, "utf16le");

test(
  "a scene made from nothing is saved, reopened, and plays in each export",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    const { page } = editor;
    await editor.press("Empty scene");
    await editor.choose("Add", "Floor");
    await editor.type("Name", MARKUP);
    await editor.choose("Add", "Empty");
    await editor.type("Name", "ball");
    await editor.type("Position Y", 1.5);
    await editor.choose("Add component", "RigidBody");
    await editor.field("Kind").selectOption("Sphere");
    await editor.type("Radius", 0.75);
    await editor.choose("Add component", "Script: Empty");
    await editor.field("Script source").fill(`function onCollisionEnter(api, other) {
    game.text = "Hit " + other.name + " on tick " + Math.round(game.time * 30);
    console.log(game.text);
  }`);
    await editor.press("Settings");
    await editor.type("Steps a second", 30);
    await editor.type("Gravity Y", -20);
    await editor.press("Close");

    const file = await editor.savedText();
    const { settings, entities } = JSON.parse(file);
    assert.deepEqual(settings, { fixedClock: true, fixedRate: 30, gravity: [0, -20, 0] });
    assert.deepEqual(entities[1].collider, { shapes: [{ sphere: 0.75 }] });
    await editor.open("reopened.json", file);
    const { hash, events } = runNatively(file, 30);
    assert.equal(await editor.goTo(30), hash);
    const text = await page.getByRole("main").getByText("Hit ").innerText();
    assert.equal(text, `Hit ${MARKUP} on tick ${events[0].tick}`);
    await editor.row(MARKUP).click();
    assert.equal(await editor.field("Name").inputValue(), MARKUP);
    await page.getByRole("log").getByText(MARKUP).waitFor();
    assert.equal(await page.locator("img").count(), 0);
    await editor.press("Stop");

    for (const format of ["One file", "Folder", "Installable app"]) {
      await editor.press("Export");
      await page.getByRole("radio", { name: new RegExp(`^${format}`) }).check();
      const bytes = await editor.download("Download");
      const folder = temporaryFolder();
      writeFiles(folder, format === "One file" ? { "game.html": bytes } : unzipSync(bytes));
      const server = await serve(folder);
      const game = await newPage(editor.browser, { viewport: { width: 320, height: 200 } });
      try {
        await game.context.setOffline(format === "One file");
        await game.page.goto(
          format === "One file" ? pathToFileURL(join(folder, "game.html")).href : server.url,
        );
        if (format === "Installable app") {
          await game.page.evaluate(async () => void (await navigator.serviceWorker.ready));
          server.close();
          await game.context.setOffline(true);
          await game.page.reload();
        }
        await game.page.getByText(text, { exact: true }).waitFor();
        assert.equal(await game.page.locator("img").count(), 0, format);
        assert.deepEqual(game.problems, [], format);
      } finally {
        server.close();
        await game.context.close();
      }
    }
  },
);

test(
  "unsaved work outlives a reload, a bad file, and the opening of another scene",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    const { page } = editor;
    const text =
      '// My level\n{ "entities": [{ "name": "old", "data": { "seed": 12345678901234567891 } },] }\n';
    await editor.open("level.json", inUtf16(text));
    assert.deepEqual(await editor.download("Save"), inUtf16(text));
    await editor.row("old").click();
    await editor.type("Name", "new");
    await page.getByText("Draft kept").waitFor();
    await page.reload();
    await editor.row("new").click();

    await editor.offer("bad.json", '{ "entities": [{ "name": "cart", "rigidbody": {} }] }');
    assert.match(await editor.alert.innerText(), /^bad\.json:1:34: .*Did you mean "rigidBody"\?$/);
    await editor.offer("bad.glb", "not a model");
    await editor.alert.getByText("bad.glb: it is not a .glb file").waitFor();
    assert.equal(await editor.field("Name").inputValue(), "new");

    await editor.open("other.json", { entities: [] });
    await page.getByText("Your changes to level.json wait on the welcome page.").waitFor();
    await editor.press("Welcome page");
    await editor.press("Continue");
    assert.deepEqual(await editor.download("Save"), inUtf16(text.replace('"old"', '"new"')));
    await editor.press("Welcome page");
    await editor.press("Empty scene");
    await editor.choose("Add", "Box");
    await editor.press("Welcome page");
    await editor.press("Discard scene.json");
    assert.equal(
      await editor.section("Unsaved work").getByRole("listitem").count(),
      1,
      "what was saved is not listed",
    );
    await editor.press("Discard");
    await editor.section("Unsaved work").waitFor({ state: "detached" });
  },
);

test("work that the browser cannot keep is not left behind", inChromium, async (t) => {
  const editor = await visitEditor(t);
  await editor.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await editor.press("Empty scene");
  await editor.choose("Add", "Box");
  await editor.page.getByText("Draft not kept").waitFor();
  await editor.offer("other.json", { entities: [] });
  assert.match(await editor.alert.innerText(), /^Save scene\.json first/);
  assert.equal((await editor.saved()).entities[0].name, "box");
  await editor.open("other.json", { entities: [] });
});

test(
  "a dropped .glb becomes a model that bodies land on, in `plumb run` too",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    await editor.press("Empty scene");
    const dataTransfer = await editor.page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], "deck.glb"));
        return transfer;
      },
      [...platformGlb(2)],
    );
    const [clientX, clientY] = await editor.pointAt();
    await editor.canvas.dispatchEvent("drop", { dataTransfer, clientX, clientY });
    await editor.row("deck").waitFor();
    await editor.choose("Add", "Ball");
    await editor.type("Position Y", 4);
    const hash = await editor.goTo(120);
    assert.ok(Math.abs((await editor.position())[1] - 2.5) < 0.02, "the ball rests on the deck");
    assert.equal(hash, runNatively(await editor.savedText(), 120).hash);
    await editor.press("Stop");

    const samples = join(import.meta.dirname, "samples/models");
    /** @param {string[]} names */
    async function choose(...names) {
      const chooser = editor.page.waitForEvent("filechooser");
      await editor.choose("Add", "Model (.glb, .gltf)…");
      await (await chooser).setFiles(names.map((name) => join(samples, name)));
    }
    /** Each sample is a square 2 m wide, whose texture is red above and blue below. @param {string} name */
    async function assertWhole(name) {
      await editor.row(name).waitFor();
      const { collider, data } = (await editor.saved()).entities.at(-1) ?? {};
      const { vertices } = Object(collider?.shapes[0]).trimesh;
      assert.ok(Math.abs(Math.max(...vertices) - 1) < 1e-3, `${name}: ${vertices}`);
      const glb = Buffer.from(data?.look?.model ?? "", "base64");
      assert.doesNotMatch(glb.toString("latin1"), /draco|meshopt|basisu|"uri"/, name);
      const colours = await editor.page.evaluate(
        async (png) => {
          const context = new OffscreenCanvas(8, 8).getContext("2d");
          context?.drawImage(await createImageBitmap(new Blob([Uint8Array.from(png)])), 0, 0);
          return [0, 7].map((y) =>
            [...(context?.getImageData(0, y, 1, 1).data ?? [])]
              .map((part) => Number(part > 127))
              .join(""),
          );
        },
        [...glb.subarray(glb.indexOf("\x89PNG", 0, "latin1"))],
      );
      assert.deepEqual(colours, ["1001", "0011"], name);
    }

    await t.test("compressed models, and a .gltf in its folder, are unpacked", async () => {
      for (const name of ["draco", "meshopt", "ktx2"]) {
        await choose(`${name}.glb`);
        await assertWhole(name);
      }
      const session = await editor.page.context().newCDPSession(editor.page);
      const data = { items: [], files: [join(samples, "loose")], dragOperationsMask: 1 };
      for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
        await session.send("Input.dispatchDragEvent", { type, x: clientX, y: clientY, data });
      }
      await assertWhole("square");
    });

    await t.test("a file that is missing is named", async () => {
      await choose("loose/square.gltf");
      await editor.alert.getByText('square.gltf: it needs the file "square.bin"').waitFor();
      await choose("outside.glb");
      await editor.page.getByText('outside.glb: It lacks its texture "red and blue.png"').waitFor();
      await editor.press("Undo");
      await choose("outside.glb", "loose/textures/red and blue.png");
      await assertWhole("outside");
    });
  },
);

test("no tab deletes the draft of another, and no two have one name", inChromium, async (t) => {
  const first = await visitEditor(t);
  await first.press("Empty scene");
  await first.choose("Add", "Box");
  await first.page.getByText("Draft kept").waitFor();
  const second = new Editor(await first.page.context().newPage());
  await second.page.goto(first.page.url());
  const listed = second.section("Unsaved work").getByRole("listitem");
  assert.match(await listed.innerText(), /^scene\.json\s.* · box\s+Open in another tab$/);
  assert.equal(await listed.getByRole("button").count(), 0);
  await second.press("Empty scene");
  assert.equal(await second.field("File name").inputValue(), "scene 2");

  // A tab that is duplicated starts with the other's session.
  await second.page.waitForFunction(() => sessionStorage.length > 0); // Its own, which is replaced.
  const session = await first.page.evaluate(() => ({ ...sessionStorage }));
  await second.page.evaluate((items) => void Object.assign(sessionStorage, items), session);
  await second.page.reload();
  await second.page.getByText("Draft kept").waitFor();
  await second.press("Welcome page");
  await listed.nth(1).waitFor();
  await second.press("Discard scene.json");
  await second.press("Discard");
  await listed.nth(1).waitFor({ state: "detached" });

  // A plain http:// host has no locks, so there the owner writes its draft again.
  await second.page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "locks"));
  await second.page.reload();
  await second.press("Continue");
  await second.page.getByText("Draft kept").waitFor();
  await first.page.getByText("Draft kept").waitFor();
  await first.page.reload();
  await first.row("box").waitFor();
});

test(
  "a draft of version 0.1 opens whole, and is kept until its download is seen",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    const stored = JSON.parse(
      readFileSync(new URL("samples/draft-0.1.json", import.meta.url), "utf8"),
    );
    await editor.page.evaluate(async (records) => {
      const opening = indexedDB.open("plumb-playground");
      opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
      await new Promise((opened) => opening.addEventListener("success", opened));
      const writing = opening.result.transaction("drafts", "readwrite");
      for (const [key, value] of Object.entries(records))
        writing.objectStore("drafts").put(value, key);
      await new Promise((written) => writing.addEventListener("complete", written));
    }, stored);
    await editor.page.reload();
    await editor.press("Continue");
    const text = await editor.savedText();
    assert.deepEqual(
      [text],
      Object.values(stored).filter((value) => typeof value === "string"),
    );
    assert.equal(await editor.field("State of the file").innerText(), "Downloaded");

    await editor.press("Welcome page");
    await editor.press("Continue", editor.section("Downloaded"));
    await editor.row("portcullis").waitFor();
    await editor.open("castle (1).json", text);
    await editor.page.getByText("This file holds scripts").waitFor();
    await editor.press("Welcome page");
    await editor.press("Empty scene");
    await editor.choose("Add", "Box");
    await editor.press("Welcome page");
    await editor.section("Unsaved work").waitFor();
    assert.equal(await editor.section("Downloaded").count(), 0);
  },
);
