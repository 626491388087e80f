import { createPhysics, initSim } from "plumb-physics";
import { density, friction, gravity, poseStride, quaternion, tickRate, vector } from "./driver.mjs";

/** @import { BodyId, CharacterInput, Checkpoint, ShapeDesc } from "plumb-physics" */
/** @import { Shape, Workload } from "../workloads.mjs" */
/** @import { Crowd, Driver, DriverOptions, Engine, Ray, Vector } from "./driver.mjs" */

/** Ids count from 1 in the order of creation: the bodies, then the characters. */
const firstId = 1;

/**
 * Rounded to floats, so that it starts where it does on every other engine.
 * @param {number[]} position
 */
const start = (position) => vector(position.map(Math.fround));

/** @implements {Driver} */
class PlumbDriver {
  #world;
  #firstCharacter;
  /** @type {Map<BodyId, CharacterInput>} */
  #inputs = new Map();
  /** @type {Checkpoint[]} */
  #checkpoints = [];

  /**
   * @param {Workload} workload
   * @param {DriverOptions} options
   */
  constructor({ bodies, sleep, joints = [], characters = [] }, options) {
    const world = createPhysics({ tickRate, gravity: [0, gravity, 0], sleep, ...options });
    for (const { type, shape, position, rotation, linearVelocity, angularVelocity } of bodies) {
      world.addBody({
        type,
        shape: /** @type {ShapeDesc} */ (shape),
        position: start(position),
        rotation: quaternion(rotation),
        linearVelocity: vector(linearVelocity),
        angularVelocity: vector(angularVelocity),
        density,
        friction,
      });
    }
    for (const { a, b, anchorA, anchorB } of joints) {
      world.addJoint({
        kind: "ball",
        a: firstId + a,
        b: firstId + b,
        anchorA: vector(anchorA),
        anchorB: vector(anchorB),
        collide: false,
      });
    }
    for (const { position } of characters) world.addCharacter({ position: start(position) });
    this.#world = world;
    this.#firstCharacter = firstId + bodies.length;
  }

  step() {
    this.#world.step(this.#inputs);
  }

  /** @type {Driver["setVelocity"]} */
  setVelocity(body, velocity) {
    this.#world.setLinearVelocity(firstId + body, vector(velocity));
  }

  /** @param {number} body */
  pose(body) {
    const id = firstId + body;
    return { position: this.#world.position(id), rotation: this.#world.rotation(id) };
  }

  /** @param {Float32Array} out */
  readMoved(out) {
    const { count, ids, poses } = this.#world.movedBodies();
    for (let moved = 0; moved < count; moved++) {
      const from = 7 * moved;
      const at = (ids[moved] - firstId) * poseStride;
      out[at] = poses[from];
      out[at + 1] = poses[from + 1];
      out[at + 2] = poses[from + 2];
      out[at + 3] = poses[from + 3];
      out[at + 4] = poses[from + 4];
      out[at + 5] = poses[from + 5];
      out[at + 6] = poses[from + 6];
    }
    return count;
  }

  /** @param {Ray} ray */
  cast({ origin, direction, maxDistance }) {
    const from = /** @type {Vector} */ (origin);
    return this.#world.raycast(from, /** @type {Vector} */ (direction), maxDistance)?.distance;
  }

  hash() {
    return this.#world.stateHash64().toString(16).padStart(16, "0");
  }

  rollback = {
    save: (slot = 0) => {
      this.#checkpoints[slot] = this.#world.save(this.#checkpoints[slot]);
    },
    restore: (slot = 0) => this.#world.restore(this.#checkpoints[slot]),
    snapshotBytes: () => this.#world.snapshot().length,
  };

  /** @type {Crowd} */
  crowd = {
    steer: (index, moveX, moveZ) => {
      this.#inputs.set(this.#firstCharacter + index, { moveX, moveZ });
    },
    status: (index) => {
      const { x, y, z, grounded } = this.#world.characterState(this.#firstCharacter + index);
      return { centre: [x, y, z], grounded };
    },
  };

  free() {
    this.#world.destroy();
  }
}

export const init = () => initSim();

export const wasm = async () => (await import("../../js/dist/plumb.wasm.js")).default();

/** @type {Engine["build"]} */
export const build = (workload, options) => new PlumbDriver(workload, options);
