// The page of an exported game. It finds its scene in the element #scene.

import { Raycaster, Vector2 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { describeError, Game } from "../game/index.ts";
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
const line = append(document.body, "p", { className: "text", role: "status" });
const problem = append(document.body, "p", { className: "problem", role: "alert" });

function complain(message: string): void {
  console.error(message);
  problem.textContent = message;
}

/** A press on a body drags it, and any other turns the camera. */
function addDragging(game: Game, { camera }: Stage, orbit: OrbitControls): void {
  const raycaster = new Raycaster();
  let holder: number | undefined;
  const rayOf = ({ offsetX, offsetY }: PointerEvent) => {
    const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
    raycaster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
    return raycaster.ray;
  };
  const grab = (event: PointerEvent) => {
    if (holder !== undefined || event.button !== 0 || !game.grab(rayOf(event))) return;
    holder = event.pointerId;
    orbit.enabled = false;
    canvas.setPointerCapture(holder);
  };
  canvas.addEventListener("pointerdown", grab, { capture: true });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === holder) game.dragTo(rayOf(event));
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId !== holder) return;
    holder = undefined;
    orbit.enabled = true;
    game.release();
  });
}

async function play(): Promise<void> {
  if (!WITH_PHYSICS) console.warn("this build ships without physics");
  const scene: SceneFile = JSON.parse(document.getElementById("scene")?.textContent ?? "");
  const stage = new Stage(canvas);
  const orbit = new OrbitControls(stage.camera, canvas);
  orbit.enablePan = false;
  orbit.enableRotate = scene.settings?.["2d"] !== true;
  orbit.maxPolarAngle = Math.PI / 2;
  const game = await Game.start(scene, {
    name: document.title,
    view: { camera: stage.camera, target: orbit.target },
    timeline: false,
    onError: (error) => complain(describeError(error)),
  });
  stage.scene.add(game.root);
  const { position, target } = firstView(scene, game.looks.boundsOf(game.root));
  stage.camera.position.copy(position);
  orbit.target.copy(target);
  game.controls.listen(window);
  addDragging(game, stage, orbit);
  if (hasScripts(scene)) addTouchControls(game.controls);
  addEventListener("keydown", ({ code }) => {
    if (code === "F4") game.overlay = !game.overlay;
  });
  let before: number | undefined;
  stage.renderer.setAnimationLoop((now) => {
    game.frame((now - (before ?? now)) / 1000);
    before = now;
    if (line.textContent !== game.text) line.textContent = game.text;
    orbit.update();
    stage.render(orbit.target);
  });
  Object.assign(window, { plumb: { game, stage } }); // For the browser's console.
}

play().catch((failure: unknown) => complain(`The game cannot start. ${failure}`));

if (document.querySelector("link[rel=manifest]") && location.protocol !== "file:") {
  navigator.serviceWorker
    ?.register("service-worker.js")
    .catch((failure: unknown) => console.warn(`The game will not run offline. ${failure}`));
}
