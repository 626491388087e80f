// Which project is open, and files coming in and going out.

import { signal } from "@preact/signals";
import type { Vector3 } from "three";
import { hasScripts } from "../../scene/data.ts";
import { entityFromGlb } from "../../scene/model.ts";
import type { SceneFile } from "../../scene/types.ts";
import { freeName } from "../model/names.ts";
import { Project } from "../model/project.ts";
import { discardDownloadsOf, listDrafts, readDraft } from "./drafts.ts";
import { attempt, tell } from "./notices.ts";
import { Workspace } from "./workspace.ts";

/** With none, the welcome page shows. */
export const current = signal<Workspace | undefined>();

export const EMPTY_SCENE: SceneFile = { version: 1, settings: { fixedClock: true }, entities: [] };

const withoutEnding = (name: string) => name.replace(/\.jsonc?$/i, "");

/** It refuses to leave work behind that the browser could not keep. */
async function switchTo(project: Project | undefined, replacedDraft?: string) {
  const old = current.peek();
  await old?.project.settled();
  await old?.draft.settled();
  if (old?.draft.isAtRisk) {
    throw new Error(`Save ${old.project.name.peek()} first, as this browser could not keep it.`);
  }
  old?.play.stop();
  await old?.draft.close();
  current.value = project && new Workspace(project, replacedDraft);
}

export const goHome = () => attempt(() => switchTo(undefined));

/** Under a name that no other draft has. A browser that allows no storage has none. */
async function startScene(scene: SceneFile, title: string) {
  const taken = (await listDrafts().catch(() => [])).map(({ name }) => withoutEnding(name));
  await switchTo(await Project.open(scene, `${freeName(title, new Set(taken))}.json`));
}

export function openScene(load: () => Promise<SceneFile>, title: string) {
  return attempt(async () => startScene(await load(), title));
}

export function openDraft(id: string) {
  return attempt(async () => switchTo(await readDraft(id), id));
}

async function addModel(file: File, companions: readonly File[], spot?: Vector3) {
  const { glb, notes } = await (await import("./models.ts")).plainModel(file, companions);
  const entity = await entityFromGlb(glb, file.name);
  if (!current.peek()) await startScene(EMPTY_SCENE, "scene");
  const isAdded = await current.peek()?.add(entity, spot);
  if (isAdded && notes.length > 0) tell(`${file.name}: ${notes.join(" ")}`);
}

async function openFile(file: File) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const project = await Project.open(bytes, file.name);
  const old = current.peek()?.project;
  await switchTo(project);
  await discardDownloadsOf(bytes).catch(() => {});
  const notes: string[] = [];
  if (old?.standing.peek() === "changed") {
    notes.push(`Your changes to ${old.name.peek()} wait on the welcome page.`);
  }
  if (hasScripts(project.scene.peek())) {
    notes.push("This file holds scripts. None runs until you press Play.");
  }
  if (notes.length > 0) tell(notes.join(" "));
}

/** Models join the open scene, or a new one, and the rest are their files. With no model, they are scenes. */
export function takeFiles(given: readonly File[] | Promise<File[]>, spot?: Vector3) {
  return attempt(async () => {
    const files = await given;
    const models = files.filter(({ name }) => /\.(glb|gltf)$/i.test(name));
    for (const model of models) await addModel(model, files, spot);
    if (models.length === 0) for (const file of files) await openFile(file);
  });
}

async function filesBelow(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise((take, fail) => (entry as FileSystemFileEntry).file(take, fail))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((take, fail) =>
      reader.readEntries(take, fail),
    );
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesBelow(child)));
  }
}

/** With those within folders, as a .gltf often keeps its textures in one. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const lists = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesBelow(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(lists)).flat();
}

function chooseFiles(accept: string, multiple = false): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.addEventListener("change", () => takeFiles([...(input.files ?? [])]));
  input.click();
}

export const chooseModel = () => chooseFiles(".glb,.gltf,.bin,.ktx2,image/*", true);
export const chooseScene = () => chooseFiles(".json,.jsonc,application/json");

export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const titleOf = (project: Project) => withoutEnding(project.name.value);

export function save({ project }: Workspace) {
  return attempt(async () => {
    await project.settled();
    download(project.name.peek(), project.bytes());
    project.markDownloaded();
  });
}
