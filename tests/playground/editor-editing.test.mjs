import assert from "node:assert/strict";
import { test } from "node:test";
import { inChromium } from "./support/browser.mjs";
import { runNatively, visitEditor } from "./support/visit.mjs";

const cube = { shapes: [{ box: [0.5, 0.5, 0.5] }] };
const door = { name: "door", position: [4, 1, 0], rigidBody: {}, collider: cube };

test("a click picks, and each drag of a gizmo is one step of undo", inChromium, async (t) => {
  const editor = await visitEditor(t);
  const ball = { name: "ball", rigidBody: {}, collider: { shapes: [{ sphere: 1 }] } };
  await editor.open("ball.json", { entities: [ball] });
  await editor.page.mouse.click(...(await editor.pointAt(10, 10)));
  assert.equal(await editor.field("Name").inputValue(), "ball");

  await editor.page.keyboard.press("r");
  await editor.drag(await editor.pointAt(0, -40), await editor.pointAt(0, -80));
  await editor.page.keyboard.press("e");
  await editor.drag(await editor.pointAt(20, 20), await editor.pointAt(60, 20));
  await editor.press("Move");
  await editor.drag(await editor.pointAt(0, -40), await editor.pointAt(0, -100));
  const [{ position = [], rotation, scale = [] }] = (await editor.saved()).entities;
  assert.ok(position[0] === 0 && Number(position[1]) > 0.3 && position[2] === 0, `${position}`);
  assert.ok(rotation && rotation[3] < 0.999, `${rotation}`);
  assert.ok(Number(scale[0]) > 1.1 && new Set(scale).size === 1, `a ball stays round: ${scale}`);

  for (let step = 0; step < 3; ++step) await editor.page.keyboard.press("Control+z");
  assert.deepEqual(await editor.saved(), { entities: [ball] });
  await editor.page.keyboard.press("Control+y");
  assert.deepEqual(await editor.saved(), { entities: [{ ...ball, scale }] });

  await t.test("the centre handle scales gently, and Escape cancels a drag", async () => {
    await editor.press("Undo");
    await editor.press("Scale");
    const scaleX = async () => Number(await editor.field("Scale X").inputValue());
    await editor.drag(await editor.pointAt(1, 0), await editor.pointAt(-19, 0));
    const shrunk = await scaleX();
    assert.ok(shrunk > 0.8 && shrunk < 0.95, `${shrunk}`);
    await editor.drag(await editor.pointAt(0, -40), await editor.pointAt(0, 40));
    assert.ok((await scaleX()) > 0, "a drag through the centre does not mirror");
    await editor.press("Undo");
    const before = await editor.savedText();
    await editor.page.mouse.move(...(await editor.pointAt(0, -40)));
    await editor.page.mouse.down();
    await editor.page.mouse.move(...(await editor.pointAt(0, -90)));
    await editor.page.keyboard.press("Escape");
    await editor.page.mouse.move(...(await editor.pointAt(0, -120)));
    await editor.page.mouse.up();
    assert.equal(await editor.savedText(), before);
  });

  await t.test("angles stay as they were typed", async () => {
    const angles = () =>
      Promise.all(["X", "Y", "Z"].map((axis) => editor.field(`Rotation ${axis}`).inputValue()));
    await editor.type("Rotation X", 120);
    await editor.open("turned.json", await editor.savedText());
    await editor.row("ball").click();
    assert.deepEqual(await angles(), ["120", "0", "0"]);
    await editor.type("Rotation Y", 270);
    await editor.type("Rotation Z", 170);
    assert.deepEqual(await angles(), ["120", "270", "170"]);
  });
});

test(
  "the hierarchy reparents by drag and by key, among thousands of rows",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    const { page } = editor;
    const group = { name: "group", position: [1, 0, 0], scale: [2, 2, 2] };
    const crowd = Array.from({ length: 3000 }, (_, index) => ({ name: `extra ${index}` }));
    await editor.open("crowd.json", { entities: [group, door, ...crowd] });
    await editor.row("door").dragTo(editor.row("group"));
    assert.equal(await editor.row("door").getAttribute("aria-level"), "2");
    assert.deepEqual(await editor.position(), [1.5, 0.5, 0]);

    await page.getByRole("tree").press("Alt+ArrowLeft");
    assert.equal(await editor.row("door").getAttribute("aria-level"), "1");
    await page.keyboard.press("Alt+ArrowUp");
    await page.keyboard.press("End");
    await page.keyboard.press("Delete");
    await page.keyboard.press("Control+d");
    await page.keyboard.press("F2");
    await page.keyboard.insertText("last");
    const { entities } = await editor.saved();
    assert.deepEqual(entities.slice(0, 2), [door, group]);
    assert.deepEqual(entities.slice(-2), [{ name: "extra 2998" }, { name: "last" }]);
    assert.ok((await page.getByRole("treeitem").count()) < 100, "only the rows in sight are made");
  },
);

