import { cameraOf } from "../../scene/data.ts";
import type { CameraData, Vec3 } from "../../scene/types.ts";
import { withData } from "../model/components.ts";
import { DATA_ONLY } from "../model/project.ts";
import { patch } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Row, VectorInput } from "../ui/inputs.tsx";
import { AXES } from "./angles.tsx";
import { type EntityProps, Section } from "./section.tsx";

export function CameraSection({ entity }: EntityProps) {
  const workspace = useWorkspace();
  const camera = cameraOf(entity);
  if (!camera) return null;
  const set = (next: CameraData | undefined) =>
    workspace.editSelected("Camera", (old) => withData(old, { camera: next }), DATA_ONLY);
  return (
    <Section title="Camera" onRemove={() => set(undefined)}>
      <Row label="Offset" hint="From this entity, which the game's camera follows, to the eye.">
        <VectorInput
          label="Offset"
          parts={AXES}
          value={camera.offset}
          fallback={[0, 0, 0]}
          onChange={(offset) => set(patch(entity.data?.camera ?? {}, { offset: offset as Vec3 }))}
        />
      </Row>
    </Section>
  );
}
