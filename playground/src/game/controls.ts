// The keyboard, gamepads and touch, as one stick and a set of buttons.

/** What the player holds during one frame. */
export interface Held {
  /** The stick: to the right, and forwards. */
  x: number;
  y: number;
  /** The same in world space, as the camera sees it. */
  moveX: number;
  moveZ: number;
  /** Named buttons, and the `code` of each key. */
  buttons: readonly string[];
}

export const NOTHING_HELD: Held = { x: 0, y: 0, moveX: 0, moveZ: 0, buttons: [] };

const KEYS: Record<string, string> = {
  ...{ KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down" },
  ...{ ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" },
  ...{ Space: "jump", ShiftLeft: "dash", ShiftRight: "dash", KeyE: "action" },
};
/** By their indices in the standard mapping. */
const PAD_BUTTONS = { jump: 0, dash: 1, action: 2, up: 12, down: 13, left: 14, right: 15 };
const DEAD_ZONE = 0.2;

/** Shortcuts, and keys that reach a field or a button, are the page's. */
function isForGame({ code, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || /^(F\d+|Escape|Tab|)$/.test(code)) return false;
  if (!(target instanceof HTMLElement)) return true;
  if (target.isContentEditable || target.matches("input, textarea, select")) return false;
  return !(target.matches("button, a, summary") && (code === "Space" || code === "Enter"));
}

export class Controls {
  private readonly keys = new Set<string>();
  /** Pressed since the last sample, so that the shortest tap counts. */
  private readonly taps = new Set<string>();
  private touch = { x: 0, y: 0, buttons: [] as readonly string[] };
  private readonly listening = new AbortController();
  private hasPads = false;

  /** Takes keys that reach `target` outside text fields, and gamepads, until the game stops. */
  listen(target: HTMLElement | Window): void {
    const options = { signal: this.listening.signal };
    const press = (event: Event) => {
      if (!(event instanceof KeyboardEvent) || !isForGame(event)) return;
      if (event.code in KEYS) event.preventDefault();
      this.keys.add(event.code);
      this.taps.add(event.code);
    };
    target.addEventListener("keydown", press, options);
    addEventListener("keyup", ({ code }) => this.keys.delete(code), { ...options, capture: true });
    addEventListener("blur", () => this.keys.clear(), options);
    this.hasPads = "getGamepads" in navigator;
  }

  /** Holds a stick (y is forwards) and buttons such as "jump", as the touch controls do. */
  hold(x: number, y: number, buttons: readonly string[] = []): void {
    for (const button of buttons) if (!this.touch.buttons.includes(button)) this.taps.add(button);
    this.touch = { x, y, buttons: [...buttons] };
  }

  forgetTaps(): void {
    this.taps.clear();
  }

  /** `heading` is the camera's turn about y. It is `NOTHING_HELD` itself if so. */
  peek(heading: number): Held {
    let { x, y } = this.touch;
    const buttons = new Set([...this.keys, ...this.taps, ...this.touch.buttons]);
    for (const code of buttons) if (Object.hasOwn(KEYS, code)) buttons.add(KEYS[code]);
    for (const pad of this.hasPads ? navigator.getGamepads() : []) {
      const [across = 0, down = 0] = pad?.axes ?? [];
      if (Math.hypot(across, down) > DEAD_ZONE) [x, y] = [x + across, y - down];
      for (const [name, index] of Object.entries(PAD_BUTTONS)) {
        if (pad?.buttons[index]?.pressed) buttons.add(name);
      }
    }
    x += Number(buttons.has("right")) - Number(buttons.has("left"));
    y += Number(buttons.has("up")) - Number(buttons.has("down"));
    if (x === 0 && y === 0 && buttons.size === 0) return NOTHING_HELD;
    const length = Math.max(Math.hypot(x, y), 1);
    [x, y] = [x / length, y / length];
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    return { x, y, moveX: x * cos - y * sin, moveZ: -x * sin - y * cos, buttons: [...buttons] };
  }

  dispose(): void {
    this.listening.abort();
  }
}
