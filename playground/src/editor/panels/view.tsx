import { Axis3d, Focus, Magnet, Move, RefreshCw, Scaling } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import { LabelledCheckbox } from "../ui/inputs.tsx";
import { TOOL_NAMES } from "../viewport/gizmo.ts";
import { Viewport } from "../viewport/viewport.ts";
import { PrefabBar } from "./prefabs.tsx";
import { TouchPad } from "./touch-pad.tsx";

const TOOLS = [
  ["translate", Move, "W"],
  ["rotate", RefreshCw, "E"],
  ["scale", Scaling, "R"],
] as const;

function Tools() {
  const workspace = useWorkspace();
  const { tool, isLocal, snaps, overlay } = workspace;
  const set =
    <T,>(signal: { value: T }, value: T) =>
    () => {
      signal.value = value;
    };
  return (
    <div class="view-tools">
      <fieldset class="floating" aria-label="Tools">
        {TOOLS.map(([name, icon, key]) => (
          <Button
            key={name}
            label={TOOL_NAMES[name]}
            hint={`${TOOL_NAMES[name]} (${key})`}
            icon={icon}
            iconOnly
            pressed={tool.value === name}
            onClick={set(tool, name)}
          />
        ))}
        <hr />
        <Button
          label="Use the entity's own axes"
          icon={Axis3d}
          iconOnly
          pressed={isLocal.value}
          onClick={set(isLocal, !isLocal.value)}
        />
        <Button
          label="Snap"
          hint="Snap to 25 cm and 15°"
          icon={Magnet}
          iconOnly
          pressed={snaps.value}
          onClick={set(snaps, !snaps.value)}
        />
        <Button
          label="Look at the selection"
          hint="Look at the selection (F)"
          icon={Focus}
          iconOnly
          onClick={() => workspace.camera?.frameSelection()}
        />
      </fieldset>
      <div class="floating">
        <LabelledCheckbox
          label="Overlay"
          hint="Moving bodies in yellow, triggers in cyan, blockers in green (F4)"
          value={overlay.value}
          onChange={set(overlay, !overlay.value)}
        />
      </div>
    </div>
  );
}

function GameText() {
  const text = useWorkspace().play.reading.value?.text;
  return text ? <p class="floating game-text">{text}</p> : null;
}

export function View() {
  const workspace = useWorkspace();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    if (!canvas.current) return;
    try {
      const viewport = new Viewport(workspace, canvas.current);
      workspace.camera = viewport;
      return () => viewport.dispose();
    } catch (error) {
      setFailure(`The view needs WebGL, which did not start: ${error}`);
    }
  }, [workspace]);
  return (
    <main class="view">
      <canvas ref={canvas} tabIndex={0} aria-label="The scene in 3D" />
      {failure && <p class="floating game-text">{failure}</p>}
      <Tools />
      <PrefabBar />
      <GameText />
      <TouchPad />
    </main>
  );
}
