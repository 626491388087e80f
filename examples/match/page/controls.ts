// The keyboard, any gamepad and the touch screen, as one stick and two buttons.

import type { CharacterInput } from "plumb-physics";
import { element } from "./dom.ts";

const keys: Record<string, string> = {
  KeyW: "up",
  ArrowUp: "up",
  KeyS: "down",
  ArrowDown: "down",
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  Space: "jump",
  ShiftLeft: "kick",
  ShiftRight: "kick",
  KeyE: "kick",
};
const deadZone = 0.2;

export class Controls {
  #held = new Set<string>();
  /** Pressed since the last input was taken, so that a tap between two ticks still counts. */
  #tapped = new Set<string>();
  #thumb = { right: 0, down: 0 };

  constructor() {
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
      if (isTyping || event.ctrlKey || event.metaKey || !(event.code in keys)) return;
      if (event.target === document.body) event.preventDefault();
      this.#press(keys[event.code]);
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(keys[code]));
    addEventListener("blur", () => this.#held.clear());
    for (const action of ["jump", "kick"]) {
      const button = element(action);
      button.onpointerdown = ({ pointerId }) => {
        button.setPointerCapture(pointerId);
        this.#press(action);
      };
      button.addEventListener("lostpointercapture", () => this.#held.delete(action));
    }
    this.#watchStick(element("stick"), element("knob"));
  }

  /** In the world's axes, for a camera that is turned by `yaw` about y. */
  read(yaw: number): CharacterInput {
    const is = (action: string) => this.#held.has(action) || this.#tapped.has(action);
    let right = this.#thumb.right + Number(is("right")) - Number(is("left"));
    let down = this.#thumb.down + Number(is("down")) - Number(is("up"));
    let [jump, dash] = [is("jump"), is("kick")];
    // Browsers may offer gamepads to secure pages alone.
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      const [x = 0, y = 0] = pad.axes;
      if (Math.hypot(x, y) > deadZone) [right, down] = [right + x, down + y];
      const isDown = (button: number) => pad.buttons[button]?.pressed === true;
      jump ||= isDown(0);
      dash ||= [1, 2, 7].some(isDown);
    }
    const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
    return { moveX: right * cos + down * sin, moveZ: down * cos - right * sin, jump, dash };
  }

  /** Call it when the session has taken an input. */
  forgetTaps(): void {
    this.#tapped.clear();
  }

  #press(action: string): void {
    this.#held.add(action);
    this.#tapped.add(action);
  }

  #watchStick(stick: HTMLElement, knob: HTMLElement): void {
    const lean = (right: number, down: number) => {
      const length = Math.max(1, Math.hypot(right, down));
      this.#thumb = { right: right / length, down: down / length };
      knob.style.translate = `${70 * this.#thumb.right}% ${70 * this.#thumb.down}%`;
    };
    const follow = ({ clientX, clientY, pointerId }: PointerEvent) => {
      if (!stick.hasPointerCapture(pointerId)) return;
      const { left, top, width } = stick.getBoundingClientRect();
      const reach = width / 3;
      lean((clientX - left - width / 2) / reach, (clientY - top - width / 2) / reach);
    };
    stick.onpointerdown = (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
    };
    stick.onpointermove = follow;
    stick.addEventListener("lostpointercapture", () => lean(0, 0));
  }
}
