// A few notes for each event, once the browser allows sound.

import type { GameEvent } from "../game/rules.ts";

/** In hertz. */
const tunes: Record<GameEvent["type"], number[]> = {
  countdown: [],
  start: [1320],
  kick: [130],
  goal: [523, 659, 784, 1047],
  end: [1320, 1320, 990],
};

let audio: AudioContext | undefined;
for (const gesture of ["keydown", "pointerup"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    void audio.resume();
  });
}

export function playSound({ type }: GameEvent): void {
  if (audio?.state !== "running") return;
  for (const [index, frequency] of tunes[type].entries()) {
    const start = audio.currentTime + 0.11 * index;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0.15 });
    volume.gain.setTargetAtTime(0, start + 0.03, 0.05);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  }
}
