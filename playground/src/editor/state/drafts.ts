// Open work is kept in IndexedDB. Each opening writes under a key of its own, so neither another
// scene nor another tab can replace it, and what was never saved waits on the welcome page.
//
// A tab holds a Web Lock on its draft, and no other tab deletes one that is locked. A page from a
// plain http:// host has no locks, so each deletion is also announced, and an owner writes again.

import { effect, signal } from "@preact/signals";
import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import { Project } from "../model/project.ts";

export interface DraftInfo {
  id: string;
  name: string;
  time: number;
  isUnsaved: boolean;
  /** Older drafts have neither of these. */
  isDownloaded?: boolean;
  /** What is in it, in a few words. */
  gist?: string;
}

export interface ListedDraft extends DraftInfo {
  isOpen: boolean;
}

const THIS_TAB = "plumb-playground-draft";
const DAY = 24 * 60 * 60 * 1000;
const NAMES_IN_GIST = 4;
const store = createStore("plumb-playground", "drafts");
const deletions = new BroadcastChannel("plumb-playground-deletions");
const lockName = (id: string) => `plumb-playground-draft ${id}`;
/** It leads to the file's bytes, or in an older draft to its text. */
const fileKey = (id: string) => `${id}:text`;
const fileOf = (id: string) => get<Uint8Array | string>(fileKey(id), store);

async function heldLocks(): Promise<Set<string | undefined>> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return new Set(held.map(({ name }) => name));
}

async function erase(id: string) {
  await delMany([id, fileKey(id)], store);
  deletions.postMessage(id);
}

/** It leaves a draft that a tab has open. */
export async function discardDraft(id: string): Promise<void> {
  if (!(await heldLocks()).has(lockName(id))) await erase(id);
}

/** Newest first. It also clears away the saved work of tabs that are long closed. */
export async function listDrafts(): Promise<ListedDraft[]> {
  const ids = (await keys<string>(store)).filter((key) => !key.includes(":"));
  const drafts = (await getMany<DraftInfo | undefined>(ids, store)).filter((draft) => !!draft);
  const stale = drafts.filter(({ isUnsaved, time }) => !isUnsaved && time < Date.now() - 7 * DAY);
  await Promise.all(stale.map(({ id }) => discardDraft(id)));
  const held = await heldLocks();
  return drafts
    .map((draft) => ({ ...draft, isOpen: held.has(lockName(draft.id)) }))
    .filter(({ isUnsaved, isOpen }) => isUnsaved || isOpen)
    .sort((a, b) => b.time - a.time);
}

/** A file that is opened shows that its download did arrive. */
export async function discardDownloadsOf(file: Uint8Array): Promise<void> {
  for (const { id, isDownloaded } of await listDrafts()) {
    if (isDownloaded && indexedDB.cmp(await fileOf(id), file) === 0) await discardDraft(id);
  }
}

export async function readDraft(id: string): Promise<Project | undefined> {
  const [info, file] = [await get<DraftInfo>(id, store), await fileOf(id)];
  if (!info || !file) return undefined;
  const standing = info.isDownloaded ? "downloaded" : info.isUnsaved ? "changed" : "opened";
  return Project.open(file, info.name, standing);
}

/** The draft that this tab had open before it was reloaded. */
export function draftOfThisTab(): string | null {
  try {
    return sessionStorage.getItem(THIS_TAB);
  } catch {
    return null; // The browser allows no storage, which `Draft.status` will say.
  }
}

function infoOf(id: string, project: Project): DraftInfo {
  const standing = project.standing.peek();
  const names = project.scene.peek().entities.flatMap(({ name }) => name || []);
  return {
    id,
    name: project.name.peek(),
    time: Date.now(),
    isUnsaved: standing !== "opened",
    isDownloaded: standing === "downloaded",
    gist: names.slice(0, NAMES_IN_GIST).join(", ") + (names.length > NAMES_IN_GIST ? ", …" : ""),
  };
}

/** Keeps one project's draft up to date. */
export class Draft {
  readonly status = signal<"writing" | "kept" | "failed">("writing");
  readonly #id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  readonly #project: Project;
  readonly #closing = new AbortController();
  readonly #unlocked: Promise<unknown> | undefined;
  #replaced: string | undefined;
  #isBehind = false;
  #writing: Promise<void> | undefined;

  /** The draft `replaced` is discarded once this one is written. */
  constructor(project: Project, replaced?: string) {
    this.#project = project;
    this.#replaced = replaced;
    const { signal } = this.#closing;
    const closed = new Promise((close) => signal.addEventListener("abort", close));
    // A browser that refuses the lock refuses storage too, which `status` will say.
    this.#unlocked = navigator.locks?.request(lockName(this.#id), () => closed).catch(() => {});
    deletions.addEventListener("message", ({ data }) => data === this.#id && this.#write(), {
      signal,
    });
    const stopWatching = effect(() => {
      void [project.scene.value, project.name.value, project.standing.value];
      this.#write();
    });
    signal.addEventListener("abort", stopWatching);
  }

  /** Whether leaving now would lose something. */
  get isAtRisk(): boolean {
    return this.#project.standing.peek() === "changed" && this.status.peek() !== "kept";
  }

  async settled(): Promise<void> {
    await this.#writing;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.#writing, this.#unlocked]);
    if (draftOfThisTab() === this.#id) sessionStorage.removeItem(THIS_TAB);
    if (this.#project.standing.peek() === "opened") await erase(this.#id).catch(() => {});
  }

  #write() {
    this.#isBehind = true;
    this.status.value = "writing";
    this.#writing ??= this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    const [id, project] = [this.#id, this.#project];
    await project.settled();
    try {
      while (this.#isBehind) {
        this.#isBehind = false;
        await setMany(
          [
            [id, infoOf(id, project)],
            [fileKey(id), project.bytes()],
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
