// The page's timers and listeners, as a script gets them: they end with the game, and say what they throw.

type Callback = (...values: unknown[]) => unknown;

/** Calls a script's function, and reports what it throws. */
export type Caller = (callback: Callback, values: unknown[]) => void;

export function scriptTimers(call: Caller, signal: AbortSignal) {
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
