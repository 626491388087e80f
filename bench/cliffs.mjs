// Ordinary scenes that could cost far more than their calm twins, in which as much touches.
// `./dev bench cliffs [REGEX]` calls it.
import { createPhysics, initSim } from "plumb-physics";
import { vector } from "./js/driver.mjs";
import { grid } from "./workloads.mjs";

/** @import { BodyDesc, PhysicsWorld, ShapeDesc } from "plumb-physics" */
/** @import { Quaternion, Vector } from "./js/driver.mjs" */

/**
 * @typedef {object} Cliff
 * @property {number} limit The most that it may cost, over what its twin does.
 * @property {(world: PhysicsWorld, calm: boolean) => () => void} make Returns the work to be timed.
 */

/** @type {(count: number, work: (index: number) => unknown) => () => void} */
const repeated = (count, work) => () => {
  for (let index = 0; index < count; index++) work(index);
};

/** @type {(world: PhysicsWorld, count: number) => () => void} */
const ticks = (world, count) => repeated(count, () => world.step());

/** @type {(index: number, side: number, pitch: number) => Vector} */
const cell = (index, side, pitch) =>
  vector(
    [index % side, Math.floor(index / side ** 2), Math.floor(index / side) % side].map(
      (k) => k * pitch,
    ),
  );

/** @type {(angle: number) => Quaternion} */
const aboutY = (angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];

/**
 * 60 m square, of 0.25 m triangles.
 * @type {(heightAt: (x: number, z: number) => number) => BodyDesc}
 */
const land = (heightAt) => ({ type: "static", shape: { trimesh: grid(240, 0.25, heightAt) } });

const bumps = land((x, z) => 0.1 * Math.sin(x) * Math.sin(z));

/** @type {(calm: boolean, velocity: Vector) => Vector} */
const unless = (calm, velocity) => (calm ? [0, 0, 0] : velocity);

/** @type {(spin: Vector) => Cliff["make"]} */
const ship = (spin) => (world, calm) => {
  const compound = Array.from({ length: 4000 }, (_, i) => ({
    box: vector([0.25, 0.25, 0.25]),
    position: cell(i, 16, 0.5),
  }));
  world.addBody({
    shape: { compound },
    linearVelocity: unless(calm, [58, 58, 58]),
    angularVelocity: unless(calm, spin),
  });
  return ticks(world, 10);
};

/** @type {(ccd: boolean, speed?: number, climb?: number) => Cliff["make"]} */
const cubesTogether =
  (ccd, speed = 30, climb = speed) =>
  (world, calm) => {
    const linearVelocity = unless(calm, [speed, climb, speed]);
    for (let i = 0; i < 1000; i++) {
      world.addBody({
        shape: { box: [0.1, 0.1, 0.1] },
        position: cell(i, 10, 0.25),
        linearVelocity,
        ccd,
      });
    }
    return ticks(world, 10);
  };

/** @type {(calm: boolean) => ShapeDesc} */
const zone = (calm) => ({ cylinder: calm ? [0.5, 0.5] : [10, 10] });

/** @type {(calm: boolean) => ShapeDesc} */
const plate = (calm) => ({ box: calm ? [0.5, 0.5, 0.5] : [10, 0.5, 10] });