test(
  "on a phone, the Inspector builds a compound, a joint and a ragdoll, and a prefab is edited",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t, { viewport: { width: 390, height: 800 }, hasTouch: true });
    const { page } = editor;
    const dummy = { name: "dummy", position: [9, 2, 0], children: [{ name: "trunk" }] };
    await editor.open("door.json", { entities: [{ name: "post", collider: cube }, door, dummy] });
    await editor.row("door").click();
    await editor.press("Inspector");
    await editor.choose("Add shape", "Sphere");
    const sensor = editor.section("Shape 2");
    await editor.type("Position Y", 1, sensor);
    await editor.field("Trigger", sensor).click();
    await editor.field("Layer", sensor).selectOption("Pickup");
    await editor.type("Radius", -1);
    assert.match(await editor.alert.innerText(), /^Not changed\. .*sphere/);
    assert.equal(await editor.field("Radius").inputValue(), "0.5");
    await editor.choose("Add component", "Joint");
    await editor.type("Limits max", 90);
    await editor.field("Motor").selectOption("speed");
    await editor.type("Name", "gate");
    await editor.type("Name", "post");
    assert.match(await editor.alert.innerText(), /Another entity is named "post"/);

    await editor.press("Hierarchy");
    await editor.row("dummy").click();
    await editor.press("Make a prefab");
    await editor.press("dummy");
    await editor.press("Inspector");
    await editor.choose("Add component", "Ragdoll");
    await editor.press("Back to the scene");

    const text = await editor.savedText();
    const { entities, joints, prefabs } = JSON.parse(text);
    assert.deepEqual(entities[1].collider.shapes[1], {
      sphere: 0.5,
      position: [0, 1, 0],
      sensor: true,
      layer: "Pickup",
    });
    assert.deepEqual(joints, [
      {
        kind: "hinge",
        a: "post",
        b: "gate",
        at: [4, 1, 0],
        limits: [0, 1.5707963],
        motor: { velocity: 1 },
      },
    ]);
    assert.deepEqual(entities[2], dummy);
    assert.deepEqual(prefabs.dummy.ragdoll, { bones: [{ bone: "trunk" }] });
    assert.equal(await editor.goTo(30), runNatively(text, 30).hash);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  },
);

test(
  "what is added rests on what is solid, and Static and the settings hold",
  inChromium,
  async (t) => {
    const editor = await visitEditor(t);
    await editor.press("Empty scene");
    const heights = [];
    for (const name of ["Box", "Floor", "Trigger", "Ball"]) {
      await editor.choose("Add", name);
      await editor.row(name.toLowerCase()).waitFor();
      heights.push((await editor.position())[1]);
    }
    assert.deepEqual(heights, [0.5, -0.25, 2, 1.5]);

    await editor.type("Position Y", 5);
    await editor.field("Static").click();
    await editor.press("Settings");
    await editor.field("2D").click();
    await editor.type("Most steps a frame", 2);
    await editor.press("Close");
    const text = await editor.savedText();
    assert.deepEqual(JSON.parse(text).settings, {
      fixedClock: true,
      "2d": true,
      maxStepsPerFrame: 2,
    });
    assert.equal(await editor.goTo(30), runNatively(text, 30).hash);
    assert.deepEqual(await editor.position(), [0, 5, 0]);
  },
);

test("on a phone held sideways, everything is within reach", inChromium, async (t) => {
  const editor = await visitEditor(t, { viewport: { width: 844, height: 390 }, hasTouch: true });
  const { page } = editor;
  const post = (/** @type {number} */ x) => ({
    name: `post ${x}`,
    position: [x, 0.5, 0],
    collider: cube,
  });
  const scripts = ['function onFixedUpdate() { if (input.held("KeyQ")) game.text = "Q is held"; }'];
  await editor.open("posts.json", {
    entities: [{ ...post(0.6), data: { scripts, camera: {} } }, post(6), post(8), door],
    prefabs: { slab: { collider: { shapes: [{ box: [3, 0.25, 3] }] } } },
  });
  await editor.press("Dismiss");
  await editor.row("door").click();
  for (const viewport of [
    { width: 1024, height: 768 },
    { width: 844, height: 390 },
  ]) {
    await page.setViewportSize(viewport);
    const [button, view] = [
      await editor.field("Delete").boundingBox(),
      await editor.canvas.boundingBox(),
    ];
    assert.ok(button && view && button.x + button.width <= view.x, "Delete is beside the view");
  }

  await t.test("a new joint is scrolled to, and the arrows reach each partner", async () => {
    await editor.choose("Add component", "Joint");
    const partner = editor.field("Joined to (A)");
    const box = await partner.boundingBox();
    assert.ok(box && box.y > 0 && box.y + box.height < 390, `it is at ${box?.y}`);
    for (let press = 0; press < 2; ++press) await partner.press("ArrowDown");
    assert.equal((await editor.saved()).joints?.[0].a, "post 8");
  });

  await t.test("a copy of a prefab rests on what is in its way", async () => {
    await editor.press("Add a copy of slab");
    await editor.press("Add a copy of slab");
    const heights = (await editor.saved()).entities.slice(-2).map(({ position }) => position?.[1]);
    assert.deepEqual(heights, [1.75, 2.25]);
  });

  await t.test("a click on a switch leaves the keys with the game", async () => {
    await editor.press("Play");
    await editor.reach(1);
    await page.getByText("Overlay").click();
    await page.keyboard.press("q");
    await page.getByText("Q is held").waitFor();
  });
});

