import { useEffect, useRef } from "preact/hooks";
import { addTouchControls } from "../../player/touch.ts";
import { hasScripts } from "../../scene/data.ts";
import { useWorkspace } from "../state/workspace.ts";

/** The exported game's stick and buttons, while a scene that has scripts plays. */
export function TouchPad() {
  const { play, project } = useWorkspace();
  const game = play.game.value;
  const pad = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!game || !pad.current || !hasScripts(project.scene.peek())) return;
    return addTouchControls(game.controls, pad.current);
  }, [game]);
  return <div ref={pad} />;
}
