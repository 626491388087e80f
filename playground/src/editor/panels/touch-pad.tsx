import { useEffect, useRef } from "preact/hooks";
import { addTouchControls } from "../../player/touch.ts";
import { someEntity } from "../../scene/data.ts";
import { useWorkspace } from "../state/workspace.ts";

/** The exported game's stick and buttons, while a scene that has a character plays. */
export function TouchPad() {
  const { play, project } = useWorkspace();
  const game = play.game.value;
  const pad = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const hasCharacter = game && someEntity(project.scene.peek(), ({ character }) => !!character);
    if (hasCharacter && pad.current) return addTouchControls(game.controls, pad.current);
  }, [game]);
  return <div ref={pad} />;
}
