// What a running game looks like. Poses are blended here, so no blended one reaches the simulation.

import { Quaternion, Vector3 } from "three";
import { cameraOf } from "../scene/data.ts";
import { Looks } from "../scene/looks.ts";
import type { Actor, Cast } from "./cast.ts";
import type { GameOptions } from "./types.ts";

/** Metres in one tick, beyond which a move is a teleport and shows at once. */
const TELEPORT = 3;
/** 1/s: how fast the camera catches up. */
const FOLLOW_RATE = 8;

interface Pose {
  position: Vector3;
  quaternion: Quaternion;
}

const blended: Pose = { position: new Vector3(), quaternion: new Quaternion() };

export class Picture {
  readonly looks = new Looks();
  private readonly cast: Cast;
  private readonly view: GameOptions["view"];
  private drawn: readonly Actor[] = [];
  /** Of each drawn actor, before the latest tick. */
  private readonly before = new Map<Actor, Pose>();
  private followed: Actor | undefined;
  private focus: Vector3 | undefined;

  constructor(cast: Cast, view: GameOptions["view"]) {
    this.cast = cast;
    this.view = view;
  }

  /** The camera's turn about y. */
  get heading(): number {
    if (!this.view) return 0;
    const right = new Vector3(1, 0, 0).applyQuaternion(this.view.camera.quaternion);
    return Math.atan2(-right.z, right.x);
  }

  notePoses(): void {
    for (const [{ object }, pose] of this.before) {
      pose.position.copy(object.position);
      pose.quaternion.copy(object.quaternion);
    }
  }

  /** `alpha` of the way through the latest tick, `dt` seconds after the last drawing. */
  draw(alpha: number, dt: number): void {
    if (this.drawn !== this.cast.present) this.takeCast();
    for (const actor of this.drawn) {
      const { object } = actor;
      const { position, quaternion } = this.poseOf(actor, alpha);
      object.matrixWorld.compose(position, quaternion, object.scale);
      if (object.parent) object.matrixWorld.premultiply(object.parent.matrixWorld);
    }
    this.looks.update();
    this.follow(dt);
  }

  private poseOf(actor: Actor, alpha: number): Pose {
    const [from, to] = [this.before.get(actor), actor.object];
    if (alpha >= 1 || !from || from.position.distanceTo(to.position) > TELEPORT) return to;
    blended.position.lerpVectors(from.position, to.position, alpha);
    blended.quaternion.slerpQuaternions(from.quaternion, to.quaternion, alpha);
    return blended;
  }

  private takeCast(): void {
    this.drawn = this.cast.present;
    const present = new Set(this.drawn);
    for (const actor of this.before.keys()) {
      if (!present.has(actor) && this.before.delete(actor)) this.looks.delete(actor.object);
    }
    for (const actor of present) {
      if (this.before.has(actor)) continue;
      const { position, quaternion } = actor.object;
      this.before.set(actor, { position: position.clone(), quaternion: quaternion.clone() });
      this.looks.set(actor.object, actor.entity);
    }
    this.followed = this.drawn.find(({ entity }) => cameraOf(entity));
  }

  private follow(dt: number): void {
    const { view, followed } = this;
    if (!view || !followed) return;
    const place = new Vector3().setFromMatrixPosition(followed.object.matrixWorld);
    if (!this.focus) {
      this.focus = place.clone();
      view.target.copy(place);
      view.camera.position.fromArray(cameraOf(followed.entity)?.offset ?? []).add(place);
      view.camera.lookAt(place);
    }
    const shift = place.sub(this.focus).multiplyScalar(1 - Math.exp(-FOLLOW_RATE * dt));
    for (const point of [this.focus, view.target, view.camera.position]) point.add(shift);
  }
}
