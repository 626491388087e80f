// An authoritative server and a predicted character. Read server.ts and client.ts.
//
//   node examples/prediction/main.ts

import { initSim } from "plumb-physics";
import { Play } from "./play.ts";

await initSim();
const play = new Play({ latency: 6, jitter: 2, loss: 0.2 }, 1);
console.log("Each way takes 100 to 133 ms, and loses one message in five.");

play.run(600);
console.log(`Corrections in 600 ticks of running and jumping: ${play.corrections.length}`);

console.log("Tick 600: the server knocks the character away.");
play.knock();
play.run(600);
for (const { tick, metres } of play.corrections) {
  console.log(`Tick ${tick}: the client corrects it by ${metres.toFixed(2)} m.`);
}

play.run(120, { moveX: 0, moveZ: 0 });
for (const side of ["server", "client"] as const) {
  const { world, hero } = play[side].level;
  console.log(`The ${side} has it at rest at ${world.position(hero).join(", ")}`);
}
