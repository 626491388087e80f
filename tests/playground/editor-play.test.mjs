import assert from "node:assert/strict";
import { test } from "node:test";
import { hasScripts } from "../../playground/src/scene/data.ts";
import { TEMPLATES } from "../../playground/templates/index.ts";
import { inChromium } from "./support/browser.mjs";
import { runNatively, visitEditor } from "./support/visit.mjs";

const floor = {
  name: "floor",
  position: [0, -0.5, 0],
  collider: { shapes: [{ box: [9, 0.5, 9] }] },
};
const cube = { shapes: [{ box: [0.5, 0.5, 0.5] }] };

test(
  "the first template plays as `plumb run` does, and Stop and Undo put it back",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    await editor.openTemplate("Physics playground");
    const file = await editor.savedText();
    assert.deepEqual(JSON.parse(file), await TEMPLATES[0].load());
    await editor.field("Find by name").fill("crate 36");
    await editor.row("crate 36").click();
    const onTop = await editor.position();

    await editor.press("Play");
    await editor.reach(10);
    await editor.press("Pause");
    const first = await editor.goTo(300);
    assert.ok(
      (await editor.position())[1] < onTop[1] - 1,
      "the balls have brought the top crate down",
    );
    await editor.press("Stop");
    assert.deepEqual(await editor.position(), onTop);
    assert.equal(await editor.savedText(), file);

    await editor.type("Position Z", 0.3);
    const moved = await editor.goTo(300);
    assert.notEqual(moved, first);
    await editor.press("Stop");
    assert.equal(moved, runNatively(await editor.savedText(), 300).hash);

    await editor.press("Undo");
    await editor.press("Play");
    await editor.reach(10);
    assert.equal(await editor.goTo(300), runNatively(file, 300).hash);
  },
);

test(
  "dragging the timeline back and playing on reaches the same hash, unless something moved",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    await editor.openTemplate("Physics playground");
    const file = await editor.savedText();
    const end = await editor.goTo(200);

    async function dragBack() {
      const box = await editor.field("Timeline").boundingBox();
      assert.ok(box);
      const y = box.y + box.height / 2;
      await editor.drag([box.x + box.width - 4, y], [box.x + box.width / 4, y]);
      const tick = Number(await editor.field("Tick").inputValue());
      assert.ok(tick > 0 && tick < 200, `it went to tick ${tick}`);
      assert.equal(await editor.hashAt(tick), runNatively(file, tick).hash);
      return tick;
    }

    const tick = await dragBack();
    await editor.press("Step");
    assert.equal(await editor.hashAt(tick + 1), runNatively(file, tick + 1).hash);
    await editor.press("Play");
    await editor.reach(tick + 10);
    assert.equal(await editor.goTo(200), end);

    const again = await dragBack();
    await editor.row("ramp").click();
    await editor.type("Position Y", -1, editor.section("Transform"));
    assert.equal(
      await editor.field("Timeline").getAttribute("max"),
      `${again}`,
      "the future is dropped",
    );
    assert.notEqual(await editor.goTo(200), end);
    await editor.press("Stop");
    assert.equal(await editor.savedText(), file);
  },
);

test(
  "in Play the gizmo moves a fixed collider, the pointer drags a body, and keys steer",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    const { page } = editor;
    const scripts = ["function onFixedUpdate(api) { api.setInput(input); }"];
    await editor.open("poke.json", {
      settings: { fixedClock: true },
      entities: [
        floor,
        { name: "crate", position: [0, 0.5, 0], rigidBody: {}, collider: cube },
        { name: "shelf", position: [0, 3, -4], collider: cube },
        { name: "hero", position: [5, 1, -5], character: {}, data: { scripts } },
      ],
    });
    async function passes(/** @type {number} */ least) {
      const field = await editor.field("Position X").elementHandle();
      const isPast = (/** @type {{ field: Node, least: number }} */ { field, least }) =>
        field instanceof HTMLInputElement && field.valueAsNumber > least;
      await page.waitForFunction(isPast, { field, least });
    }

    await editor.row("crate").dblclick();
    await editor.press("Play");
    await editor.reach(1);
    await page.mouse.move(...(await editor.pointAt()));
    await page.mouse.down();
    await page.mouse.move(...(await editor.pointAt(200, -60)));
    await passes(0.5);
    await page.mouse.up();

    await editor.row("hero").click();
    await editor.canvas.focus();
    await page.keyboard.down("d");
    await passes(5.2);
    await page.keyboard.up("d");

    await editor.press("Pause");
    await editor.row("shelf").dblclick();
    const before = await editor.field("Hash").innerText();
    await editor.drag(await editor.pointAt(), await editor.pointAt(80));
    assert.ok((await editor.position())[0] > 0.2);
    assert.notEqual(await editor.field("Hash").innerText(), before);
    await editor.press("Stop");
    assert.deepEqual(await editor.position(), [0, 3, -4]);
    assert.equal(await editor.field("State of the file").innerText(), "No changes");
  },
);

