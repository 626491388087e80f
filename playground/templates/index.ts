import type { SceneFile } from "../src/scene/types.ts";

export interface Template {
  /** Also the name of its file, without ".json". */
  id: string;
  title: string;
  description: string;
  /** A copy of its own each time. */
  load(): Promise<SceneFile>;
}

async function copyOf(file: Promise<{ default: unknown }>): Promise<SceneFile> {
  return structuredClone((await file).default) as SceneFile;
}

export const TEMPLATES: readonly Template[] = [
  {
    id: "physics",
    title: "Physics playground",
    description: "Balls roll down a ramp into crates. Drag anything that moves.",
    load: () => copyOf(import("./physics.json", { with: { type: "json" } })),
  },
];