/** @type {Record<string, Cliff>} */
const cliffs = {
  "cubes-fly-together": { limit: 2, make: cubesTogether(false) },
  "ccd-cubes-fly-together": { limit: 3, make: cubesTogether(true) },
  "fast-ship-of-many-parts": { limit: 2, make: ship([0, 0, 0]) },
  "flock-at-walking-pace": { limit: 2, make: cubesTogether(false, 3) },
  "flock-passes-a-level": {
    limit: 2,
    make(world, calm) {
      for (let i = 0; i < 2500; i++) {
        const [x, , z] = cell(i, 50, 0.5);
        world.addStaticBox([0.25, 0.25, 0.25], [x, -3, z]);
      }
      return cubesTogether(false, 60, 0)(world, calm);
    },
  },
  "spinning-ship": { limit: 2, make: ship([0, 6, 0]) },
  "thin-rails-topple-on-a-mesh": {
    limit: 20,
    make(world, calm) {
      if (calm) world.addStaticBox([30, 0.5, 30], [0, -0.5, 0]);
      else world.addBody(bumps);
      const compound = Array.from({ length: 20 }, (_, i) => ({
        cylinder: /** @type {[number, number]} */ ([1, 0.03]),
        position: vector([0, 0.4 * i, 0]),
        rotation: aboutY((i * Math.PI) / 2),
      }));
      for (let k = 0; k < 4; k++) {
        world.addBody({
          shape: { compound },
          position: [5 * k, 1.5, 0],
          rotation: [0.1, 0, 0.1, 0.99],
          angularVelocity: [1, 0, 0],
        });
      }
      return ticks(world, 45);
    },
  },
  "bullets-skim-a-mesh": {
    limit: 20,
    make(world, calm) {
      world.addBody(bumps);
      const speed = calm ? 15 : 300;
      const start = (/** @type {number} */ i) => vector([-25 + 0.1 * i, 0.5, -15 - 0.1 * i]);
      const ids = Array.from({ length: 100 }, () =>
        world.addBody({ shape: { sphere: 0.02 }, gravityScale: 0 }),
      );
      return repeated(20, () => {
        ids.forEach((id, i) => {
          world.setPosition(id, start(i));
          world.setLinearVelocity(id, [speed, 0, speed]);
        });
        world.step();
      });
    },
  },
  "wide-sensor-over-a-mesh": {
    limit: 5,
    make(world, calm) {
      world.addBody(bumps);
      world.addBody({
        type: "kinematic",
        sensor: true,
        shape: zone(calm),
        linearVelocity: [1, 0, 0],
      });
      return ticks(world, 100);
    },
  },
  "wide-sensor-above-a-slope": {
    limit: 5,
    make(world, calm) {
      /** @type {Quaternion} */
      const rotation = [0.26, 0, 0, 0.966];
      world.addBody(land((_, z) => -0.58 * z));
      world.addBody({
        type: "kinematic",
        sensor: true,
        shape: plate(calm),
        position: [0, 0.9, 0],
        rotation,
        linearVelocity: [1, 0, 0],
      });
      return ticks(world, 100);
    },
  },
  "wide-overlap-of-a-mesh": {
    limit: 5,
    make(world, calm) {
      world.addBody(bumps);
      return repeated(200, (i) => world.overlap(zone(calm), [0.01 * i, 0, 0]));
    },
  },
  "wide-cast-onto-a-mesh": {
    limit: 5,
    make(world, calm) {
      world.addBody(bumps);
      return repeated(50, (i) => world.shapeCast(plate(calm), [0.01 * i, 3, 0], [0, -1, 0], 5));
    },
  },
  // The rest are ten times their twins' size.
  "ignore-many-pairs": {
    limit: 15,
    make(world, calm) {
      const ids = Array.from({ length: calm ? 2000 : 20_000 }, (_, i) =>
        world.addBody({ shape: { sphere: 0.4 }, position: cell(i, 100, 2) }),
      );
      return () => {
        for (let i = ids.length - 1; i > 0; i--) world.setPairIgnored(ids[i - 1], ids[i], true);
        for (const id of ids) world.removeBody(id);
      };
    },
  },
  "ignore-pairs-of-one-body": {
    limit: 15,
    make(world, calm) {
      const [hub, ...ids] = Array.from({ length: calm ? 400 : 4000 }, (_, i) =>
        world.addBody({ shape: { sphere: 0.4 }, position: cell(i, 100, 2) }),
      );
      return repeated(ids.length, (i) => world.setPairIgnored(hub, ids[i], true));
    },
  },
  "remove-from-a-crowd": {
    limit: 15,
    make(world, calm) {
      const ids = Array.from({ length: calm ? 1000 : 10_000 }, () =>
        world.addBody({ shape: { sphere: 0.4 } }),
      );
      return repeated(ids.length, (i) => world.removeBody(ids[i]));
    },
  },
  "add-then-place": {
    limit: 15,
    make(world, calm) {
      const ids = Array.from({ length: calm ? 1000 : 10_000 }, () =>
        world.addBody({ shape: { sphere: 0.4 } }),
      );
      return repeated(ids.length, (i) => world.setPosition(ids[i], cell(i, 100, 2)));
    },
  },
};

/**
 * The least CPU time of several runs, in ms.
 * @type {(cliff: Cliff, calm: boolean, runs: number) => number}
 */
function cost({ make }, calm, runs) {
  const times = Array.from({ length: runs }, () => {
    const world = createPhysics();
    const work = make(world, calm);
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    world.destroy();
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

const [pattern = "."] = process.argv.slice(2);
const chosen = Object.entries(cliffs).filter(([name]) => new RegExp(pattern).test(name));
if (chosen.length === 0) {
  console.error(`No cliff matches "${pattern}". They are: ${Object.keys(cliffs).join(", ")}.`);
  process.exit(2);
}
await initSim();
for (const [name, cliff] of chosen) {
  const calm = cost(cliff, true, 4);
  const hard = cost(cliff, false, 3);
  const holds = hard <= cliff.limit * calm;
  const ratio = `${(hard / calm).toFixed(1)}× its twin, limit ${cliff.limit}`;
  console.log(`${name}: ${hard.toFixed(1)} ms, ${ratio}${holds ? "" : ": OVER"}`);
  if (!holds) process.exitCode = 1;
}
