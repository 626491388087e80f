import {
  Download,
  FolderOpen,
  Keyboard,
  Pause,
  Play,
  Redo2,
  Save,
  Settings2,
  Square,
  StepForward,
  Undo2,
} from "lucide-preact";
import { chooseScene, goHome, save, titleOf } from "../state/files.ts";
import { attempt, notice } from "../state/notices.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { Logo } from "../ui/logo.tsx";

function SaveState() {
  const { project, draft } = useWorkspace();
  const standing = project.standing.value;
  const state = standing === "changed" ? draft.status.value : standing;
  const [text, hint] = {
    opened: ["No changes", "Nothing has changed since it was opened."],
    downloaded: ["Downloaded", "Nothing has changed since the file was handed to your browser."],
    writing: ["Unsaved", ""],
    kept: ["Draft kept", "Unsaved changes are kept in this browser. Save gives you the file."],
    failed: ["Draft not kept", "This browser could not store your changes. Save them to a file."],
  }[state];
  return (
    <output
      class="save-state"
      aria-label="State of the file"
      aria-live="off"
      title={hint}
      data-state={standing === "changed" ? state : undefined}
    >
      <span>{text}</span>
    </output>
  );
}

function Transport() {
  const workspace = useWorkspace();
  const { play } = workspace;
  const isPlaying = workspace.isPlaying.value;
  return (
    <fieldset class="transport" aria-label="The game">
      {isPlaying && !play.isPaused.value ? (
        <Button
          label="Pause"
          hint="Pause (Ctrl+,)"
          icon={Pause}
          kind="primary"
          onClick={() => play.pause()}
        />
      ) : (
        <Button
          label="Play"
          hint="Play (Ctrl+Enter)"
          icon={Play}
          kind="primary"
          onClick={workspace.start}
        />
      )}
      <Button
        label="Step"
        hint="Step one tick (Ctrl+.)"
        icon={StepForward}
        onClick={() => attempt(() => play.step())}
      />
      <Button
        label="Stop"
        hint="Stop, and put everything back (Ctrl+Enter)"
        icon={Square}
        disabled={!isPlaying}
        onClick={() => play.stop()}
      />
    </fieldset>
  );
}

function History() {
  const { project, isPlaying, undo, redo } = useWorkspace();
  const [toUndo, toRedo] = [project.undoLabel.value, project.redoLabel.value];
  return (
    <fieldset class="history" aria-label="History" disabled={isPlaying.value}>
      <Button
        label="Undo"
        hint={`Undo: ${toUndo ?? "nothing"} (Ctrl+Z)`}
        icon={Undo2}
        iconOnly
        disabled={!toUndo}
        onClick={undo}
      />
      <Button
        label="Redo"
        hint={`Redo: ${toRedo ?? "nothing"} (Ctrl+Y)`}
        icon={Redo2}
        iconOnly
        disabled={!toRedo}
        onClick={redo}
      />
    </fieldset>
  );
}

export function Toolbar() {
  const workspace = useWorkspace();
  const { project, dialog } = workspace;
  const show = (name: typeof dialog.value) => () => {
    notice.value = undefined; // It would seem to be about the dialog.
    dialog.value = name;
  };
  const rename = (title: string) => {
    const ending = /\.jsonc?$/i.exec(title)
      ? ""
      : (/\.jsonc$/i.exec(project.name.value) ?? ".json");
    if (title.trim()) project.name.value = `${title.trim()}${ending}`;
  };
  return (
    <header class="toolbar">
      <div class="file">
        <button
          type="button"
          class="button icon"
          aria-label="Welcome page"
          title="Welcome page"
          onClick={goHome}
        >
          <Logo size={22} />
        </button>
        <TextInput label="File name" value={titleOf(project)} onChange={rename} />
        <SaveState />
      </div>
      <div class="middle">
        <History />
        <Transport />
      </div>
      <div class="commands">
        <Button
          label="Open"
          hint="Open a scene file (Ctrl+O)"
          icon={FolderOpen}
          onClick={chooseScene}
        />
        <Button
          label="Save"
          hint="Save the scene file (Ctrl+S)"
          icon={Save}
          onClick={() => save(workspace)}
        />
        <Button label="Export" icon={Download} onClick={show("export")} />
        <Button label="Settings" icon={Settings2} onClick={show("settings")} />
        <Button label="Keys" icon={Keyboard} iconOnly onClick={show("keys")} />
      </div>
    </header>
  );
}
