// The pitch: what never moves. x runs from goal to goal, and team 0 defends the goal at −x.

import { atan2, type BodyId, type PhysicsWorld, rotationAbout, type Vec3 } from "plumb-physics";

export type Team = 0 | 1;
export const teams = [0, 1] as const;

/** The sign of x at a team's own goal. */
export const sideOf = (team: Team) => 2 * team - 1;

export const pitch = { halfLength: 15, halfWidth: 9, corner: 2.5, height: 12 };
export const goal = { halfWidth: 3.2, height: 3, depth: 3 };

/** An upright wall, by its two ends on the ground. The pitch is on its left, seen from above. */
export type Wall = readonly [x0: number, z0: number, x1: number, z1: number];

/** From one goal's post round to the other's. Cut corners leave nowhere for the ball to stick. */
export const boards: Wall[] = [1, -1].flatMap((turn) => {
  const [x, z, corner] = [pitch.halfLength, pitch.halfWidth, pitch.corner];
  const half = [
    [-x, goal.halfWidth, -x, z - corner],
    [-x, z - corner, corner - x, z],
    [corner - x, z, x - corner, z],
    [x - corner, z, x, z - corner],
    [x, z - corner, x, goal.halfWidth],
  ];
  return half.map(([x0, z0, x1, z1]): Wall => [turn * x0, turn * z0, turn * x1, turn * z1]);
});

/** Its face is on the line, and it is a metre thick and as high as the roof. */
function addWall(world: PhysicsWorld, [x0, z0, x1, z1]: Wall): void {
  const length = Math.sqrt((x1 - x0) * (x1 - x0) + (z1 - z0) * (z1 - z0));
  const [alongX, alongZ] = [(x1 - x0) / length, (z1 - z0) / length];
  const centre: Vec3 = [(x0 + x1 - alongZ) / 2, pitch.height / 2, (z0 + z1 + alongX) / 2];
  world.addStaticBox([length / 2, pitch.height / 2, 0.5], centre, {
    rotation: rotationAbout([0, 1, 0], atan2(-alongZ, alongX)),
    restitution: 0.6,
    friction: 0.1,
  });
}

/** Returns the trigger in each team's goal. */
export function buildPitch(world: PhysicsWorld): BodyId[] {
  const slab: Vec3 = [pitch.halfLength + goal.depth + 1, 0.5, pitch.halfWidth + 1];
  world.addStaticBox(slab, [0, -0.5, 0]);
  world.addStaticBox(slab, [0, pitch.height + 0.5, 0]);
  for (const wall of boards) addWall(world, wall);

  return teams.map((team) => {
    const side = sideOf(team);
    const [line, back] = [side * pitch.halfLength, side * (pitch.halfLength + goal.depth)];
    const z = side * goal.halfWidth;
    addWall(world, [line, z, back, z]);
    addWall(world, [back, z, back, -z]);
    addWall(world, [back, -z, line, -z]);
    const above = (pitch.height - goal.height) / 2;
    const lintel: Vec3 = [(line + back) / 2, goal.height + above, 0];
    world.addStaticBox([goal.depth / 2, above, goal.halfWidth], lintel);
    // It starts well behind the line, so that most of a body must be over.
    return world.addTrigger({ box: [1, goal.height / 2, goal.halfWidth] }, [
      back - side * 0.8,
      goal.height / 2,
      0,
    ]);
  });
}
