import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { EXPORT_FORMATS } from "../../playground/src/export/index.ts";
import { TEMPLATES } from "../../playground/templates/index.ts";
import { root, temporaryFolder, writeFiles } from "../js/support/programs.mjs";
import { inChromium, launch, newPage, serve } from "./support/browser.mjs";
import { exported, open } from "./support/exports.mjs";
import { BALL, FLOOR, start, template } from "./support/games.mjs";
import { ROUTES } from "./support/routes.mjs";

const EVIL = "</script><img src=x onerror=alert(1)>";
const SMALL = { viewport: { width: 320, height: 240 } };
const NO_PHYSICS = "this build ships without physics";

/** @type {ReturnType<typeof launch> | undefined} */
let browser;
after(async () => (await browser)?.close());

/**
 * @param {import("node:test").TestContext} context
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function tab(context, options) {
  browser ??= launch();
  const opened = await newPage(await browser, { ...SMALL, ...options });
  context.after(() => opened.context.close());
  return opened;
}

/** @param {import("./support/exports.mjs").Played} played */
function countColors({ stage, animate }) {
  animate(0);
  const gl = stage.renderer.getContext();
  const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  gl.readPixels(
    0,
    0,
    gl.drawingBufferWidth,
    gl.drawingBufferHeight,
    gl.RGBA,
    gl.UNSIGNED_BYTE,
    pixels,
  );
  return new Set(new Uint32Array(pixels.buffer)).size;
}

test(
  "each template plays from one file on disk, as it does in Node",
  inChromium,
  async (context) => {
    const { page, problems } = await tab(context, { offline: true });
    /** @type {string[]} */
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    for (const { id, load } of TEMPLATES) {
      const { onDisk, files } = exported(await load(), "html");
      assert.deepEqual([...files.keys()], ["game.html"]);
      const played = await open(page, onDisk);
      const ticks = id === "pile" ? 10 : 150;
      const hash = await played.evaluate(({ game }, ticks) => {
        game.step(ticks);
        return game.figures().hash;
      }, ticks);
      assert.ok((await played.evaluate(countColors)) > 100, `${id} draws nothing`);
      const { game } = await start(context, await load());
      game.step(ticks);
      // The others' scripts use Math.sin, whose last bit is each JavaScript engine's own.
      if (!["course", "platformer"].includes(id)) assert.equal(hash, game.figures().hash, id);
      assert.equal(await page.getByRole("status").textContent(), game.text);
      assert.deepEqual([problems, requests.splice(0)], [[], [onDisk]], id);
    }
  },
);

test("the hero finishes each course", inChromium, async (context) => {
  const { page, problems } = await tab(context);
  const source = readFileSync(new URL("support/routes.mjs", import.meta.url), "base64");
  for (const id of Object.keys(ROUTES)) {
    const played = await open(page, exported(await template(id), "html").onDisk);
    await played.evaluate(
      async ({ game, animate }, { id, source }) => {
        (await import(`data:text/javascript;base64,${source}`)).ROUTES[id](game);
        animate(0);
      },
      { id, source },
    );
    assert.match(await page.getByRole("status").innerText(), /^Finished in /, id);
  }
  assert.deepEqual(problems, []);
});

test("the page holds the scene's very numbers", () => {
  /** @type {import("./support/games.mjs").SceneFile} */
  const scene = { entities: [{ ...BALL, position: [-0, 1e-7, 0.1 + 0.2] }] };
  const page = new TextDecoder().decode(exported(scene, "folder").files.get("index.html"));
  assert.deepEqual(JSON.parse(/id="scene">(.*)<\/script>/.exec(page)?.[1] ?? ""), scene);
});

test("a game that breaks stops, and says so once", inChromium, async (context) => {
  const { page, problems } = await tab(context);
  const ball = { ...BALL, data: { scripts: ["function onUpdate() { self.matrixWorld = null; }"] } };
  const played = await open(page, exported({ entities: [ball] }, "html").onDisk);
  await played.evaluate(({ animate }) => {
    for (let frame = 0; frame < 4; ++frame) animate(0.02);
  });
  assert.match(await page.getByRole("alert").innerText(), /^The game has stopped\. /);
  assert.equal(problems.length, 1);
});