test("the Inspector changes what is typed, and nothing around it", inChromium, async (t) => {
  const editor = await visitEditor(t);
  let text = `\ufeff{ "entities": [
  { "name": "post", "static": true /* fixed */, "collider": { "shapes": [
    { "shape2d": { "polygon": [[-0.0, 0], [1, 0.0], [0, 1]] } }] } },
  { "name": "door", "position": [0.70710678, 2.0, 3.14159265],
    "rigidBody": { "mass": 20 /* oak */, "gravityScale": 2, // heavy
      "lockRotation": [true, false, false], "mask": ["Prop", "Level"], },
    "collider": { "shapes": [{ "sphere": 0.1 },] } },
], "joints": [{ "kind": "hinge", "a": "post", "b": "door", "limits": [0, 1.6], "at": [1, 2, 3] }] }`;
  /** @param {...[string, string]} changes */
  async function expectOnly(...changes) {
    for (const [old, next] of changes) text = text.replace(old, next);
    assert.equal(await editor.savedText(), text);
  }
  await editor.open("door.json", text);
  await editor.row("post").click();
  await editor.field("Static").click();
  await editor.type("Points", "0 0, 1 0, 0 2");
  await expectOnly(["true /* fixed", "false /* fixed"], ["[0, 1]]", "[0, 2]]"]);

  await editor.row("door").click();
  const body = editor.section("RigidBody");
  await editor.type("Position Y", 3.00000001);
  await editor.type("Mass", 25);
  await editor.type("Gravity scale", 1);
  await editor.field("Lock rotation X").click();
  await editor.type("Limits min", -90);
  for (let flip = 0; flip < 2; ++flip) await editor.field("Continuous").click();
  await body.getByText("More").click();
  await body.getByText("Prop, Level").click();
  await editor.field("Meets Debris", body).click();
  await expectOnly(
    ["2.0,", "3.00000001,"],
    ["20 /*", "25 /*"],
    ["2, // heavy", "1, // heavy"],
    ["[true, false", "[false, false"],
    ["[0, 1.6]", "[-1.5707963, 1.6]"],
    ['"Level"]', '"Level", "Debris"]'],
  );

  await editor.field("Placed by").selectOption("anchors");
  assert.equal(await editor.field("Anchor on B X").inputValue(), "0.292893");
  await editor.field("Placed by").selectOption("at");
  await expectOnly();
  await editor.press("Make a prefab");
  await editor.page.getByRole("status").getByText('It is not joined to "post"').waitFor();
});

test("Backspace deletes an entity only from the hierarchy or the view", inChromium, async (t) => {
  const editor = await visitEditor(t);
  const { page } = editor;
  const { keyboard } = page;
  await editor.open("door.json", { entities: [{ ...door, data: { scripts: ["// a\n// b"] } }] });
  const script = async () => (await editor.saved()).entities[0]?.data?.scripts?.[0];
  const pressAll = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  await editor.row("door").click();
  await editor.field("Continuous").click();
  await pressAll("Backspace", "Delete");
  assert.equal(await script(), "// a\n// b");

  await editor.press("Script 1");
  await page.locator(".cm-focused").waitFor();
  await pressAll("Control+End", "Tab", "Backspace", "x", "y");
  for (const toggle of [
    () => keyboard.press("Control+Enter"),
    (/** @type {string} */ name) => editor.press(name),
  ]) {
    await toggle("Play");
    await editor.reach(1);
    await toggle("Stop");
    await page.locator(".cm-focused").waitFor();
    await page.waitForTimeout(600); // CodeMirror undoes edits within half a second as one.
    await keyboard.press("Backspace");
  }
  assert.equal(await script(), "// a\n  // ");
  await editor.field("Script source").press("Control+z");
  assert.equal(await script(), "// a\n  // x", "the script has kept its steps of undo");

  await editor.field("Script source").focus();
  await pressAll("Escape", "Tab", "Backspace");
  assert.equal(await script(), "// a\n  // x");
  await editor.canvas.press("Backspace");
  assert.deepEqual((await editor.saved()).entities, []);
});
