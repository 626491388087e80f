// The picture: the stadium, the actors with their names, and a camera that follows the play.

import * as THREE from "three";
import { sideOf } from "../game/pitch.ts";
import { type Game, type GameEvent, props, seatCount, teamOf } from "../game/rules.ts";
import { Actor, makeAthlete, makeBall, makeCrate } from "./actor.ts";
import { Confetti } from "./confetti.ts";
import { element, setText } from "./dom.ts";
import { teamColors } from "./paint.ts";
import type { Peer } from "./peer.ts";
import { makeStadium } from "./stadium.ts";

const up = new THREE.Vector3(0, 1, 0);
const point = new THREE.Vector3();

export class View {
  /** The camera's turn about y, which the controls follow. */
  yaw = 0;
  #renderer = new THREE.WebGLRenderer({ canvas: element("view"), antialias: true });
  #scene = makeStadium();
  #camera = new THREE.PerspectiveCamera(40, 1, 1, 150);
  #focus = new THREE.Vector3();
  #confetti = new Confetti();
  #props = props.map((_, index) => new Actor(index === 0 ? makeBall() : makeCrate()));
  #athletes = Array.from({ length: seatCount }, (_, seat) => new Actor(makeAthlete(teamOf(seat))));
  #labels = this.#athletes.map(() => element("labels").appendChild(document.createElement("div")));

  constructor() {
    const actors = [...this.#props, ...this.#athletes];
    this.#scene.add(this.#confetti.mesh, ...actors.map(({ object }) => object));
    this.#renderer.shadowMap.enabled = true;
    addEventListener("resize", () => this.#resize());
    this.#resize();
  }

  /** Call it after each tick of the page's clock. */
  track({ world, state }: Game, hasStepped: boolean, hasRolledBack: boolean): void {
    for (const [index, { body }] of state.props.entries()) {
      this.#props[index].track(world, body, hasStepped, hasRolledBack);
    }
    for (const [seat, { body }] of state.seats.entries()) {
      this.#athletes[seat].track(world, body, hasStepped, hasRolledBack);
    }
  }

  celebrate(event: GameEvent): void {
    if (event.type === "kick") this.#confetti.burst(event.position, "#fff", 10, 5);
    if (event.type === "goal") {
      this.#confetti.burst(event.position, teamColors[event.team], 70 * event.points, 18);
    }
  }

  draw(peer: Peer | undefined, alpha: number, seconds: number): void {
    for (const actor of [...this.#props, ...this.#athletes]) actor.draw(alpha, seconds);
    this.#confetti.draw(seconds);
    this.#moveCamera(peer?.seat, seconds);
    this.#renderer.render(this.#scene, this.#camera);
    for (let seat = 0; seat < seatCount; ++seat) this.#placeLabel(seat, peer);
  }

  #resize(): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.#camera.aspect = innerWidth / innerHeight;
    this.#camera.fov = this.#camera.aspect < 1 ? 58 : 40;
    this.#camera.updateProjectionMatrix();
  }

  /** A wide screen sees the pitch from the side, and a tall one from behind the player's own goal. */
  #moveCamera(seat: number | undefined, seconds: number): void {
    const isTall = this.#camera.aspect < 1;
    this.yaw = isTall ? (sideOf(teamOf(seat ?? 0)) * Math.PI) / 2 : 0;

    const ball = this.#props[0].object;
    const own = seat === undefined ? undefined : this.#athletes[seat].object;
    point.copy(ball.position).multiplyScalar(ball.visible ? 1 : 0);
    if (own?.visible) point.lerp(own.position, 0.7);
    // The narrower the screen, the more the camera must follow.
    const across = THREE.MathUtils.clamp(1.4 - 0.6 * this.#camera.aspect, 0.3, 1);
    point.set(point.x * (isTall ? 0.6 : across), 0, point.z * (isTall ? 0.7 : 0.25));
    this.#focus.lerp(point, 1 - Math.exp(-4 * seconds));

    point.set(0, isTall ? 24 : 20, isTall ? 19 : 24).applyAxisAngle(up, this.yaw);
    this.#camera.position.copy(this.#focus).add(point);
    this.#camera.lookAt(this.#focus);
  }

  #placeLabel(seat: number, peer: Peer | undefined): void {
    const label = this.#labels[seat];
    const { visible, position } = this.#athletes[seat].object;
    label.hidden = !visible || !peer;
    if (!visible || !peer) return;
    setText(label, peer.game.isBot(seat) ? "Bot" : (peer.info.names[seat] ?? "…"));
    label.className = `team-${teamOf(seat)} ${seat === peer.seat ? "own" : ""}`;
    const { x, y } = point.copy(position).addScaledVector(up, 1.5).project(this.#camera);
    label.style.transform = `translate(${((1 + x) * innerWidth) / 2}px, ${((1 - y) * innerHeight) / 2}px)`;
  }
}
