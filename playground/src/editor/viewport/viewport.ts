import { computed, effect, untracked } from "@preact/signals";
import { Box3, Box3Helper, MOUSE, Plane, Raycaster, Sphere, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { raycasterAt, type ScreenPoint, watchDrags } from "../../game/pointer.ts";
import { cameraOf } from "../../scene/data.ts";
import { Stage } from "../../scene/stage.ts";
import { firstView, type View } from "../../scene/view.ts";
import { tidy } from "../model/pose.ts";
import { walk } from "../model/tree.ts";
import { attempt, tell } from "../state/notices.ts";
import type { Camera, Workspace } from "../state/workspace.ts";
import { watchClicks } from "./clicks.ts";
import { EditedScene } from "./edited-scene.ts";
import { Gizmo } from "./gizmo.ts";
import { makeGrid } from "./grid.ts";
import { JointMarks } from "./joint-marks.ts";
import { Outlines } from "./outlines.ts";

const LONGEST_FRAME = 0.25;
/** The height of a view in which the gizmo has its usual size. */
const GIZMO_PIXELS = 560;
/** Metres each way. */
const ROOM_TO_START_IN = 5;

/** The 3D view, of the scene as it is written or of the running game. It draws only on a change. */
export class Viewport implements Camera {
  readonly #workspace: Workspace;
  readonly #canvas: HTMLCanvasElement;
  readonly #stage: Stage;
  readonly #edited = new EditedScene();
  readonly #outlines = new Outlines();
  readonly #joints = new JointMarks();
  readonly #grid = makeGrid();
  readonly #highlight = new Box3Helper(new Box3(), "#d96c00");
  readonly #gizmo: Gizmo;
  readonly #orbit: OrbitControls;
  readonly #cleanUps: (() => void)[] = [];
  /** Where to look from again, after a game that had its own camera. */
  #editingView: View | undefined;
  #request = 0;
  #lastFrame: number | undefined;

  /** It throws where there is no WebGL. */
  constructor(workspace: Workspace, canvas: HTMLCanvasElement) {
    this.#workspace = workspace;
    this.#canvas = canvas;
    this.#stage = new Stage(canvas);
    const { camera, scene } = this.#stage;
    // Each of these listens for a press in this order, and may keep it from the next.
    this.#gizmo = new Gizmo(workspace, this.#edited, camera, canvas);
    const { controls } = this.#gizmo;
    const holdCamera = (isHeld: boolean) => {
      this.#orbit.enabled = !isHeld;
    };
    const { play } = workspace;
    const game = () => (controls.dragging || play.isPaused.peek() ? undefined : play.game.peek());
    watchDrags({ canvas, camera, game, onHold: holdCamera });
    watchClicks(
      canvas,
      () => controls.dragging,
      (event) => this.#pick(event),
    );
    this.#orbit = new OrbitControls(camera, canvas);

    controls.addEventListener("dragging-changed", () => holdCamera(controls.dragging));
    controls.addEventListener("change", this.#invalidate);
    this.#orbit.addEventListener("change", this.#invalidate);
    this.#edited.looks.onLoad = this.#invalidate;
    this.#edited.looks.onError = (error, { name }) => tell(`"${name}": ${error.message}`);
    canvas.addEventListener("webglcontextrestored", this.#invalidate);
    const resizes = new ResizeObserver(() => {
      // The gizmo's size is a share of the height, and a finger's is not.
      controls.size = Math.min(GIZMO_PIXELS / Math.max(canvas.clientHeight, 1), 2.5);
      this.#invalidate();
    });
    resizes.observe(canvas);
    this.#cleanUps.push(() => resizes.disconnect());

    this.#edited.root.add(this.#grid, this.#outlines.lines, this.#joints.lines);
    scene.add(this.#edited.root, this.#highlight, controls.getHelper());
    play.lendView = () => this.#lendView();
    this.#watch();
  }

  focus(): void {
    this.#canvas.focus();
  }

  frameSelection(): void {
    const { camera } = this.#stage;
    const object = this.#selectedObject() ?? this.#shown().root;
    const { center, radius } = this.#shown().looks.boundsOf(object).getBoundingSphere(new Sphere());
    const target = radius > 0 ? center : object.getWorldPosition(center);
    const toEye = camera.position.clone().sub(this.#orbit.target);
    this.#look({ target, position: toEye.setLength(Math.max(3 * radius, 4)).add(target) });
  }

  spotAt(pointer?: ScreenPoint): Vector3 {
    this.#edited.draw();
    const { x, y, z } = this.#orbit.target;
    const isFlat = this.#workspace.project.view.peek().settings?.["2d"];
    const above = new Vector3(Math.round(x), y + 20, isFlat ? 0 : Math.round(z));
    const raycaster = pointer
      ? raycasterAt(pointer, this.#canvas, this.#stage.camera)
      : new Raycaster(above, new Vector3(0, -1, 0));
    const ground = raycaster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
    const hit = this.#edited.looks.pick(raycaster, { triggers: false });
    const spot = hit?.point ?? ground ?? new Vector3(x, y, z);
    return spot.set(tidy(spot.x, 2), tidy(spot.y, 2), isFlat ? 0 : tidy(spot.z, 2));
  }

  dispose(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
    for (const part of [this.#gizmo.controls, this.#orbit, this.#edited.looks, this.#stage])
      part.dispose();
    this.#stage.renderer.forceContextLoss();
    cancelAnimationFrame(this.#request);
    this.#request = -1; // Nothing may ask for a frame again.
  }

  #watch() {
    const { project, play, overlay } = this.#workspace;
    const watch = (react: () => unknown) => {
      const stop = effect(() => {
        react();
        this.#invalidate();
      });
      this.#cleanUps.push(stop);
    };
    watch(() => {
      this.#edited.show(project.view.value.entities);
    });
    const is2d = computed(() => project.view.value.settings?.["2d"] === true);
    watch(() => {
      const isFlat = is2d.value;
      this.#grid.rotation.x = isFlat ? Math.PI / 2 : 0;
      this.#orbit.mouseButtons.LEFT = isFlat ? MOUSE.PAN : MOUSE.ROTATE;
      this.#orbit.mouseButtons.RIGHT = isFlat ? MOUSE.ROTATE : MOUSE.PAN;
      this.#orbit.touches.ONE = isFlat ? TOUCH.PAN : TOUCH.ROTATE;
    });
    watch(() => {
      void [project.prefab.value, is2d.value];
      this.#edited.show(project.view.peek().entities);
      this.#edited.draw();
      const bounds = this.#edited.looks.boundsOf(this.#edited.root);
      if (bounds.isEmpty()) bounds.expandByPoint(new Vector3()).expandByScalar(ROOM_TO_START_IN);
      this.#look(firstView(project.view.peek(), bounds));
    });
    watch(() => {
      const game = play.game.value;
      this.#edited.root.visible = !game;
      if (game) {
        this.#stage.scene.add(game.root);
        game.controls.listen(this.#canvas);
        return this.#orbit.stopListenToKeyEvents();
      }
      this.#orbit.listenToKeyEvents(this.#canvas);
      if (this.#editingView) this.#look(this.#editingView);
      this.#editingView = undefined;
    });
    watch(() => {
      const game = play.game.value;
      if (game) game.overlay = overlay.value;
      const scene = overlay.value && !game ? project.view.value : undefined;
      untracked(() => this.#outlines.show(scene)).then(this.#invalidate, (error) =>
        tell(String(error)),
      );
    });
    watch(() => this.#joints.show(project.view.value, project.selected.value?.name));
    watch(() => {
      void [project.view.value, project.selection.value, play.reading.value];
      this.#gizmo.attach(this.#selectedObject());
    });
  }

  #shown() {
    return this.#workspace.play.game.peek() ?? this.#edited;
  }

  /** None if a script has removed it. */
  #selectedObject() {
    const path = this.#workspace.project.selection.peek();
    const object = path ? this.#shown().objectAt(path) : undefined;
    let top = object;
    while (top?.parent) top = top.parent;
    return top === this.#stage.scene ? object : undefined;
  }

  #pick(pointer: ScreenPoint) {
    const hit = this.#shown().looks.pick(raycasterAt(pointer, this.#canvas, this.#stage.camera));
    this.#workspace.project.select((hit && this.#shown().pathOf(hit.object)) ?? null);
  }

  #lendView() {
    const [{ camera }, { target }] = [this.#stage, this.#orbit];
    const { entities } = this.#workspace.project.scene.peek();
    if ([...walk(entities)].some(([entity]) => cameraOf(entity))) {
      this.#editingView = { position: camera.position.clone(), target: target.clone() };
    }
    return { camera, target };
  }

  #look({ position, target }: View) {
    this.#stage.camera.position.copy(position);
    this.#orbit.target.copy(target);
    this.#orbit.update();
  }

  readonly #invalidate = () => {
    this.#request ||= requestAnimationFrame(this.#draw);
  };

  readonly #draw = (time: number) => {
    const { play, isPlaying } = this.#workspace;
    const isRunning = isPlaying.peek() && !play.isPaused.peek();
    try {
      if (isRunning) play.frame(Math.min((time - (this.#lastFrame ?? time)) / 1000, LONGEST_FRAME));
      else this.#shown().draw();
    } catch (error) {
      play.stop();
      attempt(() => Promise.reject(error), "The game has stopped. ");
    }
    const selected = this.#selectedObject();
    if (selected)
      this.#highlight.box.copy(this.#shown().looks.boundsOf(selected)).expandByScalar(0.01);
    this.#highlight.visible = selected !== undefined && !this.#highlight.box.isEmpty();
    if (!selected) this.#gizmo.controls.detach();
    this.#stage.camera.lookAt(this.#orbit.target);
    this.#stage.render(this.#orbit.target);
    this.#lastFrame = isRunning ? time : undefined;
    this.#request = isRunning ? requestAnimationFrame(this.#draw) : 0;
  };
}
