// Native code, Node, Chromium and Firefox give the same bits.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as physics from "plumb-physics";
import { chromium, firefox, needs, pageOf, visit } from "./support/browsers.mjs";
import { goOn, playGame } from "./support/game.mjs";
import { goOnNatively, root, writeFiles } from "./support/programs.mjs";
import { projectWith } from "./support/projects.mjs";

await physics.initSim();
const SEED = 7;
const LEG = 20;
const game = playGame(physics, SEED);

/** Each host in turn goes on from the snapshot of the one before. Native code starts. */
let relay = goOnNatively(game.snapshot, LEG);
let ticks = LEG;

/** @param {typeof relay} next */
function handOver(next) {
  assert.notEqual(next.hash, relay.hash);
  ticks += LEG;
  assert.deepEqual(next, goOnNatively(game.snapshot, ticks));
  relay = next;
}

test("Node goes on from a native snapshot", () => {
  handOver(goOn(physics, relay.snapshot, LEG));
});

const site = projectWith();
cpSync(join(root, "tests/js/support"), join(site, "support"), { recursive: true });
const prelude = `
  import * as physics from "./node_modules/plumb-physics/js/dist/index.js";
  import { goOn, playGame } from "./support/game.mjs";
  await physics.initSim();`;

for (const browser of [chromium, firefox]) {
  const name = `${browser.name} plays as Node does, in a plain module and in a worker, and goes on`;
  test(name, needs(browser), async () => {
    writeFiles(site, {
      "index.html": pageOf("main.js"),
      "worker.js": `${prelude} postMessage(playGame(physics, ${SEED}));`,
      "main.js": `${prelude}
        const worker = new Worker("worker.js", { type: "module" });
        worker.onerror = fail;
        worker.onmessage = ({ data }) => report({
          inWorker: data,
          inPage: playGame(physics, ${SEED}),
          next: goOn(physics, [${relay.snapshot}], ${LEG}),
        });`,
    });
    const { result, requests } = await visit(browser, site);
    assert.deepEqual(result.inPage, game);
    assert.deepEqual(result.inWorker, game);
    assert.ok(!requests.some((path) => path.endsWith(".wasm")));
    handOver(result.next);
  });
}

test("Node and native code go on from the last of them", () => {
  handOver(goOn(physics, relay.snapshot, LEG));
  handOver(goOnNatively(relay.snapshot, LEG));
});
