import { Code, Trash2 } from "lucide-preact";
import { scriptsOf } from "../../scene/data.ts";
import { withData } from "../model/components.ts";
import { DATA_ONLY } from "../model/project.ts";
import { unlessEmpty } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import { type EntityProps, Section } from "./section.tsx";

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
