import { type Camera, Raycaster, Vector2 } from "three";
import type { Workspace } from "../state/workspace.ts";

/** How many pixels a press may stray and still be a click. */
const CLICK_SLACK = 5;

export type ScreenPoint = Pick<PointerEvent, "clientX" | "clientY">;

export function raycasterAt({ clientX, clientY }: ScreenPoint, canvas: Element, camera: Camera) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const raycaster = new Raycaster();
  const point = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  raycaster.setFromCamera(point, camera);
  return raycaster;
}

interface Options {
  workspace: Workspace;
  canvas: HTMLCanvasElement;
  camera: Camera;
  isOnGizmo(): boolean;
  /** Whether a body is being dragged, during which the camera must stay. */
  onHold(isHolding: boolean): void;
  onClick(raycaster: Raycaster): void;
}

/** Clicks select, and in a running game a drag that starts on a body pulls it along. */
export function watchPointer({ workspace, canvas, camera, isOnGizmo, onHold, onClick }: Options) {
  const { play } = workspace;
  let press: PointerEvent | undefined;
  let holder: number | undefined;
  const at = (event: PointerEvent) => raycasterAt(event, canvas, camera);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    press = event.isPrimary && event.button === 0 && !isOnGizmo() ? event : undefined;
    if (!press || play.isPaused.peek() || !play.game.peek()?.grab(at(event).ray)) return;
    holder = event.pointerId;
    canvas.setPointerCapture(holder);
    onHold(true);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === holder) play.game.peek()?.dragTo(at(event).ray);
    const strayed =
      press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (strayed && strayed > CLICK_SLACK) press = undefined;
  });
  const end = (event: PointerEvent) => {
    if (press && event.type === "pointerup") onClick(at(event));
    press = undefined;
    if (event.pointerId !== holder) return;
    holder = undefined;
    play.game.peek()?.release();
    onHold(false);
  };
  canvas.addEventListener("pointerup", end);
  canvas.addEventListener("pointercancel", end);
}
