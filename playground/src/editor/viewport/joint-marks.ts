import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from "three";
import type { SceneFile } from "../../scene/types.ts";
import { type Triple, worldMatrix, worldPosition } from "../model/pose.ts";
import { type Path, walk } from "../model/tree.ts";

const CROSS = [new Vector3(0.12, 0, 0), new Vector3(0, 0.12, 0), new Vector3(0, 0, 0.12)];

/** Where the selected entity's joints hold on: a cross at each anchor, tied to its entity. */
export class JointMarks {
  readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: "#d6249f", depthTest: false, transparent: true, fog: false }),
  );

  show(scene: SceneFile, name: string | undefined): void {
    const joints = scene.joints?.filter(({ a, b }) => a === name || b === name) ?? [];
    this.lines.visible = joints.length > 0;
    if (joints.length === 0) return;
    const paths = new Map<unknown, Path>();
    for (const [entity, path] of walk(scene.entities)) paths.set(entity.name, path);
    const points: Vector3[] = [];
    function mark(end: string, at: unknown, anchor: unknown = [0, 0, 0]) {
      const path = paths.get(end) ?? [];
      const point = new Vector3().fromArray((at ?? anchor) as Triple);
      if (!at) point.applyMatrix4(worldMatrix(scene, path));
      for (const arm of CROSS) points.push(point.clone().sub(arm), point.clone().add(arm));
      points.push(worldPosition(scene, path), point);
      return point;
    }
    for (const { a, b, at, anchorA, anchorB } of joints) {
      points.push(mark(a, at, anchorA), mark(b, at, anchorB));
    }
    this.lines.geometry.dispose();
    this.lines.geometry = new BufferGeometry().setFromPoints(points);
  }
}
