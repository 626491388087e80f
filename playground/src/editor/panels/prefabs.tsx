import { ArrowLeft, Package, Plus, Trash2 } from "lucide-preact";
import { renamePrefab, withPrefab } from "../model/prefabs.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import { TextInput } from "../ui/inputs.tsx";

export function Prefabs() {
  const workspace = useWorkspace();
  const { project } = workspace;
  const prefabs = Object.entries(project.scene.value.prefabs ?? {});
  if (prefabs.length === 0) return null;
  const remove = (name: string) =>
    workspace.editFile("Delete a prefab", ({ scene, prefab }) => ({
      scene: withPrefab(scene, name, undefined),
      ...(prefab === name && { prefab: null, selection: null }),
    }));
  return (
    <fieldset class="prefabs" aria-label="Prefabs" disabled={workspace.isPlaying.value}>
      <h2>Prefabs</h2>
      <ul>
        {prefabs.map(([name, prefab]) => (
          <li key={name}>
            <Button
              label={name}
              hint="Edit this prefab"
              icon={Package}
              pressed={project.prefab.value === name}
              onClick={() => project.select([0], name)}
            />
            <Button
              label={`Add a copy of ${name}`}
              icon={Plus}
              iconOnly
              onClick={() => workspace.addOnTop({ name, ...prefab })}
            />
            <Button
              label={`Delete the prefab ${name}`}
              icon={Trash2}
              iconOnly
              onClick={() => remove(name)}
            />
          </li>
        ))}
      </ul>
    </fieldset>
  );
}

/** Says that the view shows a prefab, and leads back. */
export function PrefabBar() {
  const workspace = useWorkspace();
  const { project } = workspace;
  const old = project.prefab.value;
  if (old === null) return null;
  const rename = (name: string) =>
    workspace.editFile("Rename a prefab", ({ scene }) => ({
      scene: renamePrefab(scene, old, name),
      prefab: name,
    }));
  return (
    <div class="floating prefab-bar">
      <Button
        label="Back to the scene"
        icon={ArrowLeft}
        onClick={() => project.select(null, null)}
      />
      <span class="note">Prefab</span>
      <TextInput label="Prefab name" value={old} onChange={rename} />
    </div>
  );
}
