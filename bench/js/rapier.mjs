import { readFile } from "node:fs/promises";
import RAPIER from "@dimforge/rapier3d-deterministic-compat";
import {
  density,
  friction,
  gravity,
  partsOf,
  poseStride,
  quaternion,
  tickRate,
  vector,
} from "./driver.mjs";
import { RapierCrowd } from "./rapier_crowd.mjs";

/** @import { Body, Simple, Workload } from "../workloads.mjs" */
/** @import { Driver, Engine, Ray } from "./driver.mjs" */

/** @param {number[]} numbers */
const xyz = ([x, y, z]) => ({ x, y, z });

/** @param {number[]} [numbers] */
function xyzw(numbers) {
  const [x, y, z, w] = quaternion(numbers);
  return { x, y, z, w };
}

const kindOf = /** @type {const} */ ({
  static: "fixed",
  dynamic: "dynamic",
  kinematic: "kinematicVelocityBased",
});

/** @param {Simple} shape */
function describe(shape) {
  const { ColliderDesc } = RAPIER;
  if ("box" in shape) return ColliderDesc.cuboid(...vector(shape.box));
  if ("sphere" in shape) return ColliderDesc.ball(shape.sphere);
  if ("capsule" in shape) return ColliderDesc.capsule(shape.capsule[0], shape.capsule[1]);
  if ("trimesh" in shape) {
    const { vertices, indices } = shape.trimesh;
    return ColliderDesc.trimesh(new Float32Array(vertices), new Uint32Array(indices));
  }
  const hull = ColliderDesc.convexHull(new Float32Array(shape.convexHull));
  if (!hull) throw new Error("Rapier refuses a hull");
  return hull;
}

/** @type {(world: RAPIER.World, body: Body, sleep: boolean) => RAPIER.RigidBody} */
function addBody(
  world,
  { type, shape, position, rotation, linearVelocity, angularVelocity },
  sleep,
) {
  const body = world.createRigidBody(
    RAPIER.RigidBodyDesc[kindOf[type]]()
      .setTranslation(...vector(position))
      .setRotation(xyzw(rotation))
      .setLinvel(...vector(linearVelocity))
      .setAngvel(xyz(vector(angularVelocity)))
      .setCanSleep(sleep),
  );
  for (const part of partsOf(shape)) {
    const desc = describe(part).setDensity(density).setFriction(friction);
    desc.setTranslation(...vector(part.position)).setRotation(xyzw(part.rotation));
    world.createCollider(desc, body);
  }
  return body;
}

/** @implements {Driver} */
class RapierDriver {
  #world = new RAPIER.World({ x: 0, y: gravity, z: 0 });
  /** Handles, because a restore replaces the world and every object in it. */
  #handles;
  /** @type {Uint8Array[]} */
  #snapshots = [];
  // Reused, so that a read allocates nothing.
  #position = { x: 0, y: 0, z: 0 };
  #rotation = { x: 0, y: 0, z: 0, w: 1 };
  #ray = new RAPIER.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0 });

  /** @param {Workload} workload */
  constructor({ bodies, sleep, joints = [], characters = [] }) {
    const world = this.#world;
    world.timestep = 1 / tickRate;
    const made = bodies.map((body) => addBody(world, body, sleep));
    for (const { a, b, anchorA, anchorB } of joints) {
      const ball = RAPIER.JointData.spherical(xyz(anchorA), xyz(anchorB));
      world.createImpulseJoint(ball, made[a], made[b], true).setContactsEnabled(false);
    }
    this.crowd = new RapierCrowd(world, characters);
    this.#handles = [...made.map(({ handle }) => handle), ...this.crowd.handles];
    this.#handles.forEach((handle, index) => {
      world.getRigidBody(handle).userData = index;
    });
  }

  step() {
    this.crowd.update();
    this.#world.step();
  }

  /** @type {Driver["setVelocity"]} */
  setVelocity(body, velocity) {
    this.#world.getRigidBody(this.#handles[body]).setLinvel(xyz(velocity), true);
  }

  /** @param {number} index */
  pose(index) {
    const body = this.#world.getRigidBody(this.#handles[index]);
    const p = body.translation(this.#position);
    const q = body.rotation(this.#rotation);
    return { position: [p.x, p.y, p.z], rotation: [q.x, q.y, q.z, q.w] };
  }

  /**
   * Only before the first restore, which loses `userData`.
   * @param {Float32Array} out
   */
  readMoved(out) {
    let count = 0;
    this.#world.forEachActiveRigidBody((body) => {
      const p = body.translation(this.#position);
      const q = body.rotation(this.#rotation);
      const at = /** @type {number} */ (body.userData) * poseStride;
      out[at] = p.x;
      out[at + 1] = p.y;
      out[at + 2] = p.z;
      out[at + 3] = q.x;
      out[at + 4] = q.y;
      out[at + 5] = q.z;
      out[at + 6] = q.w;
      count++;
    });
    return count;
  }

  /** @param {Ray} ray */
  cast({ origin, direction, maxDistance }) {
    this.#ray.origin = xyz(origin);
    this.#ray.dir = xyz(direction);
    return this.#world.castRay(this.#ray, maxDistance, true)?.timeOfImpact;
  }

  rollback = {
    save: (slot = 0) => {
      this.#snapshots[slot] = this.#world.takeSnapshot();
      this.crowd.save(slot);
    },
    restore: (slot = 0) => {
      this.#world.free();
      this.#world = RAPIER.World.restoreSnapshot(this.#snapshots[slot]);
      this.crowd.restore(this.#world, slot);
    },
    snapshotBytes: () => this.#snapshots[0].length,
  };

  free() {
    this.#world.free();
  }
}

export const init = () => RAPIER.init();

export const wasm = () =>
  readFile(
    new URL(
      "rapier_wasm3d_bg.wasm",
      import.meta.resolve("@dimforge/rapier3d-deterministic-compat"),
    ),
  );

/** @type {Engine["build"]} */
export const build = (workload) => new RapierDriver(workload);
