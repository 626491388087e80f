import { type Camera, MathUtils, type Object3D, Vector3 } from "three";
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

/** Moves, turns and scales the selection. A whole drag is one edit, and in Play none at all. */
export class Gizmo {
  readonly controls: TransformControls;
  readonly #workspace: Workspace;
  readonly #edited: EditedScene;
  readonly #scaleAtStart = new Vector3();

  constructor(workspace: Workspace, edited: EditedScene, camera: Camera, canvas: HTMLElement) {
    this.#workspace = workspace;
    this.#edited = edited;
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
    controls.setTranslationSnap(snaps.value ? 0.25 : null);
    controls.setRotationSnap(snaps.value ? MathUtils.degToRad(15) : null);
    controls.setScaleSnap(snaps.value ? 0.25 : null);
  }

  #follow(object: Object3D) {
    const { project, play } = this.#workspace;
    const entity = project.selected.peek();
    if (entity && this.controls.mode === "scale")
      keepRound(entity, this.#scaleAtStart, object.scale);
    play.game.peek()?.moved(object);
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
