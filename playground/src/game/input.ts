// What a script knows as `input`. It reads only the frame being run, which may be a recorded one.

import { type Held, NOTHING_HELD } from "./controls.ts";

type Buttons = readonly string[];

export class InputFeed {
  /** All of it rewinds. */
  readonly state = {
    held: NOTHING_HELD,
    lastFrame: [] as Buttons,
    lastTick: [] as Buttons,
    /** Held in frames that had no tick. */
    unseen: [] as Buttons,
  };
  private isInTick = false;

  beginFrame(held: Held): void {
    const { state } = this;
    state.lastFrame = state.held.buttons;
    state.held = held;
    state.unseen = [...new Set([...state.unseen, ...held.buttons])];
  }

  /** A tick sees each press exactly once, however many frames or ticks there are. */
  duringTick(run: () => void): void {
    this.isInTick = true;
    run();
    Object.assign(this.state, { lastTick: this.buttons, unseen: [] });
    this.isInTick = false;
  }

  get buttons(): Buttons {
    const { unseen, held } = this.state;
    return this.isInTick && unseen.length > 0 ? unseen : held.buttons;
  }

  get earlierButtons(): Buttons {
    return this.isInTick ? this.state.lastTick : this.state.lastFrame;
  }
}

/** It is also a character's input, for `api.setInput(input)`. */
export function scriptInput(feed: InputFeed, is2d: boolean) {
  const held = (button: string) => feed.buttons.includes(button);
  const wasHeld = (button: string) => feed.earlierButtons.includes(button);
  return {
    get x() {
      return feed.state.held.x;
    },
    get y() {
      return feed.state.held.y;
    },
    get moveX() {
      if (!is2d) return feed.state.held.moveX;
      return Number(held("right")) - Number(held("left")) || feed.state.held.x;
    },
    get moveZ() {
      return is2d ? 0 : feed.state.held.moveZ;
    },
    get jump() {
      return held("jump") || (is2d && held("up"));
    },
    get dash() {
      return held("dash");
    },
    get drop() {
      return is2d && feed.state.held.y < -0.6;
    },
    held,
    pressed: (button: string) => held(button) && !wasHeld(button),
    released: (button: string) => !held(button) && wasHeld(button),
  };
}
