// What every script of a game shares: `game` and `Math`.

import type { PhysicsRunner, VectorLike } from "plumb-physics/three";
import type { Object3D } from "three";
import type { SceneFile } from "../scene/types.ts";
import type { Cast } from "./cast.ts";
import { keptOpaque } from "./memory.ts";

/** All of it rewinds. */
export interface SharedState {
  text: string;
  /** The scripts' own. */
  state: Record<string, unknown>;
  seed: number;
}

export interface ScriptWorld {
  scene: SceneFile;
  runner: PhysicsRunner;
  cast: Cast;
  shared: SharedState;
  spawn(prefab: string, position?: VectorLike): Object3D;
}

/** `Math`, with a `random` that rewinds: Tommy Ettinger's Mulberry32. */
export function seededMath(shared: SharedState): Math {
  const random = () => {
    shared.seed = (shared.seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(shared.seed ^ (shared.seed >>> 15), shared.seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  return Object.create(Math, { random: { value: random } });
}

export function scriptGame({ scene, runner, cast, shared, spawn }: ScriptWorld): object {
  const entity = (object: Object3D, call: string) => {
    if (cast.actorOf(object)) return object;
    throw new TypeError(`game.${call} needs an entity, but got ${String(object)}`);
  };
  const findAll = (name: string | RegExp) =>
    cast.present
      .map(({ object }) => object)
      .filter((each) =>
        name instanceof RegExp ? each.name.search(name) >= 0 : each.name === name,
      );
  return {
    get tick() {
      return runner.tick;
    },
    get time() {
      return runner.tick / (scene.settings?.fixedRate ?? 60);
    },
    get text() {
      return shared.text;
    },
    set text(text: unknown) {
      shared.text = String(text ?? "");
    },
    get state() {
      return shared.state;
    },
    isTouch: globalThis.matchMedia?.("(pointer: coarse)").matches ?? false,
    get world() {
      return keptOpaque(runner.world);
    },
    find: (name: string | RegExp) => findAll(name)[0] ?? null,
    findAll,
    spawn,
    remove(object: Object3D): void {
      entity(object, "remove").removeFromParent();
    },
    api(object: Object3D) {
      // A static entity is not watched, and whoever asks for its API may have moved it.
      runner.moved(entity(object, "api"));
      return keptOpaque(runner.api(object));
    },
    bodyOf: (object: Object3D) => runner.bodyOf(entity(object, "bodyOf")),
  };
}
