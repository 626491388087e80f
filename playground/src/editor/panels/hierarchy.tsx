import {
  ArrowDown,
  ArrowUp,
  Copy,
  IndentDecrease,
  IndentIncrease,
  PackagePlus,
  Trash2,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { PRESETS } from "../model/components.ts";
import { stepTarget } from "../model/edits.ts";
import { chooseModel } from "../state/files.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import { AddMenu } from "../ui/menu.tsx";
import { Prefabs } from "./prefabs.tsx";
import { Tree } from "./tree.tsx";

const STEPS = [
  ["up", "Move up", ArrowUp, "↑"],
  ["down", "Move down", ArrowDown, "↓"],
  ["out", "Move out of its parent", IndentDecrease, "←"],
  ["in", "Move into the one above", IndentIncrease, "→"],
] as const;

function EntityActions() {
  const workspace = useWorkspace();
  const { view, selection, prefab } = workspace.project;
  const path = selection.value;
  return (
    <fieldset
      class="actions"
      aria-label="The selected entity"
      disabled={!path || workspace.isPlaying.value}
    >
      {STEPS.map(([direction, label, icon, arrow]) => (
        <Button
          key={direction}
          label={label}
          hint={`${label} (Alt+${arrow})`}
          icon={icon}
          iconOnly
          disabled={!path || !stepTarget(view.value, path, direction)}
          onClick={() => workspace.moveOneStep(direction)}
        />
      ))}
      <span class="spacer" />
      <Button
        label="Make a prefab"
        icon={PackagePlus}
        iconOnly
        disabled={prefab.value !== null}
        onClick={() => workspace.makePrefab()}
      />
      <Button
        label="Duplicate"
        hint="Duplicate (Ctrl+D)"
        icon={Copy}
        iconOnly
        onClick={workspace.duplicate}
      />
      <Button label="Delete" icon={Trash2} iconOnly onClick={workspace.remove} />
    </fieldset>
  );
}

export function Hierarchy() {
  const workspace = useWorkspace();
  const [filter, setFilter] = useState("");
  const presets = Object.entries(PRESETS).map(([label, preset]) => ({
    label,
    startsGroup: label === "Floor" || label === "Player",
    run() {
      const entity = { name: label.toLowerCase(), ...preset };
      // A floor goes below what is there.
      if (label === "Floor") workspace.add(entity, workspace.camera?.spotAt().setY(0));
      else workspace.addOnTop(entity);
    },
  }));
  const model = { label: "Model (.glb, .gltf)…", startsGroup: true, run: chooseModel };
  return (
    <aside class="panel hierarchy" aria-label="Hierarchy">
      <header>
        <h2>Hierarchy</h2>
        <fieldset disabled={workspace.isPlaying.value}>
          <AddMenu label="Add" items={[...presets, model]} />
        </fieldset>
        <input
          type="search"
          aria-label="Find by name"
          placeholder="Find by name"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </header>
      <Tree filter={filter} />
      <EntityActions />
      <Prefabs />
    </aside>
  );
}
