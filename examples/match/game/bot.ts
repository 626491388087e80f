// A stand-in player. It is part of the simulation, so it keeps to arithmetic that every machine
// rounds alike: Math.sqrt does, and Math.hypot does not.

import type { CharacterInput, Vec3 } from "plumb-physics";
import { pitch, sideOf, type Team } from "./pitch.ts";

function towards([x0, , z0]: Vec3, [x1, , z1]: Vec3) {
  const distance = Math.sqrt((x1 - x0) * (x1 - x0) + (z1 - z0) * (z1 - z0)) || 1;
  return { x: (x1 - x0) / distance, z: (z1 - z0) / distance, distance };
}

/** Runs round behind the target, and then through it at the other team's goal. */
export function botInput(team: Team, self: Vec3, target: Vec3, tick: number): CharacterInput {
  // Now and then it steps aside and charges from there, which frees a ball that is pinned.
  const beat = (tick + 100 * team) % 240;
  const isSidestepping = beat < 25;
  const shot = towards(target, [-sideOf(team) * (pitch.halfLength + 1), 0, 0]);
  const approach = towards(self, target);
  const alignment = approach.x * shot.x + approach.z * shot.z;
  const hand = approach.x * shot.z - approach.z * shot.x < 0 ? -1 : 1;
  const swerve = alignment < 0 || isSidestepping ? 1.8 * hand : 0;
  const behind: Vec3 = [
    target[0] - 1.5 * shot.x - swerve * shot.z,
    0,
    target[2] - 1.5 * shot.z + swerve * shot.x,
  ];
  const isCharging = !isSidestepping && (alignment > 0.9 || beat < 50);
  const run = isCharging ? approach : towards(self, behind);
  const pace = 0.75; // Slower than a person.
  return {
    moveX: pace * run.x,
    moveZ: pace * run.z,
    dash: isCharging && approach.distance < 2.2 && tick % 30 === 0,
  };
}
