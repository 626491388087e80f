// The page's timers and listeners, as a script gets them: they end with the game, and say what they throw.

import { keptOpaque } from "./memory.ts";

type Callback = (...values: unknown[]) => unknown;

/** Calls a script's function, and reports what it throws. */
export type Caller = (callback: Callback, values: unknown[]) => void;

function ownTimers(call: Caller, signal: AbortSignal) {
  const guarded =
    (callback: Callback) =>
    (...values: unknown[]) => {
      if (!signal.aborted) call(callback, values);
    };
  const listeners = new WeakMap<Callback, Callback>();
  const listenerFor = (callback: Callback) => {
    const listener = listeners.get(callback) ?? guarded(callback);
    listeners.set(callback, listener);
    return listener;
  };
  return {
    setTimeout: (callback: Callback, ms?: number, ...values: unknown[]) =>
      setTimeout(guarded(callback), ms, ...values),
    setInterval(callback: Callback, ms?: number, ...values: unknown[]) {
      const timer = setInterval(guarded(callback), ms, ...values);
      signal.addEventListener("abort", () => clearInterval(timer));
      return timer;
    },
    requestAnimationFrame: (callback: Callback) => requestAnimationFrame(guarded(callback)),
    // Safari has none, and a script may ask whether there is one.
    requestIdleCallback:
      globalThis.requestIdleCallback &&
      ((callback: Callback, options?: IdleRequestOptions) =>
        requestIdleCallback(guarded(callback), options)),
    queueMicrotask: (callback: Callback) => queueMicrotask(guarded(callback)),
    addEventListener(
      type: string,
      callback: Callback,
      options?: boolean | AddEventListenerOptions,
    ) {
      const given = typeof options === "boolean" ? { capture: options } : options;
      const signals = given?.signal ? [signal, given.signal] : [signal];
      addEventListener(type, listenerFor(callback), { ...given, signal: AbortSignal.any(signals) });
    },
    removeEventListener(
      type: string,
      callback: Callback,
      options?: boolean | EventListenerOptions,
    ) {
      removeEventListener(type, listenerFor(callback), options);
    },
  };
}

/** The page's `window`, but for the members of `own`. */
function windowWith(own: Record<string, unknown>): object {
  const methods = new WeakMap<object, unknown>();
  const standIn: object = new Proxy(globalThis, {
    get(page, key) {
      if (Object.hasOwn(own, key)) return Reflect.get(own, key);
      const value: unknown = Reflect.get(page, key);
      if (value === page) return standIn; // As `window.self` and `window.top` are.
      if (typeof value !== "function" || value.prototype) return value;
      // The browser's methods, such as `fetch`, refuse any `this` but the real window.
      const apply = (_: unknown, self: unknown, values: unknown[]) =>
        Reflect.apply(value, self === standIn ? page : self, values);
      if (!methods.has(value)) methods.set(value, new Proxy(value, { apply }));
      return methods.get(value);
    },
    set: (page, key, value) => Reflect.set(page, key, value),
  });
  return keptOpaque(standIn);
}

/** The timers by their bare names, and a `window` and `globalThis` that lead to the same ones. */
export function scriptTimers(call: Caller, signal: AbortSignal) {
  const timers = ownTimers(call, signal);
  const window = windowWith(timers);
  return { ...timers, window, globalThis: window };
}