for (const format of EXPORT_FORMATS) {
  test(
    `${format}: it plays, and markup in names, scripts and the title stays text`,
    inChromium,
    async (context) => {
      const title = `</title>${EVIL}<!--<script> "$&" \u2028é`;
      const script = `// <!--<script>${EVIL}\ngame.text = self.name;\nthrow new Error(${JSON.stringify(EVIL)});`;
      const ball = {
        ...BALL,
        name: EVIL,
        position: /** @type {const} */ ([0, 3, 0]),
        data: { scripts: [script] },
      };
      const { folder, onDisk } = exported(
        { entities: [FLOOR, ball], prefabs: { [EVIL]: ball } },
        format,
        title,
      );
      const server = await serve(folder);
      context.after(server.close);
      const { page, problems, logs } = await tab(context);
      const played = await open(page, format === "html" ? onDisk : server.url);
      const height = await played.evaluate(({ game, animate }) => {
        for (const seconds of [0, 0.03, 0.03]) animate(seconds);
        return game.objectAt([1])?.position.y ?? NaN;
      });
      assert.ok(height < 2.99);
      const error = `entity "${EVIL}", line 3: Error: ${EVIL}`;
      assert.equal(await page.title(), title);
      assert.deepEqual(await page.locator("p").allTextContents(), [EVIL, error]);
      assert.equal(await page.locator("img").count(), 0);
      assert.deepEqual(problems, [error]);
      assert.ok(!logs.includes(NO_PHYSICS));
    },
  );
}

test(
  "the app installs, and with its server gone is played by touch",
  inChromium,
  async (context) => {
    const server = await serve(exported(await template("platformer"), "app", EVIL).folder);
    context.after(server.close);
    const phone = { viewport: { width: 360, height: 480 }, hasTouch: true, isMobile: true };
    const { page, context: device, problems } = await tab(context, phone);
    await open(page, server.url);
    await page.waitForFunction("navigator.serviceWorker.controller", null, { polling: 50 });
    const session = await device.newCDPSession(page);
    const { errors, data = "" } = await session.send("Page.getAppManifest");
    assert.deepEqual([errors, JSON.parse(data).name], [[], EVIL]);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );

    server.close();
    await device.setOffline(true);
    const played = await open(page, `${server.url}?from=home`);
    const [stick, jump] = [
      await page.locator(".stick").boundingBox(),
      await page.locator(".jump").boundingBox(),
    ];
    assert.ok(stick && jump);
    const touchPoints = [
      { id: 1, x: stick.x + stick.width - 10, y: stick.y + stick.height / 2 },
      { id: 2, x: jump.x + 30, y: jump.y + 30 },
    ];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await page.locator(".jump.held").waitFor({ state: "attached" });
    const [x = 0, y = 0] = await played.evaluate(({ game }) => {
      game.step(25);
      return game.objectAt([0])?.position.toArray() ?? [];
    });
    assert.ok(x > 1.5 && y > 2, `the hero is at ${x}, ${y}`);
    assert.deepEqual(problems, []);
  },
);

test(
  "on a phone the whole scene shows, hints name no keys, and an error covers nothing",
  inChromium,
  async (context) => {
    const phone = { viewport: { width: 240, height: 480 }, hasTouch: true, isMobile: true };
    const { page } = await tab(context, phone);
    for (const id of ["course", "platformer", "joints", "ragdolls"]) {
      const played = await open(page, exported(await template(id), "html").onDisk);
      const hint = await played.evaluate(({ game }) => {
        game.step();
        return game.text;
      });
      assert.match(hint, /stick|Jump/);
      assert.doesNotMatch(hint, /WASD|A and D|Space|Shift/);
    }

    const scripts = ['game.text = "A long hint. ".repeat(9); missing();'];
    const played = await open(
      page,
      exported({ entities: [{ ...FLOOR, data: { scripts } }] }, "html").onDisk,
    );
    const reach = await played.evaluate(({ stage: { camera }, animate }) => {
      animate(0);
      const corners = [-20, 20].flatMap((x) =>
        [-20, 20].map((z) => camera.position.clone().set(x, 0, z)),
      );
      return Math.max(...corners.map((corner) => Math.abs(corner.project(camera).x)));
    });
    assert.ok(reach > 0.9 && reach < 1.001, `the floor reaches ${reach} of the way to the edge`);
    const [text, error] = [
      await page.getByRole("status").boundingBox(),
      await page.getByRole("alert").boundingBox(),
    ];
    assert.ok(text && error && error.y >= text.y + text.height);
    await page.getByRole("button", { name: "Dismiss" }).tap();
    await page.getByRole("alert").waitFor({ state: "hidden" });
  },
);

