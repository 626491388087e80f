// A character runs, jumps and crosses a trigger; then a crate is knocked back and a ray finds it.
//
//   node examples/first-level.mjs

import { createPhysics, initSim, Layer } from "plumb-physics";

await initSim();
const world = createPhysics({ tickRate: 30, gravity: [0, -20, 0] });

world.addStaticBox([30, 0.5, 30], [0, -0.5, 0]);
const crate = world.addBody({
  type: "dynamic",
  shape: { box: [0.4, 0.4, 0.4] },
  position: [0, 1, 3],
  mass: 8,
  restitution: 0.2,
});
const gate = world.addTrigger({ box: [1, 2, 2] }, [6, 1, 0]);
const hero = world.addCharacter({ position: [0, 1, 0], maxSpeed: 7, jumpVelocity: 8 });

for (let tick = 0; tick < 60; ++tick) {
  const inputs = new Map([[hero, { moveX: 1, moveZ: 0, jump: tick === 10 }]]);
  const { events, characters } = world.step(inputs);
  if (characters[0].jumped) console.log(`The hero jumps at tick ${tick}`);
  for (const { type, a, b } of events) {
    if (type === "trigger.enter" && a === gate && b === hero) {
      console.log(`The hero enters the gate at tick ${tick}`);
    }
  }
}

world.applyKnockback(crate, [0, 0, 0], 6, { lift: 2 });
const hit = world.raycast([0, 0.4, 0], [0, 0, 1], 20, { mask: Layer.Prop });
if (hit?.body === crate) console.log(`The ray hits the crate at ${hit.distance.toFixed(2)} m`);
world.destroy();
