import { PhysicsRunner, parseScene } from "plumb-physics/scene";
import type { SceneFile } from "./types.ts";

/**
 * A scene file as plain JSON. It rejects in the words of `plumb run`, which call the file `name`.
 * No script runs.
 */
export async function checkScene(
  source: string | ArrayBuffer | Uint8Array | SceneFile,
  name: string,
): Promise<SceneFile> {
  const scene = await parseScene(source, name);
  // Some faults show only when the bodies are made.
  const faults: Error[] = [];
  const runner = await PhysicsRunner.load(source, { name, onError: (fault) => faults.push(fault) });
  try {
    runner.start();
  } finally {
    runner.destroy();
  }
  const [fault] = faults;
  if (fault) throw new RangeError(`${name}: ${fault.message}`);
  return scene as unknown as SceneFile;
}
