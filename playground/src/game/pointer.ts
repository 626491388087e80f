// The pointer on a game's canvas, in the editor and in an export alike.

import { type Camera, Raycaster, Vector2 } from "three";
import type { Game } from "./game.ts";

export type ScreenPoint = Pick<PointerEvent, "clientX" | "clientY">;

export function raycasterAt({ clientX, clientY }: ScreenPoint, canvas: Element, camera: Camera) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const raycaster = new Raycaster();
  const point = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  raycaster.setFromCamera(point, camera);
  return raycaster;
}

interface Options {
  canvas: HTMLCanvasElement;
  camera: Camera;
  /** The game whose bodies may be taken hold of now. */
  game(): Game | undefined;
  /** Whether a body is being dragged, during which the camera must stay. */
  onHold(isHolding: boolean): void;
}

/** A drag that starts on a body pulls it along. Call it before making the camera's controls. */
export function watchDrags({ canvas, camera, game, onHold }: Options): void {
  let holder: number | undefined;
  let held: Game | undefined;
  const rayOf = (event: PointerEvent) => raycasterAt(event, canvas, camera).ray;

  canvas.addEventListener("pointerdown", (event) => {
    if (holder !== undefined || event.button !== 0) return;
    held = game();
    if (!held?.grab(rayOf(event))) return;
    holder = event.pointerId;
    canvas.setPointerCapture(holder);
    onHold(true);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === holder) held?.dragTo(rayOf(event));
  });
  const end = ({ pointerId }: PointerEvent) => {
    if (pointerId !== holder) return;
    held?.release();
    holder = held = undefined;
    onHold(false);
  };
  canvas.addEventListener("pointerup", end);
  canvas.addEventListener("pointercancel", end);
}
