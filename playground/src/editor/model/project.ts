import { batch, computed, signal } from "@preact/signals";
import { sceneText } from "plumb-physics/scene";
import { checkScene } from "../../scene/check.ts";
import type { SceneFile } from "../../scene/types.ts";
import { checkEdit } from "./check.ts";
import type { Edit } from "./edits.ts";
import { encode, type Mark, markOf } from "./encoding.ts";
import { findPrefab, prefabAsScene, withPrefabFromScene } from "./prefabs.ts";
import { SceneText } from "./text.ts";
import { findEntity, type Path } from "./tree.ts";

const MOST_STEPS = 1000;

/** What one step of undo brings back. */
export interface State {
  scene: SceneFile;
  /** The prefab that is being edited in place of the scene. */
  prefab: string | null;
  selection: Path | null;
}

interface Step {
  label: string;
  before: State;
  after: State;
}

export interface EditOptions {
  /** Edits in a row that have the same key are undone as one, as typing is. */
  merge?: string;
  /** The edit touches only `data`, which the engine has no opinion on. */
  isDataOnly?: boolean;
}

/** A page cannot tell whether a download arrived, so only a file that was opened is known to exist. */
export type Standing = "opened" | "downloaded" | "changed";

export const DATA_ONLY: EditOptions = { isDataOnly: true };

/** An open scene file with its history. Edits take effect in order, each wholly or not at all. */
export class Project {
  readonly name = signal("");
  readonly #state;
  /** The scene as it last came from a file or went to one. */
  readonly #filed;
  readonly #done = signal<readonly Step[]>([]);
  readonly #undone = signal<readonly Step[]>([]);
  readonly #text: SceneText;
  readonly #mark: Mark;
  #merging: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  readonly scene = computed(() => this.#state.value.scene);
  readonly prefab = computed(() => this.#state.value.prefab);
  readonly selection = computed(() => this.#state.value.selection);
  /** The scene, or the open prefab as one. Paths lead into this. */
  readonly view = computed(() => {
    const [scene, prefab] = [this.scene.value, this.prefab.value];
    return prefab === null ? scene : prefabAsScene(scene, prefab);
  });
  readonly selected = computed(() => findEntity(this.view.value, this.selection.value ?? []));
  readonly standing = computed((): Standing => {
    const { scene, standing } = this.#filed.value;
    return scene === this.scene.value ? standing : "changed";
  });
  readonly undoLabel = computed(() => this.#done.value.at(-1)?.label);
  readonly redoLabel = computed(() => this.#undone.value.at(-1)?.label);

  /** Rejects in the words of `plumb run`. */
  static async open(
    source: Uint8Array | string | SceneFile,
    name: string,
    standing: Standing = "opened",
  ) {
    const content = source instanceof Uint8Array ? await sceneText(source, name) : source;
    const scene = await checkScene(source, name);
    if (typeof content !== "string")
      return new Project(name, content, new SceneText(content), standing);
    const mark = source instanceof Uint8Array ? markOf(source) : undefined;
    return new Project(name, scene, new SceneText(scene, content), standing, mark);
  }

  private constructor(
    name: string,
    scene: SceneFile,
    text: SceneText,
    standing: Standing,
    mark?: Mark,
  ) {
    this.#mark = mark;
    this.name.value = name;
    this.#text = text;
    this.#state = signal<State>({ scene, prefab: null, selection: null });
    this.#filed = signal({ scene, standing });
  }

  text(): string {
    return this.#text.write(this.scene.peek());
  }

  /** The file, in the encoding that it came in. */
  bytes(): Uint8Array<ArrayBuffer> {
    return encode(this.text(), this.#mark);
  }

  markDownloaded(): void {
    if (this.standing.peek() !== "changed") return;
    this.#filed.value = { scene: this.scene.peek(), standing: "downloaded" };
  }

  /** Resolves once the edits that were asked for so far are made or refused. */
  async settled(): Promise<void> {
    await this.#queue;
  }

  select(selection: Path | null, prefab = this.prefab.peek()): void {
    const scene = this.scene.peek();
    if (prefab !== null && !findPrefab(scene, prefab)) return;
    this.#merging = undefined;
    this.#state.value = { scene, prefab, selection };
  }

  /** Changes what `view` shows. */
  edit(
    label: string,
    change: (view: SceneFile) => Edit | Promise<Edit>,
    options?: EditOptions,
  ): Promise<void> {
    const changeView = async ({ scene, prefab, selection }: State) => {
      const edit = await change(this.view.peek());
      return {
        scene: prefab === null ? edit.scene : withPrefabFromScene(scene, prefab, edit.scene),
        prefab,
        selection: edit.selection === undefined ? selection : edit.selection,
      };
    };
    return this.editFile(label, changeView, options);
  }

  editFile(
    label: string,
    change: (state: State) => Partial<State> | Promise<State>,
    options: EditOptions = {},
  ) {
    return this.#inTurn(async () => {
      const before = this.#state.peek();
      const after = { ...before, ...(await change(before)) };
      if (after.scene === before.scene) return;
      if (!options.isDataOnly) await checkEdit(after.scene, before.scene);
      const done = this.#done.peek().slice(1 - MOST_STEPS);
      const merges = options.merge !== undefined && options.merge === this.#merging;
      done.push({ label, before: (merges && done.pop()?.before) || before, after });
      this.#merging = options.merge;
      this.#become(after, done, []);
    });
  }

  undo(): Promise<void> {
    return this.#inTurn(() => {
      const [done, undone] = [this.#done.peek(), this.#undone.peek()];
      const step = done.at(-1);
      this.#merging = undefined;
      if (step) this.#become(step.before, done.slice(0, -1), [...undone, step]);
    });
  }

  redo(): Promise<void> {
    return this.#inTurn(() => {
      const [done, undone] = [this.#done.peek(), this.#undone.peek()];
      const step = undone.at(-1);
      if (step) this.#become(step.after, [...done, step], undone.slice(0, -1));
    });
  }

  #become(state: State, done: readonly Step[], undone: readonly Step[]) {
    batch(() => {
      this.#state.value = state;
      this.#done.value = done;
      this.#undone.value = undone;
    });
  }

  #inTurn(work: () => void | Promise<void>): Promise<void> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
}
