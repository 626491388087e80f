import { toBoolean, toFinite, toFunction, toVector, toWhole } from "../engine/arguments.js";
import { toKnownFields } from "../engine/keys.js";
import * as codec from "../engine/struct.js";
import { PlumbRunnerSettings as Settings } from "./abi.js";
import { r } from "./link.js";
import type { Entity } from "./objects.js";
import type { RunnerSettings } from "./scripts.js";

export const engineSettings = new codec.Struct<
  Omit<RunnerSettings, "timeScale" | "physics" | "onError">
>({
  size: Settings.sizeof,
  init: (...call) => r.plumb_runner_settings_init(...call),
  fields: {
    // <generated fields>
    fixedClock: [Settings.fixedClock, codec.BOOLEAN],
    fixedRate: [Settings.fixedRate, codec.COUNT],
    maxStepsPerFrame: [Settings.maxStepsPerFrame, codec.COUNT],
    "2d": [Settings.twoD, codec.BOOLEAN],
    gravity: [Settings.gravity, codec.VEC3],
    sleep: [Settings.sleep, codec.BOOLEAN],
    substepRate: [Settings.substepRate, codec.COUNT],
    interpolate: [Settings.interpolate, codec.BOOLEAN],
    briefContacts: [Settings.briefContacts, codec.BOOLEAN],
    // </generated>
  },
}).beside("timeScale", "physics", "onError");

export function toTimeScale(value: unknown, name = "timeScale"): number {
  const scale = toFinite(value, name);
  if (scale < 0) throw new RangeError(`${name} must be at least 0, but is ${scale}`);
  return scale;
}

/** The WebAssembly may come late or never, and a mistake should not wait for it. */
const CHECKS: Record<keyof RunnerSettings, (value: unknown, name: string) => unknown> = {
  // <generated checks>
  fixedClock: toBoolean,
  fixedRate: (value, name) => toWhole(value, name, 1, 240),
  maxStepsPerFrame: (value, name) => toWhole(value, name, 1, 2147483647),
  "2d": toBoolean,
  gravity: toVector,
  sleep: toBoolean,
  substepRate: (value, name) => toWhole(value, name, 1, 15360),
  interpolate: toBoolean,
  briefContacts: toBoolean,
  // </generated>
  timeScale: toTimeScale,
  physics: toBoolean,
  onError: toFunction,
};

/** A copy, without what is undefined. */
export function checkedSettings<O extends Entity>(settings: unknown): RunnerSettings<O> {
  const fields = toKnownFields(settings, "settings", Object.keys(CHECKS));
  const given = Object.entries(CHECKS).filter(([key]) => fields[key] !== undefined);
  return Object.fromEntries(given.map(([key, check]) => [key, check(fields[key], key)]));
}
