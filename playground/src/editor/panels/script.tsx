import { X } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { scriptsOf } from "../../scene/data.ts";
import { withData } from "../model/components.ts";
import { identityOf, labelOf } from "../model/tree.ts";
import { tell } from "../state/notices.ts";
import { type OpenScript, useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import type { CodeEditor } from "./code-editor.ts";

function Source({ script, source }: { script: OpenScript; source: string }) {
  const workspace = useWorkspace();
  const isLocked = workspace.isPlaying.value;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor>(undefined);
  const [Editor, setEditor] = useState<typeof CodeEditor>();

  useLayoutEffect(() => {
    import("./code-editor.ts").then(
      (module) => setEditor(() => module.CodeEditor),
      (error) => tell(`The code editor did not load: ${error}`),
    );
  }, []);
  useLayoutEffect(() => {
    if (!Editor || !parent.current) return;
    const write = (text: string) =>
      workspace.editSelected(
        "Edit a script",
        (entity) => withData(entity, { scripts: scriptsOf(entity).with(script.index, text) }),
        { isDataOnly: true, merge: `script ${script.index}` },
      );
    editor.current = new Editor(parent.current, source, write);
    return () => editor.current?.destroy();
  }, [Editor]);
  useLayoutEffect(() => editor.current?.setLocked(isLocked), [Editor, isLocked]);
  useLayoutEffect(() => editor.current?.show(source), [source]);
  useLayoutEffect(() => editor.current?.focusLine(script.line ?? 1), [Editor, script]);
  return <div ref={parent} class="source" />;
}

export function Script() {
  const { project, script, isPlaying } = useWorkspace();
  const [entity, open] = [project.selected.value, script.value];
  const source =
    entity && open?.owner === identityOf(entity) ? scriptsOf(entity)[open.index] : undefined;
  if (!entity || !open || source === undefined) return null;
  const close = () => {
    script.value = undefined;
  };
  return (
    <section class="script-editor" aria-label="Script">
      <header>
        <h2>Script {open.index + 1}</h2>
        <p class="clipped spacer">{labelOf(entity)}</p>
        {isPlaying.value && <p class="note">Stop to edit</p>}
        <Button label="Close the script" icon={X} iconOnly onClick={close} />
      </header>
      <Source key={`${open.owner} ${open.index}`} script={open} source={source} />
    </section>
  );
}
