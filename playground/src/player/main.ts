// The page of an exported game. It finds its scene in the element #scene.

import { Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { describeError, Game } from "../game/index.ts";
import { watchDrags } from "../game/pointer.ts";
import { hasScripts } from "../scene/data.ts";
import { Stage } from "../scene/stage.ts";
import type { SceneFile } from "../scene/types.ts";
import { firstView } from "../scene/view.ts";
import { append } from "./dom.ts";
import { STYLE } from "./style.ts";
import { addTouchControls } from "./touch.ts";

/** Set by the build. */
declare const WITH_PHYSICS: boolean;

append(document.head, "style").textContent = STYLE;
const canvas = append(document.body, "canvas");
const messages = append(document.body, "div", { className: "messages" });
const line = append(messages, "p", { className: "text", role: "status" });
const banner = append(messages, "div", { className: "problem", hidden: true });
const problem = append(banner, "p", { role: "alert" });
append(banner, "button", { textContent: "×", ariaLabel: "Dismiss" }).addEventListener(
  "click",
  () => {
    banner.hidden = true;
  },
);

function complain(message: string): void {
  console.error(message);
  banner.hidden = false;
  problem.textContent = message;
}

async function play(): Promise<void> {
  if (!WITH_PHYSICS) console.warn("this build ships without physics");
  const scene: SceneFile = JSON.parse(document.getElementById("scene")?.textContent ?? "");
  const stage = new Stage(canvas);
  const { camera } = stage;
  const target = new Vector3();
  const game = await Game.start(scene, {
    name: document.title,
    view: { camera, target },
    timeline: false,
    onError: (error) => complain(describeError(error)),
  });
  stage.scene.add(game.root);
  stage.fit();
  const first = firstView(scene, game.looks.boundsOf(game.root), camera);
  camera.position.copy(first.position);
  target.copy(first.target);
  watchDrags({
    canvas,
    camera,
    game: () => game,
    onHold(isHolding) {
      orbit.enabled = !isHolding;
    },
  });
  const orbit = new OrbitControls(camera, canvas);
  orbit.target = target;
  orbit.enablePan = false;
  orbit.enableRotate = scene.settings?.["2d"] !== true;
  orbit.maxPolarAngle = Math.PI / 2;
  game.controls.listen(window);
  if (hasScripts(scene)) addTouchControls(game.controls);
  addEventListener("keydown", ({ code }) => {
    if (code === "F4") game.overlay = !game.overlay;
  });
  let before: number | undefined;
  stage.renderer.setAnimationLoop((now) => {
    try {
      game.frame((now - (before ?? now)) / 1000);
    } catch (failure) {
      stage.renderer.setAnimationLoop(null);
      return complain(`The game has stopped. ${failure}`);
    }
    before = now;
    if (line.textContent !== game.text) line.textContent = game.text;
    orbit.update();
    stage.render(target);
  });
  Object.assign(window, { plumb: { game, stage } }); // For the browser's console.
}

play().catch((failure: unknown) => complain(`The game cannot start. ${failure}`));

if (document.querySelector("link[rel=manifest]") && location.protocol !== "file:") {
  navigator.serviceWorker
    ?.register("service-worker.js")
    .catch((failure: unknown) => console.warn(`The game will not run offline. ${failure}`));
}
