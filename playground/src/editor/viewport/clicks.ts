/** How many pixels a press may stray and still be a click. */
const CLICK_SLACK = 5;

/** The browser's own click would also end each drag of the camera or of a gizmo. */
export function watchClicks(
  canvas: HTMLCanvasElement,
  isOnGizmo: () => boolean,
  onClick: (event: PointerEvent) => void,
): void {
  let press: PointerEvent | undefined;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    press = event.isPrimary && event.button === 0 && !isOnGizmo() ? event : undefined;
  });
  canvas.addEventListener("pointermove", ({ clientX, clientY }) => {
    const strayed = press ? Math.hypot(clientX - press.clientX, clientY - press.clientY) : 0;
    if (strayed > CLICK_SLACK) press = undefined;
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press?.pointerId === event.pointerId) onClick(event);
    press = undefined;
  });
}
