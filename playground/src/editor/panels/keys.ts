import { NAME_FIELD } from "../inspector/inspector.tsx";
import { chooseScene, save } from "../state/files.ts";
import { attempt } from "../state/notices.ts";
import type { Tool, Workspace } from "../state/workspace.ts";

export const SHORTCUTS = [
  ["Ctrl+Enter", "Play or stop"],
  ["Ctrl+,", "Pause or play on"],
  ["Ctrl+.", "Step one tick"],
  ["F4", "Overlay"],
  ["W, E, R", "Move, turn, scale"],
  ["Escape", "Cancel a drag of the gizmo"],
  ["F", "Look at the selection"],
  ["F2", "Rename"],
  ["Ctrl+D", "Duplicate"],
  ["Delete", "Delete, in the hierarchy or the view"],
  ["Alt+arrows", "Reorder and reparent, in the hierarchy"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["Ctrl+O, Ctrl+S", "Open, save"],
  ["Tab; Escape, Tab", "Indent a script; leave it"],
  ["Drag, right drag", "Orbit, pan; the other way round in 2D"],
  ["Wheel, pinch", "Zoom"],
  ["Arrows, with Shift", "Pan, orbit, in the view"],
] as const;

type Commands = Record<string, (() => unknown) | undefined>;

/** What is being typed in a field counts before a command that uses the scene. */
function commitField(then: () => unknown) {
  return () => {
    const field = document.activeElement;
    if (field instanceof HTMLInputElement) {
      field.blur();
      field.focus();
    }
    then();
  };
}

function anywhere(workspace: Workspace): Commands {
  const { play, overlay, isPlaying } = workspace;
  return {
    F4: () => {
      overlay.value = !overlay.peek();
    },
    "Ctrl+ENTER": () => (isPlaying.peek() ? play.stop() : workspace.start()),
    "Ctrl+,": () => (play.isPaused.peek() ? workspace.start() : play.pause()),
    "Ctrl+.": commitField(() => attempt(() => play.step())),
    "Ctrl+S": commitField(() => save(workspace)),
    "Ctrl+O": chooseScene,
  };
}

function whileEditing(workspace: Workspace, target: Element): Commands {
  // Anywhere else, these keys were more likely meant for some text.
  const remove = target.closest(".hierarchy, canvas") ? workspace.remove : undefined;
  const use = (tool: Tool) => () => {
    workspace.tool.value = tool;
  };
  return {
    W: use("translate"),
    E: use("rotate"),
    R: use("scale"),
    F: () => workspace.camera?.frameSelection(),
    F2: () => document.querySelector<HTMLInputElement>(`#${NAME_FIELD}`)?.select(),
    DELETE: remove,
    BACKSPACE: remove,
    "Ctrl+D": workspace.duplicate,
    "Ctrl+Z": workspace.undo,
    "Ctrl+Shift+Z": workspace.redo,
    "Ctrl+Y": workspace.redo,
  };
}

/** ⌘ counts as Ctrl. A text field keeps its own keys, and so does a running game. */
export function onShortcut(workspace: Workspace, event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.altKey || !event.key || target.closest("dialog, [role=menu]")) return;
  const chord = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key.toUpperCase()}`;
  const isInField = target.closest(".source, [type=text], [type=number], [type=search]");
  // A field with nothing typed in it has nothing of its own to undo.
  const isIdle = /Ctrl.*[ZY]$/.test(chord) && target.matches("[data-idle]");
  const isTyping =
    (isInField && !isIdle) || (target.closest("select") && !chord.startsWith("Ctrl"));
  const isEditing = !isTyping && !workspace.isPlaying.peek();
  const command =
    anywhere(workspace)[chord] ?? (isEditing ? whileEditing(workspace, target)[chord] : undefined);
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  command();
}
