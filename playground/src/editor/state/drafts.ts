// Open work is kept in IndexedDB. Each opening writes under a key of its own, so neither another
// scene nor another tab can replace it, and what was never saved waits on the welcome page.

import { effect, signal } from "@preact/signals";
import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import { Project } from "../model/project.ts";

export interface DraftInfo {
  id: string;
  name: string;
  time: number;
  isUnsaved: boolean;
}

const THIS_TAB = "plumb-playground-draft";
const DAY = 24 * 60 * 60 * 1000;
const store = createStore("plumb-playground", "drafts");
const textKey = (id: string) => `${id}:text`;

export const discardDraft = (id: string) => delMany([id, textKey(id)], store);

/** Newest first. It also clears away the saved work of tabs that are long closed. */
export async function unsavedDrafts(): Promise<DraftInfo[]> {
  const ids = (await keys<string>(store)).filter((key) => !key.includes(":"));
  const drafts = (await getMany<DraftInfo | undefined>(ids, store)).filter((draft) => !!draft);
  const stale = drafts.filter(({ isUnsaved, time }) => !isUnsaved && time < Date.now() - 7 * DAY);
  await Promise.all(stale.map(({ id }) => discardDraft(id)));
  return drafts.filter(({ isUnsaved }) => isUnsaved).sort((a, b) => b.time - a.time);
}

export async function readDraft(id: string): Promise<Project | undefined> {
  const info = await get<DraftInfo>(id, store);
  const text = await get<string>(textKey(id), store);
  return info && text ? Project.open(text, info.name, !info.isUnsaved) : undefined;
}

/** The draft that this tab had open before it was reloaded. */
export function draftOfThisTab(): string | null {
  try {
    return sessionStorage.getItem(THIS_TAB);
  } catch {
    return null; // The browser allows no storage, which `Draft.status` will say.
  }
}

/** Keeps one project's draft up to date. */
export class Draft {
  readonly status = signal<"writing" | "kept" | "failed">("writing");
  readonly #id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  readonly #project: Project;
  readonly #stopWatching: () => void;
  #replaced: string | undefined;
  #isBehind = false;
  #writing: Promise<void> | undefined;

  /** The draft `replaced` is discarded once this one is written. */
  constructor(project: Project, replaced?: string) {
    this.#project = project;
    this.#replaced = replaced;
    this.#stopWatching = effect(() => {
      void [project.scene.value, project.name.value, project.isUnsaved.value];
      this.#isBehind = true;
      this.status.value = "writing";
      this.#writing ??= this.#catchUp();
    });
  }

  /** Whether leaving now would lose something. */
  get isAtRisk(): boolean {
    return this.#project.isUnsaved.peek() && this.status.peek() !== "kept";
  }

  async settled(): Promise<void> {
    await this.#writing;
  }

  async close(): Promise<void> {
    this.#stopWatching();
    await this.#writing;
    if (draftOfThisTab() === this.#id) sessionStorage.removeItem(THIS_TAB);
    if (!this.#project.isUnsaved.peek()) await discardDraft(this.#id).catch(() => {});
  }

  async #catchUp(): Promise<void> {
    const [id, project] = [this.#id, this.#project];
    await project.settled();
    try {
      while (this.#isBehind) {
        this.#isBehind = false;
        const [name, isUnsaved] = [project.name.peek(), project.isUnsaved.peek()];
        const info: DraftInfo = { id, name, time: Date.now(), isUnsaved };
        await setMany(
          [
            [id, info],
            [textKey(id), project.text()],
          ],
          store,
        );
        sessionStorage.setItem(THIS_TAB, id);
        if (this.#replaced) await discardDraft(this.#replaced);
        this.#replaced = undefined;
      }
      this.status.value = "kept";
    } catch {
      this.status.value = "failed";
    }
    this.#writing = undefined;
  }
}
