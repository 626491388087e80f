import { PhysicsRunner } from "plumb-physics/scene";
import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments } from "three";
import type { SceneFile } from "../../scene/types.ts";

/** The overlay while editing: the engine's own lines, of a world that is built and never stepped. */
export class Outlines {
  readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true, fog: false }),
  );
  #wanted: SceneFile | undefined;

  constructor() {
    this.lines.renderOrder = 1000;
  }

  async show(scene: SceneFile | undefined): Promise<void> {
    this.#wanted = scene;
    const geometry = new BufferGeometry();
    if (scene) {
      const runner = await PhysicsRunner.load(scene);
      try {
        await runner.start();
        const { count, positions, colors } = runner.debugLines();
        geometry.setAttribute("position", new BufferAttribute(positions.slice(0, 6 * count), 3));
        geometry.setAttribute("color", new BufferAttribute(colors.slice(0, 6 * count), 3));
      } finally {
        runner.destroy();
      }
    }
    if (this.#wanted !== scene) return;
    this.lines.geometry.dispose();
    this.lines.geometry = geometry;
    this.lines.visible = scene !== undefined;
  }
}
