import { RotateCcw, Trash2 } from "lucide-preact";
import { isRecord, lookOf } from "../../scene/data.ts";
import { defaultColor } from "../../scene/looks.ts";
import type { Look } from "../../scene/types.ts";
import { withLook } from "../model/components.ts";
import { DATA_ONLY } from "../model/project.ts";
import { type Changes, unlessEmpty } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Disclosure, Row } from "../ui/inputs.tsx";
import { type EntityProps, Section } from "./section.tsx";
import { Shapes } from "./shapes.tsx";

export function LookSection({ entity }: EntityProps) {
  const workspace = useWorkspace();
  const { color, hidden, shapes = [], model } = lookOf(entity);
  const isSolid = Boolean(entity.collider ?? entity.character);
  const isDrawn = isSolid || shapes.length > 0;
  const set = (label: string, changes: Changes<Look>, merge?: string) =>
    workspace.editSelected(label, (old) => withLook(old, changes), { ...DATA_ONLY, merge });
  return (
    <Section title="Look">
      <Row label="Visible">
        <Checkbox
          kind="switch"
          label="Visible"
          value={!hidden}
          onChange={(isOn) => set("Visible", { hidden: !isOn })}
        />
      </Row>
      {model === undefined ? (
        <>
          {isDrawn && (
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
          )}
          <Disclosure
            summary={isSolid ? "Draw other shapes than the collider's" : "Shapes to draw"}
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