test(
  "no script runs until Play, and an error leads to its entity and line",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    const { page } = editor;
    const faulty = "globalThis.hasRun = true;\nfunction onFixedUpdate() {\n  missing();\n}\n";
    const spawner = 'game.spawn("bomb", [0, 4, 0]);';
    await editor.open("scripts.json", {
      entities: [
        floor,
        { name: "gun", children: [{ name: "trigger", data: { scripts: [spawner, faulty] } }] },
      ],
      prefabs: { bomb: { name: "bomb", data: { scripts: ["\nlet = = 1;"] } } },
    });
    await page.getByText("None runs until you press Play").waitFor();
    await editor.press("Dismiss");
    await page.keyboard.press("F4");
    assert.ok(await editor.field("Overlay").isChecked());
    await editor.pointAt();
    const hasRun = () => page.evaluate(() => "hasRun" in globalThis);
    assert.equal(await hasRun(), false);

    await editor.press("Step");
    await page.getByRole("log").getByText("missing is not defined").waitFor();
    assert.equal(await hasRun(), true);
    await editor.press("bomb, line 2");
    assert.equal(await editor.field("Prefab name").inputValue(), "bomb");
    await editor.press("trigger, line 3");
    assert.equal(await editor.row("trigger").getAttribute("aria-selected"), "true");
    await page.locator(".cm-focused .cm-activeLine", { hasText: "missing();" }).waitFor();

    await page.keyboard.press("Shift+Home");
    await page.keyboard.insertText('console.log("mended");');
    await editor.press("Step");
    await page.getByRole("log").getByText("mended").waitFor();
    assert.doesNotMatch(await page.getByRole("log").innerText(), /missing/);

    await t.test("a promise's error shows, and its link follows the entity", async () => {
      const scripts = ["\nPromise.resolve().then(() => lost());"];
      await editor.open("promise.json", {
        entities: [floor, { name: "liar", data: { scripts } }, { name: "other" }],
      });
      await editor.press("Step");
      await page.getByRole("log").getByText("lost is not defined").waitFor();
      await editor.press("Stop");
      await editor.row("floor").click();
      await editor.press("Delete");
      await editor.row("other").click();
      await editor.press("liar, line 2");
      assert.equal(await editor.field("Name").inputValue(), "liar");
    });
  },
);

test("Stop ends what a script has started through `window`", inChromium, async (t) => {
  const editor = await visitEditor(t);
  const { page } = editor;
  const script = `const seen = (window.seen = new Set());
    for (const name of ["setTimeout", "requestAnimationFrame", "requestIdleCallback"]) {
      const again = () => (seen.add(name), window[name](again));
      again();
    }
    globalThis.setInterval(() => seen.add("setInterval"));
    window.self.addEventListener("poke", () => seen.add("addEventListener"));
    window.dispatchEvent(new Event("poke"));
    console.log(window.btoa("a"), window.innerWidth, window.Map === Map, "document" in window);`;
  await editor.open("timers.json", { entities: [{ name: "clock", data: { scripts: [script] } }] });
  await editor.press("Step");
  await page.getByRole("log").getByText("YQ== 960 true true").waitFor();
  await page.waitForFunction("seen.size === 5");
  await editor.press("Stop");
  const seenSince = await page.evaluate(async () => {
    const seen = Reflect.get(globalThis, "seen");
    seen.clear();
    dispatchEvent(new Event("poke"));
    for (const wait of [requestAnimationFrame, requestIdleCallback, setTimeout]) {
      await new Promise((resolve) => wait(resolve));
    }
    return [...seen];
  });
  assert.deepEqual(seenSince, []);
});

test("on a phone each template plays, with a stick if it has scripts", inChromium, async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const editor = await visitEditor(t, phone);
  const { page } = editor;
  for (const { title, load } of TEMPLATES) {
    await editor.openTemplate(title);
    await editor.goTo(10);
    assert.equal(await page.locator(".stick").isVisible(), hasScripts(await load()), title);
    assert.deepEqual(await page.locator(".error").allTextContents(), [], title);
    await editor.press("Welcome page");
  }
});

test("the overlay has its three colours, while editing and in Play", inChromium, async (t) => {
  const editor = await visitEditor(t, { deviceScaleFactor: 1 });
  const data = { look: { hidden: true } };
  const sensor = { shapes: [{ ...cube.shapes[0], sensor: true }] };
  await editor.open("three.json", {
    entities: [
      { position: [-2, 0, 0], rigidBody: {}, collider: cube, data },
      { position: [0, 0, 0], collider: sensor, data },
      { position: [2, 0, 0], collider: cube, data },
    ],
  });
  /** The vivid hues in the view, from left to right. */
  async function hues() {
    const [x, y] = await editor.pointAt(-200, -100);
    const png = await editor.page.screenshot({ clip: { x, y, width: 400, height: 200 } });
    return editor.page.evaluate(async (base64) => {
      const blob = await (await fetch(`data:image/png;base64,${base64}`)).blob();
      const context = new OffscreenCanvas(400, 200).getContext("2d");
      context?.drawImage(await createImageBitmap(blob), 0, 0);
      const found = new Set();
      for (let column = 0; context && column < 400; ++column) {
        const { data } = context.getImageData(column, 0, 1, 200);
        for (let at = 0; at < data.length; at += 4) {
          const [red, green, blue] = data.subarray(at, at + 3);
          if (green - Math.min(red, blue) < 120) continue;
          found.add(red > 180 ? "yellow" : blue > 180 ? "cyan" : "green");
        }
      }
      return [...found];
    }, png.toString("base64"));
  }
  assert.deepEqual(await hues(), []);
  await editor.field("Overlay").click();
  await editor.goTo(1);
  assert.deepEqual(await hues(), ["yellow", "cyan", "green"]);
  await editor.press("Stop");
  // While editing, the lines come once a world has been built for them.
  for (let tries = 0; tries < 50 && (await hues()).length === 0; ++tries);
  assert.deepEqual(await hues(), ["yellow", "cyan", "green"]);
  await editor.page.keyboard.press("F4");
  assert.deepEqual(await hues(), []);
});
