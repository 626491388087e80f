import { AllFields } from "../inspector/fields.tsx";
import { patch } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";

const SETTINGS = ["fixedClock", "fixedRate", "maxStepsPerFrame", "2d", "gravity"];

export function Settings() {
  const workspace = useWorkspace();
  const isPlaying = workspace.isPlaying.value;
  return (
    <fieldset disabled={isPlaying}>
      <p class="note">
        {isPlaying
          ? "Stop the game to change these."
          : "With the fixed clock, a run is the same on every machine."}
      </p>
      <AllFields
        of="settings"
        keys={SETTINGS}
        value={workspace.project.scene.value.settings ?? {}}
        onChange={(settings, label) =>
          workspace.editFile(label, ({ scene }) => ({
            scene: patch(scene, { settings }, { settings: {} }),
          }))
        }
      />
    </fieldset>
  );
}
