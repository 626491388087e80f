// What an entity keeps in `data`: its look, the camera and its scripts.

import { Code, RotateCcw, Trash2 } from "lucide-preact";
import { cameraOf, isRecord, lookOf, scriptsOf } from "../../scene/data.ts";
import { defaultColor } from "../../scene/looks.ts";
import type { CameraData, Look, SceneEntity, Vec3 } from "../../scene/types.ts";
import { withData, withLook } from "../model/components.ts";
import { type Changes, patch, unlessEmpty } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Disclosure, Row, VectorInput } from "../ui/inputs.tsx";
import { AXES } from "./fields.tsx";
import { Section } from "./section.tsx";
import { Shapes } from "./shapes.tsx";

export interface EntityProps {
  entity: SceneEntity;
}

const DATA_ONLY = { isDataOnly: true };

export function LookSection({ entity }: EntityProps) {
  const workspace = useWorkspace();
  const { color, hidden, shapes = [], model } = lookOf(entity);
  const set = (label: string, changes: Changes<Look>, merge?: string) =>
    workspace.editSelected(label, (old) => withLook(old, changes), { ...DATA_ONLY, merge });
  return (
    <Section title="Look">
      <Row label="Visible">
        <Checkbox
          kind="switch"
          label="Visible"
          value={!hidden}
          onChange={(isOn) => set("Visible", { hidden: !isOn || undefined })}
        />
      </Row>
      {model === undefined ? (
        <>
          <Row label="Colour">
            <div class="inline">
              <input
                type="color"
                aria-label="Colour"
                value={color ?? defaultColor(entity)}
                onInput={({ currentTarget }) =>
                  set("Colour", { color: currentTarget.value }, "colour")
                }
              />
              <Button
                label="Use the usual colour"
                icon={RotateCcw}
                iconOnly
                disabled={!color}
                onClick={() => set("Colour", { color: undefined })}
              />
            </div>
          </Row>
          <Disclosure
            summary="Draw other shapes than the collider's"
            isOpenAtFirst={shapes.length > 0}
          >
            <Shapes
              noun="Drawn shape"
              isSolid={false}
              value={shapes.filter(isRecord)}
              onChange={(next, label) => set(label, { shapes: unlessEmpty(next) })}
            />
          </Disclosure>
        </>
      ) : (
        <Row label="Model">
          <div class="inline">
            <p class="value">{Math.ceil((model.length * 0.75) / 1000).toLocaleString("en")} KB</p>
            <Button
              label="Remove the model"
              icon={Trash2}
              iconOnly
              onClick={() => set("Remove the model", { model: undefined })}
            />
          </div>
        </Row>
      )}
    </Section>
  );
}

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

/** Its opening comment, or else the hooks that it has. */
function gistOf(source: string): string {
  const hooks = source.match(/\bon[A-Z]\w+(?=\s*\()/g) ?? [];
  return /^\s*\/\/\s*(.+)/.exec(source)?.[1] ?? [...new Set(hooks)].join(", ");
}

export function ScriptsSection({ entity }: EntityProps) {
  const workspace = useWorkspace();
  const scripts = scriptsOf(entity);
  if (scripts.length === 0) return null;
  function remove(index: number) {
    workspace.script.value = undefined;
    const rest = unlessEmpty(scripts.toSpliced(index, 1));
    workspace.editSelected("Remove a script", (old) => withData(old, { scripts: rest }), DATA_ONLY);
  }
  return (
    <Section title="Scripts">
      {scripts.map((source, index) => (
        <div key={index} class="inline script">
          <Button
            label={`Script ${index + 1}`}
            hint="Open it in the code editor"
            icon={Code}
            kind="outlined"
            onClick={() => workspace.openScript(index)}
          />
          <p class="note clipped spacer">{gistOf(source)}</p>
          <Button
            label={`Remove script ${index + 1}`}
            icon={Trash2}
            iconOnly
            disabled={workspace.isPlaying.value}
            onClick={() => remove(index)}
          />
        </div>
      ))}
    </Section>
  );
}
