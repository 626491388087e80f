// The files are imported statically: Vite's development server breaks a dynamic import of JSON.

import type { SceneFile } from "../src/scene/types.ts";
import course from "./course.json" with { type: "json" };
import joints from "./joints.json" with { type: "json" };
import physics from "./physics.json" with { type: "json" };
import { pile } from "./pile.ts";
import platformer from "./platformer.json" with { type: "json" };
import ragdolls from "./ragdolls.json" with { type: "json" };

export interface Template {
  id: string;
  title: string;
  description: string;
  /** A copy of its own each time. */
  load(): Promise<SceneFile>;
}

async function copyOf(file: unknown): Promise<SceneFile> {
  return structuredClone(file) as SceneFile;
}

export const TEMPLATES: readonly Template[] = [
  {
    id: "physics",
    title: "Physics playground",
    description: "Balls roll down a ramp into crates. Drag anything that moves.",
    load: () => copyOf(physics),
  },
  {
    id: "course",
    title: "Third-person course",
    description: "Run, jump and ride moving platforms to the arch, for ten coins.",
    load: () => copyOf(course),
  },
  {
    id: "platformer",
    title: "2D platformer",
    description: "Jump up through one-way ledges, and over spikes, to the flag.",
    load: () => copyOf(platformer),
  },
  {
    id: "joints",
    title: "Joints and motors",
    description: "A windmill, a chain, a lift, a spring, and a cart to drive.",
    load: () => copyOf(joints),
  },
  {
    id: "ragdolls",
    title: "Ragdolls",
    description: "Dummies tumble down stairs. Throw more, and pull them about.",
    load: () => copyOf(ragdolls),
  },
  {
    id: "pile",
    title: "A pile of bodies",
    description: "Two thousand blocks pour over a pyramid.",
    load: async () => pile(),
  },
];
