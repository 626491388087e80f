// A stick and three buttons for fingers. They show on a touch screen, or at the first touch.

import type { Controls } from "../game/controls.ts";
import { append } from "./dom.ts";

const BUTTONS = { action: "Action", dash: "Dash", jump: "Jump" };
/** Pixels from the stick's centre to full tilt. */
const REACH = 44;
const DEAD_ZONE = 0.15;

const STYLE = `
.plumb-touch {
  position: absolute; inset: auto max(20px, env(safe-area-inset-right))
    max(24px, env(safe-area-inset-bottom)) max(20px, env(safe-area-inset-left));
  height: 148px; pointer-events: none; user-select: none; -webkit-user-select: none;
}
.plumb-touch > * {
  position: absolute; box-sizing: border-box; padding: 0; border: 2px solid #ffffffcc;
  border-radius: 50%; background: #22313c66; color: #fff; font: 600 13px system-ui, sans-serif;
  pointer-events: auto; touch-action: none; -webkit-tap-highlight-color: transparent;
}
.plumb-touch > .held { background: #22313ccc; }
.plumb-touch > .stick { left: 0; bottom: 0; width: 128px; height: 128px; background: #22313c33; }
.plumb-touch .knob { position: absolute; inset: 34px; border-radius: 50%; background: #ffffffe6; }
.plumb-touch > .jump { right: 0; bottom: 0; width: 78px; height: 78px; }
.plumb-touch > .dash { right: 88px; bottom: 0; width: 60px; height: 60px; }
.plumb-touch > .action { right: 0; bottom: 88px; width: 60px; height: 60px; }
`;

/** `report` gets each event of the finger that is on `element`, then nothing when it lifts. */
function track(element: HTMLElement, report: (event?: PointerEvent) => void): void {
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    report(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) report(event);
  });
  element.addEventListener("lostpointercapture", () => report());
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** They lie along the bottom of `parent`. Returns what removes them. */
export function addTouchControls(controls: Controls, parent = document.body): () => void {
  const hidden = !matchMedia("(pointer: coarse)").matches;
  const panel = append(parent, "div", { className: "plumb-touch", hidden });
  append(panel, "style").textContent = STYLE;
  const reveal = ({ pointerType }: PointerEvent) => {
    if (pointerType === "touch") panel.hidden = false;
  };
  parent.addEventListener("pointerdown", reveal);

  let [x, y] = [0, 0];
  const held = new Set<string>();
  const stick = append(panel, "div", { className: "stick" });
  const knob = append(stick, "div", { className: "knob" });
  track(stick, (event) => {
    const { left, top, width, height } = stick.getBoundingClientRect();
    const across = event ? (event.clientX - left - width / 2) / REACH : 0;
    const down = event ? (event.clientY - top - height / 2) / REACH : 0;
    const tilt = Math.hypot(across, down);
    [x, y] = tilt < DEAD_ZONE ? [0, 0] : [across / Math.max(tilt, 1), -down / Math.max(tilt, 1)];
    knob.style.translate = `${x * REACH}px ${-y * REACH}px`;
    controls.hold(x, y, [...held]);
  });
  for (const [name, textContent] of Object.entries(BUTTONS)) {
    const button = append(panel, "button", { className: name, textContent, tabIndex: -1 });
    track(button, (event) => {
      if (button.classList.toggle("held", event !== undefined)) held.add(name);
      else held.delete(name);
      controls.hold(x, y, [...held]);
    });
  }
  return () => {
    parent.removeEventListener("pointerdown", reveal);
    panel.remove();
  };
}