test("keys and a gamepad steer, and the mouse drags a body", inChromium, async (context) => {
  const { page, problems } = await tab(context);
  const scripts = [
    "function onFixedUpdate() { game.text = [input.x, input.y, input.jump, input.held('KeyQ')]; }",
  ];
  const ball = {
    ...BALL,
    position: /** @type {const} */ ([0, 0.5, 0]),
    data: { scripts, camera: {} },
  };
  const played = await open(page, exported({ entities: [FLOOR, ball] }, "folder").onDisk);
  const seen = () =>
    played.evaluate(({ game }) => {
      game.step(2);
      return game.text;
    });
  for (const key of ["a", "q", "Space"]) await page.keyboard.down(key);
  assert.equal(await seen(), "-1,0,true,true");
  for (const key of ["a", "q", "Space"]) await page.keyboard.up(key);
  assert.equal(await seen(), "0,0,false,false");
  await page.evaluate(
    "navigator.getGamepads = () => [null, { axes: [0.5, -0.25], buttons: [{ pressed: true }] }]",
  );
  assert.equal(await seen(), "0.5,0.25,true,false");

  await played.evaluate(({ animate }) => animate(0));
  await page.mouse.move(160, 120);
  await page.mouse.down();
  await page.mouse.move(160, 40);
  const height = await played.evaluate(({ game }) => {
    game.step(60);
    return game.objectAt([1])?.position.y ?? NaN;
  });
  assert.ok(height > 2, `the ball is at ${height}`);
  assert.deepEqual(problems, []);
});

test(
  "with no physics component, no WebAssembly ships, and the game says so once",
  inChromium,
  async (context) => {
    const scripts = [
      "function onUpdate(api) { api.moveAndSlide([1, 0, 0]); game.text = game.spawn('dust').name + self.position.x; }",
    ];
    const scene = {
      entities: [{ data: { scripts, look: { shapes: [{ sphere: 1 }] } } }],
      prefabs: { dust: {} },
    };
    const inlined = readFileSync(join(root, "js/dist/plumb-runner.wasm.js"));
    const sample = inlined.subarray(500_000, 500_100);
    /** @param {ReturnType<typeof exported>} game */
    const hasModule = ({ files }) =>
      [...files.values()].some((bytes) => Buffer.from(bytes).includes(sample));
    for (const format of EXPORT_FORMATS) {
      assert.equal(hasModule(exported(scene, format)), false);
      assert.equal(
        hasModule(exported({ ...scene, prefabs: { dust: { children: [BALL] } } }, format)),
        true,
      );
    }
    const { page, problems, logs } = await tab(context);
    const played = await open(page, exported(scene, "html").onDisk);
    assert.ok((await played.evaluate(countColors)) > 20);
    await played.evaluate(({ animate }) => animate(0.02));
    assert.equal(await page.getByRole("status").textContent(), "dust2");
    assert.deepEqual(
      [problems, logs.filter((line) => line.includes("physics"))],
      [[], [NO_PHYSICS]],
    );
  },
);

test(
  "an app outlives a host's redirects, and gives way to the next export",
  inChromium,
  async (context) => {
    const folder = temporaryFolder();
    const server = await serve(folder, { redirectsIndex: true });
    context.after(server.close);
    const { page, context: device } = await tab(context);
    const oldWorker = readFileSync(new URL("samples/service-worker-0.1.txt", import.meta.url));
    /** @param {import("../../playground/src/export/index.ts").ExportFormat} format @param {string} title */
    function publish(format, title) {
      const files = [...exported({ entities: [] }, format, title).files];
      writeFiles(
        folder,
        Object.fromEntries(files.map(([name, bytes]) => [name.replace("game", "index"), bytes])),
      );
    }
    const titleNow = () =>
      page.goto(server.url).then(
        () => page.title(),
        () => "no page",
      );
    /** A browser looks for a new worker a moment after a visit. @param {string} title */
    async function returnUntil(title) {
      for (let visits = 1; (await titleNow()) !== title; ++visits) {
        assert.ok(visits < 8, `"${title}" never came`);
        await page.waitForTimeout(500 * visits);
      }
    }
    /** @param {string} title */
    async function install(title) {
      await returnUntil(title);
      await page.evaluate(async () => void (await navigator.serviceWorker.ready));
    }

    publish("app", "broken");
    writeFiles(folder, { "service-worker.js": oldWorker });
    await install("broken");
    await returnUntil("no page");
    publish("app", "cured");
    await install("cured");
    await device.setOffline(true);
    assert.equal(await titleNow(), "cured");
    await device.setOffline(false);

    publish("html", "one file");
    await returnUntil("one file");

    server.options.redirectsIndex = false;
    publish("app", "old app");
    writeFiles(folder, { "service-worker.js": oldWorker });
    await install("old app");
    publish("folder", "folder");
    await returnUntil("folder");
    assert.deepEqual(await page.evaluate(() => caches.keys()), []);
  },
);
