import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from "three";
import { frameOf, holdOf, lineToName } from "../../scene/joints.ts";
import type { SceneFile, SceneJoint } from "../../scene/types.ts";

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
    const points: Vector3[] = [];
    function mark(joint: SceneJoint, end: "A" | "B") {
      const frame = frameOf(lineToName(scene.entities, end === "A" ? joint.a : joint.b));
      const { point } = holdOf(joint, end, frame);
      for (const arm of CROSS) points.push(point.clone().sub(arm), point.clone().add(arm));
      points.push(new Vector3().setFromMatrixPosition(frame.matrix), point);
      return point;
    }
    for (const joint of joints) points.push(mark(joint, "A"), mark(joint, "B"));
    this.lines.geometry.dispose();
    this.lines.geometry = new BufferGeometry().setFromPoints(points);
  }
}
