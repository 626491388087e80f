// Bursts of paper. They are no part of the simulation, so they may be as random as they like.

import type { Vec3 } from "plumb-physics";
import * as THREE from "three";

const capacity = 400;
const lifeSeconds = 1.8;

export class Confetti {
  readonly mesh = new THREE.InstancedMesh(
    new THREE.PlaneGeometry(0.3, 0.18),
    new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }),
    capacity,
  );
  #pieces: { object: THREE.Object3D; velocity: THREE.Vector3; color: THREE.Color; life: number }[] =
    [];

  constructor() {
    this.mesh.frustumCulled = false;
    this.mesh.setColorAt(0, new THREE.Color()); // Its shader is compiled once, with colours.
  }

  burst(position: Vec3, color: string, count: number, speed: number): void {
    for (let made = 0; made < count && this.#pieces.length < capacity; ++made) {
      const object = new THREE.Object3D();
      object.position.fromArray(position);
      object.quaternion.random();
      const velocity = new THREE.Vector3().randomDirection().multiplyScalar(speed * Math.random());
      velocity.y = 1.5 * Math.abs(velocity.y) + speed / 4;
      const life = lifeSeconds * Math.min(1, speed / 15) * (0.6 + 0.4 * Math.random());
      this.#pieces.push({
        object,
        velocity,
        life,
        color: new THREE.Color(made % 4 ? color : "#fff"),
      });
    }
  }

  draw(seconds: number): void {
    this.#pieces = this.#pieces.filter(({ life }) => life > seconds);
    for (const [index, piece] of this.#pieces.entries()) {
      const { object, velocity } = piece;
      piece.life -= seconds;
      velocity.multiplyScalar(Math.exp(-2 * seconds)).y -= 7 * seconds;
      object.position.addScaledVector(velocity, seconds);
      object.rotateX(9 * seconds).scale.setScalar(Math.min(1, 3 * piece.life));
      object.updateMatrix();
      this.mesh.setMatrixAt(index, object.matrix);
      this.mesh.setColorAt(index, piece.color);
    }
    this.mesh.count = this.#pieces.length;
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
  }
}
