// A game that reaches most of the runner, for comparing two builds of its WebAssembly.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PhysicsRunner } from "plumb-physics/three";
import { Object3D } from "three";
import { root } from "./programs.mjs";
import { box, humanoid } from "./stages.mjs";

/** @param {PhysicsRunner} runner @param {string[]} lines */
function addActors(runner, lines) {
  const { model } = humanoid();
  const [walker, door, egg] = [3, -3, 6].map((x) => new Object3D().translateX(x).translateY(2));
  runner.root.add(model.translateY(3), walker, door, egg);
  runner.set(model, { ragdoll: {} });
  runner.set(walker, { collider: box(0.3, 0.9) });
  runner.set(door, { rigidBody: { type: "kinematic" }, collider: box() });
  runner.set(egg, { rigidBody: {}, collider: { shapes: [{ sphere: 0.4 }] } });
  runner.addScript(walker, { onFixedUpdate: (api) => api.moveAndSlide([-0.05, -0.1, 0.01]) });
  runner.addScript(door, { onUpdate: (_, dt) => door.translateX(dt) });
  runner.addScript(model, {
    onFixedUpdate: (api) => api.ragdoll(runner.tick % 50 > 5, { impulse: [1, 0, 0] }),
  });
  runner.addScript(egg, {
    onFixedUpdate: () => egg.scale.setY(runner.tick === 70 ? 2 : 1),
    onCollisionEnter: (_, other, { speed }) => lines.push(`${other?.name} at ${speed}`),
    onCollisionExit: (_, other) => lines.push(`left ${other?.name}`),
  });
}

/** Returns all that it saw. */
export async function playScenes() {
  /** @type {string[]} */
  const lines = [];
  for (const [index, name] of ["obstacle-course", "joints", "2d"].entries()) {
    const runner = await PhysicsRunner.load(readFileSync(join(root, `scenes/${name}.json`)), {
      fixedClock: index !== 1,
      onError: ({ message }) => lines.push(message),
    });
    addActors(runner, lines);
    runner.start();
    const start = runner.save();
    for (let frame = 0; frame < 120; ++frame) {
      if (frame === 20) runner.restore(start);
      runner.frame(1 / 47);
      let drawn = 0;
      runner.root.traverse(({ position, quaternion }) => {
        drawn += position.lengthSq() + quaternion.w;
      });
      lines.push(`${runner.world?.stateHash()} ${drawn}`);
    }
    lines.push(`${runner.debugLines().count} lines`);
  }
  return lines;
}
