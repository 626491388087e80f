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

/** A model joins the open scene, or a new one. Any other file is opened as a scene. */
export function takeFile(file: File, spot?: Vector3) {
  return attempt(async () => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (/\.(glb|gltf)$/i.test(file.name)) {
      const entity = await entityFromGlb(bytes, file.name);
      if (!current.peek()) await startScene(EMPTY_SCENE, "scene");
      await current.peek()?.add(entity, spot);
      return;
    }
    const project = await Project.open(bytes, file.name);
    const old = current.peek()?.project;
    await switchTo(project);
    await discardDownloadsOf(bytes).catch(() => {});
    const notes: string[] = [];
    if (old?.standing.peek() === "changed")
      notes.push(`Your changes to ${old.name.peek()} wait on the welcome page.`);
    if (hasScripts(project.scene.peek())) {
      notes.push("This file holds scripts. None runs until you press Play.");
    }
    if (notes.length > 0) tell(notes.join(" "));
  });
}

export function chooseFile(accept: string): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.addEventListener("change", () => input.files?.[0] && takeFile(input.files[0]));
  input.click();
}

export const chooseScene = () => chooseFile(".json,.jsonc,application/json");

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
