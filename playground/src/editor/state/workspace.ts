import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Vector3 } from "three";
import { scriptsOf } from "../../scene/data.ts";
import type { SceneEntity, SceneFile } from "../../scene/types.ts";
import {
  add,
  type Direction,
  duplicate,
  type Edit,
  move,
  remove,
  stepTarget,
} from "../model/edits.ts";
import { tripleOf } from "../model/pose.ts";
import { makePrefab, partnersLeftOut, prefabAsScene, prefabNames } from "../model/prefabs.ts";
import type { EditOptions, Project, State } from "../model/project.ts";
import { restingPlace } from "../model/resting.ts";
import { identityOf, type Path, walk, withEntity } from "../model/tree.ts";
import { Draft } from "./drafts.ts";
import { attempt, tell } from "./notices.ts";
import { type Message, Play } from "./play.ts";

export type Tool = "translate" | "rotate" | "scale";
/** On a narrow screen, the one panel that is shown. */
export type Pane = "Hierarchy" | "Inspector" | "Console";

export interface OpenScript {
  /** The identity of its entity. */
  owner: number;
  index: number;
  line?: number;
}

/** What the viewport does for the panels. */
export interface Camera {
  frameSelection(): void;
  focus(): void;
  /** The surface under a point of the screen, or else in the middle of the view. */
  spotAt(pointer?: { clientX: number; clientY: number }): Vector3;
}

const REFUSED = "Not changed. ";

/** One open project, with the state of the interface around it and the commands that panels share. */
export class Workspace {
  readonly project: Project;
  readonly play: Play;
  readonly draft: Draft;
  readonly tool = signal<Tool>("translate");
  readonly isLocal = signal(false);
  readonly snaps = signal(false);
  readonly overlay = signal(false);
  readonly pane = signal<Pane>("Hierarchy");
  readonly dialog = signal<"settings" | "export" | "keys" | undefined>();
  readonly script = signal<OpenScript | undefined>();
  readonly isPlaying = computed(() => this.play.game.value !== undefined);
  camera: Camera | undefined;
  /** What had the focus before the game, and gets it back. */
  workedIn: HTMLElement | undefined;

  constructor(project: Project, replacedDraft?: string) {
    this.project = project;
    this.play = new Play(project);
    this.draft = new Draft(project, replacedDraft);
  }

  /** Resolves to whether the edit was made. If not, the user is told why. */
  edit(label: string, change: (view: SceneFile) => Edit | Promise<Edit>, options?: EditOptions) {
    return this.#whileStopped(() => this.project.edit(label, change, options));
  }

  editFile(label: string, change: (state: State) => Partial<State>) {
    return this.#whileStopped(() => this.project.editFile(label, change));
  }

  editSelected(label: string, change: (entity: SceneEntity) => SceneEntity, options?: EditOptions) {
    return this.editAtSelection(
      label,
      (view, path) => ({ scene: withEntity(view, path, change) }),
      options,
    );
  }

  editAtSelection(
    label: string,
    change: (view: SceneFile, path: Path) => Edit,
    options?: EditOptions,
  ) {
    const path = this.project.selection.peek();
    return this.edit(label, (scene) => (path ? change(scene, path) : { scene }), options);
  }

  undo = () => this.#whileStopped(() => this.project.undo());
  redo = () => this.#whileStopped(() => this.project.redo());
  duplicate = () => this.editAtSelection("Duplicate", duplicate);
  remove = () => this.editAtSelection("Delete", remove);

  moveOneStep(direction: Direction) {
    return this.editAtSelection("Move in the hierarchy", (scene, path) => {
      const target = stepTarget(scene, path, direction);
      return target ? move(scene, path, target) : { scene };
    });
  }

  /** In the middle of the view, on top of whatever is there. */
  async addOnTop(entity: SceneEntity) {
    const spot = this.camera?.spotAt() ?? new Vector3();
    if (this.project.prefab.peek() !== null) return this.add(entity, spot);
    return this.edit("Add", async (view) =>
      add(view, [], entity, tripleOf(await restingPlace(view, entity, spot))),
    );
  }

  /** On a spot in the scene, or below the top of the open prefab. */
  add(entity: SceneEntity, spot = this.camera?.spotAt() ?? new Vector3()) {
    if (this.project.prefab.peek() !== null)
      return this.edit("Add", (view) => add(view, [0], entity));
    const position = tripleOf(new Vector3().fromArray(entity.position ?? [0, 0, 0]).add(spot));
    return this.edit("Add", (view) => add(view, [], entity, position));
  }

  async makePrefab() {
    const made = await this.editFile("Make a prefab", ({ scene, selection }) => ({
      scene: selection ? makePrefab(scene, selection) : scene,
    }));
    const path = this.project.selection.peek();
    if (!made || !path) return;
    const outside = partnersLeftOut(this.project.scene.peek(), path).map((name) => `"${name}"`);
    const warning = ` It is not joined to ${outside.join(", ")}: a prefab keeps only the joints and ignored pairs between its own bodies.`;
    tell(
      `It is now under Prefabs, and scripts can spawn it by its name.${outside.length > 0 ? warning : ""}`,
    );
  }

  openScript(index: number, line?: number) {
    const entity = this.project.selected.peek();
    if (!entity) return;
    this.script.value = { owner: identityOf(entity), index, line };
    this.pane.value = "Console";
  }

  /** Stops the game, so that the fault can be mended. */
  showFault({ owner, script, line }: Message) {
    if (!owner) return;
    this.play.stop();
    const scene = this.project.scene.peek();
    for (const prefab of [null, ...prefabNames(scene)]) {
      const { entities } = prefab === null ? scene : prefabAsScene(scene, prefab);
      const found = [...walk(entities)].find(([one]) => identityOf(one) === identityOf(owner));
      if (!found) continue;
      this.project.select(found[1], prefab);
      if (script === undefined) return;
      const moved = scriptsOf(found[0]).indexOf(scriptsOf(owner)[script]);
      return this.openScript(moved < 0 ? script : moved, line);
    }
    tell("That entity has been deleted.");
  }

  /** The keys then go to the game, and no longer to the button that started it. */
  start = () => {
    const { workedIn } = this;
    this.camera?.focus();
    this.workedIn = workedIn;
    return attempt(() => this.play.play());
  };

  #whileStopped(work: () => Promise<void>): Promise<boolean> {
    return attempt(() => {
      if (this.isPlaying.peek()) throw new Error("Stop the game to edit the scene.");
      return work();
    }, REFUSED);
  }
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("A panel was rendered outside the editor.");
  return workspace;
}
