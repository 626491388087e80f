// A workload's characters as kinematic bodies that Rapier's character controller moves.
import RAPIER from "@dimforge/rapier3d-deterministic-compat";
import { character, gravity, tickRate, vector } from "./driver.mjs";

/** @import { Crowd } from "./driver.mjs" */
/** @typedef {{x: number, y: number, z: number, grounded: boolean}} Motion A velocity, and footing. */

const dt = 1 / tickRate;
const radiansPerDegree = Math.PI / 180;

/** @param {RAPIER.World} world */
function makeController(world) {
  const controller = world.createCharacterController(character.offset);
  controller.setMaxSlopeClimbAngle(character.maxSlopeClimb * radiansPerDegree);
  controller.setMinSlopeSlideAngle(character.minSlopeSlide * radiansPerDegree);
  controller.enableAutostep(character.stepHeight, character.stepWidth, false);
  controller.enableSnapToGround(character.snapToGround);
  controller.setApplyImpulsesToDynamicBodies(true);
  controller.setCharacterMass(character.mass);
  return controller;
}

/**
 * What Plumb's motor makes of the stick. Rapier leaves that to the game.
 * @param {Motion} motion
 * @param {number[]} stick
 */
function accelerate(motion, stick) {
  const dx = stick[0] * character.maxSpeed - motion.x;
  const dz = stick[1] * character.maxSpeed - motion.z;
  const most = (motion.grounded ? character.groundAccel : character.airAccel) * dt;
  const share = most / Math.max(Math.sqrt(dx * dx + dz * dz), most);
  motion.x += dx * share;
  motion.z += dz * share;
  motion.y = (motion.grounded ? 0 : motion.y) + gravity * dt;
}

/** @implements {Crowd} */
export class RapierCrowd {
  #world;
  #controller;
  #sticks;
  /** @type {Motion[]} */
  #motions;
  /** @type {Motion[][]} */
  #saved = [];

  /**
   * @param {RAPIER.World} world
   * @param {{position: number[]}[]} characters
   */
  constructor(world, characters) {
    this.#world = world;
    this.#controller = makeController(world);
    this.#sticks = characters.map(() => [0, 0]);
    this.#motions = characters.map(() => ({ x: 0, y: 0, z: 0, grounded: false }));
    this.handles = characters.map(({ position }) => {
      const desc = RAPIER.RigidBodyDesc.kinematicPositionBased();
      const body = world.createRigidBody(desc.setTranslation(...vector(position)));
      world.createCollider(
        RAPIER.ColliderDesc.capsule(character.halfHeight, character.radius),
        body,
      );
      return body.handle;
    });
  }

  /** @type {Crowd["steer"]} */
  steer(index, moveX, moveZ) {
    this.#sticks[index] = [moveX, moveZ];
  }

  /** @param {number} index */
  status(index) {
    const { x, y, z } = this.#world.getRigidBody(this.handles[index]).translation();
    return { centre: [x, y, z], grounded: this.#motions[index].grounded };
  }

  /** Gives each body the position that the next step takes it to. */
  update() {
    const move = { x: 0, y: 0, z: 0 };
    const position = { x: 0, y: 0, z: 0 };
    this.#motions.forEach((motion, index) => {
      const body = this.#world.getRigidBody(this.handles[index]);
      accelerate(motion, this.#sticks[index]);
      move.x = motion.x * dt;
      move.y = motion.y * dt;
      move.z = motion.z * dt;
      this.#controller.computeColliderMovement(body.collider(0), move);
      this.#controller.computedMovement(move);
      motion.grounded = this.#controller.computedGrounded();
      body.translation(position);
      position.x += move.x;
      position.y += move.y;
      position.z += move.z;
      body.setNextKinematicTranslation(position);
    });
  }

  /** @param {number} slot */
  save(slot) {
    this.#saved[slot] = this.#motions.map((motion) => ({ ...motion }));
  }

  /**
   * @param {RAPIER.World} world The one that a snapshot gave. Controllers are not part of it.
   * @param {number} slot
   */
  restore(world, slot) {
    this.#world = world;
    this.#controller = makeController(world);
    this.#motions = this.#saved[slot].map((motion) => ({ ...motion }));
  }
}
