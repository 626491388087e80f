// A body as it is drawn: between its last two ticks, and eased over what a rollback changed.

import type { BodyId, PhysicsWorld } from "plumb-physics";
import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Team } from "../game/pitch.ts";
import { ballRadius, crateHalf } from "../game/rules.ts";
import { ballTexture, crateTexture, night, teamColors } from "./paint.ts";

/** A correction fades to a third in this time, unless it is so large that it is better cut. */
const easeSeconds = 0.08;
const longestEase = 3;

const newPose = () => ({ position: new THREE.Vector3(), rotation: new THREE.Quaternion() });
const shift = new THREE.Vector3();

export class Actor {
  readonly object: THREE.Object3D;
  #body: BodyId = 0;
  #before = newPose();
  #after = newPose();
  /** From where the simulation has it to where it is drawn. */
  #error = new THREE.Vector3();

  constructor(object: THREE.Object3D) {
    this.object = object;
    object.visible = false;
    object.traverse((part) => {
      part.castShadow = true;
    });
  }

  /** Call it after each `advance`, with a body of 0 for none. */
  track(world: PhysicsWorld, body: BodyId, hasStepped: boolean, hasRolledBack: boolean): void {
    const isNew = body !== this.#body;
    this.#body = body;
    this.object.visible = body !== 0;
    if (!body) return;

    const [before, after] = [this.#after, this.#before];
    [this.#before, this.#after] = [before, after];
    after.position.fromArray(world.position(body));
    if (world.isCharacter(body)) {
      const { facingX, facingZ } = world.characterState(body);
      after.rotation.setFromAxisAngle(THREE.Object3D.DEFAULT_UP, Math.atan2(-facingX, -facingZ));
      if (!isNew) after.rotation.slerp(before.rotation, 0.7); // The motor turns at once.
    } else {
      after.rotation.fromArray(world.rotation(body));
    }
    if (hasRolledBack) {
      // The move that its velocity does not explain is the correction.
      shift.fromArray(world.velocity(body)).multiplyScalar(hasStepped ? -world.dt : 0);
      shift.add(after.position).sub(before.position);
      before.position.add(shift);
      this.#error.sub(shift);
    }
    if (
      isNew ||
      Math.max(this.#error.length(), before.position.distanceTo(after.position)) > longestEase
    ) {
      before.position.copy(after.position);
      before.rotation.copy(after.rotation);
      this.#error.set(0, 0, 0);
    }
  }

  draw(alpha: number, seconds: number): void {
    const { position, quaternion } = this.object;
    this.#error.multiplyScalar(Math.exp(-seconds / easeSeconds));
    position.lerpVectors(this.#before.position, this.#after.position, alpha).add(this.#error);
    quaternion.slerpQuaternions(this.#before.rotation, this.#after.rotation, alpha);
  }
}

const glossy = (parameters: THREE.MeshPhongMaterialParameters) =>
  new THREE.MeshPhongMaterial({ shininess: 60, ...parameters });

export const makeBall = () =>
  new THREE.Mesh(new THREE.SphereGeometry(ballRadius, 24, 16), glossy({ map: ballTexture() }));

export function makeCrate(): THREE.Object3D {
  const side = 2 * crateHalf;
  const wood = new THREE.MeshLambertMaterial({ map: crateTexture() });
  return new THREE.Mesh(new RoundedBoxGeometry(side, side, side, 1, 0.06), wood);
}

/** It faces −z. */
export function makeAthlete(team: Team): THREE.Object3D {
  const ball = (radius: number, color: string, x: number, y: number, z: number) =>
    new THREE.Mesh(new THREE.SphereGeometry(radius, 10, 8).translate(x, y, z), glossy({ color }));
  const kit = glossy({
    color: teamColors[team],
    emissive: teamColors[team],
    emissiveIntensity: 0.2,
  });
  const band = new THREE.CylinderGeometry(0.455, 0.465, 0.12, 16).translate(0, 0.02, 0);
  return new THREE.Group().add(
    new THREE.Mesh(new THREE.CapsuleGeometry(0.45, 1, 6, 16), kit),
    new THREE.Mesh(band, glossy({ color: "#fff" })),
    ...[-1, 1].flatMap((side) => [
      ball(0.15, "#fff", 0.17 * side, 0.52, -0.34),
      ball(0.075, night, 0.18 * side, 0.54, -0.45),
      ball(0.15, "#fff", 0.56 * side, -0.15, -0.12),
    ]),
  );
}
