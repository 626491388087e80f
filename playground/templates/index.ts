import type { SceneFile } from "../src/scene/types.ts";
import { pile } from "./pile.ts";

export interface Template {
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
  {
    id: "course",
    title: "Third-person course",
    description: "Run, jump and ride moving platforms to the arch, for ten coins.",
    load: () => copyOf(import("./course.json", { with: { type: "json" } })),
  },
  {
    id: "platformer",
    title: "2D platformer",
    description: "Jump up through one-way ledges, and over spikes, to the flag.",
    load: () => copyOf(import("./platformer.json", { with: { type: "json" } })),
  },
  {
    id: "joints",
    title: "Joints and motors",
    description: "A windmill, a chain, a lift, a spring, and a cart to drive.",
    load: () => copyOf(import("./joints.json", { with: { type: "json" } })),
  },
  {
    id: "ragdolls",
    title: "Ragdolls",
    description: "Dummies tumble down stairs. Throw more, and pull them about.",
    load: () => copyOf(import("./ragdolls.json", { with: { type: "json" } })),
  },
  {
    id: "pile",
    title: "A pile of bodies",
    description: "Two thousand blocks pour over a pyramid.",
    load: async () => pile(),
  },
];
