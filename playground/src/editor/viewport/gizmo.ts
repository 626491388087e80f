import { type Camera, MathUtils, type Object3D, Vector2, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { transform } from "../model/edits.ts";
import { keepRound, settle, transformOf } from "../model/pose.ts";
import { entityAt } from "../model/tree.ts";
import type { Tool, Workspace } from "../state/workspace.ts";
import type { EditedScene } from "./edited-scene.ts";

export const TOOL_NAMES: Record<Tool, string> = {
  translate: "Move",
  rotate: "Turn",
  scale: "Scale",
};

const SNAP = 0.25;
/** A drag of the centre handle this far, right or up, doubles the scale. */
const PIXELS_TO_DOUBLE = 100;
/** A drag through the centre shrinks to this share, and does not mirror. */
const LEAST_FACTOR = 0.01;

/** Moves, turns and scales the selection. A whole drag is one edit, and in Play none at all. */
export class Gizmo {
  readonly controls: TransformControls;
  readonly #workspace: Workspace;
  readonly #edited: EditedScene;
  readonly #scaleAtStart = new Vector3();
  readonly #pointer = new Vector2();
  readonly #pointerAtStart = new Vector2();

  constructor(workspace: Workspace, edited: EditedScene, camera: Camera, canvas: HTMLElement) {
    this.#workspace = workspace;
    this.#edited = edited;
    canvas.addEventListener("pointerdown", ({ x, y }) => this.#pointerAtStart.set(x, y));
    canvas.addEventListener("pointermove", ({ x, y }) => this.#pointer.set(x, y));
    canvas.addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel());
    this.controls = new TransformControls(camera, canvas);
    this.controls.addEventListener("mouseDown", () =>
      this.#scaleAtStart.copy(this.controls.object.scale),
    );
    this.controls.addEventListener("objectChange", () => this.#follow(this.controls.object));
    this.controls.addEventListener("mouseUp", () => this.#finish(this.controls.object));
  }

  /** It reads signals, so call it in an effect. */
  attach(object: Object3D | undefined): void {
    const { controls } = this;
    const { tool, isLocal, snaps, project, play, isPlaying } = this.#workspace;
    const { rigidBody, character, static: isStatic } = project.selected.value ?? {};
    const isSimulated =
      character ?? (rigidBody && !isStatic && (rigidBody.type ?? "dynamic") === "dynamic");
    const isRunning = isPlaying.value && !play.isPaused.value;
    if (object && !(isRunning && isSimulated)) controls.attach(object);
    else controls.detach();

    const isFlat = project.view.value.settings?.["2d"] === true;
    controls.mode = tool.value;
    controls.space = isLocal.value ? "local" : "world";
    controls.showX = controls.showY = !isFlat || tool.value !== "rotate";
    controls.showZ = !isFlat || tool.value === "rotate";
    controls.setTranslationSnap(snaps.value ? SNAP : null);
    controls.setRotationSnap(snaps.value ? MathUtils.degToRad(15) : null);
    controls.setScaleSnap(snaps.value ? SNAP : null);
  }

  #follow(object: Object3D) {
    const { mode, axis } = this.controls;
    if (mode === "scale" && axis) this.#mendScale(object.scale);
    this.#workspace.play.game.peek()?.moved(object);
  }

  /** three.js divides by how far from the centre the drag began, which may be next to nothing. */
  #mendScale(scale: Vector3) {
    const { project, snaps } = this.#workspace;
    const [start, entity] = [this.#scaleAtStart, project.selected.peek()];
    if (this.controls.axis === "XYZ") {
      const { x, y } = this.#pointer.clone().sub(this.#pointerAtStart);
      const factor = 2 ** ((x - y) / PIXELS_TO_DOUBLE);
      const snapped = Math.max(SNAP, Math.round(factor / SNAP) * SNAP);
      scale.copy(start).multiplyScalar(snaps.peek() ? snapped : factor);
    }
    scale.divide(start).clampScalar(LEAST_FACTOR, Infinity).multiply(start);
    if (entity) keepRound(entity, start, scale);
  }

  /** With no axis, the end of the drag is not reported. */
  #cancel() {
    const { controls } = this;
    if (!controls.dragging) return;
    controls.axis = null;
    controls.reset();
    controls.pointerUp(null);
    this.#workspace.play.read();
  }

  async #finish(object: Object3D) {
    const workspace = this.#workspace;
    if (workspace.isPlaying.peek()) return workspace.play.read();
    const { mode } = this.controls;
    await workspace.editAtSelection(TOOL_NAMES[mode], (scene, path) => {
      const next = transformOf(entityAt(scene, path));
      // A pointer is not so exact, and the file reads better without the rest of the digits.
      if (mode === "rotate") next.quaternion.copy(object.quaternion);
      else if (mode === "scale") next.scale = settle(object.scale, next.scale, 5);
      else next.position = settle(object.position, next.position, 3);
      return transform(scene, path, next);
    });
    this.#edited.putBack(object);
    this.controls.dispatchEvent({ type: "change" });
  }
}
