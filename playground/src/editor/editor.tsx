import { useEffect, useLayoutEffect } from "preact/hooks";
import { Inspector } from "./inspector/inspector.tsx";
import { Console } from "./panels/console.tsx";
import { Dialogs } from "./panels/dialogs.tsx";
import { Hierarchy } from "./panels/hierarchy.tsx";
import { onShortcut } from "./panels/keys.ts";
import { Script } from "./panels/script.tsx";
import { Timeline } from "./panels/timeline.tsx";
import { Toolbar } from "./panels/toolbar.tsx";
import { View } from "./panels/view.tsx";
import { useWorkspace, type Workspace, WorkspaceContext } from "./state/workspace.ts";
import { Button } from "./ui/button.tsx";

const PANES = ["Hierarchy", "Inspector", "Console"] as const;

/** Only a narrow screen shows these. */
function PaneSwitch() {
  const { pane, play } = useWorkspace();
  const hasErrors = play.messages.value.some(({ isError }) => isError);
  return (
    <nav class="panes" aria-label="Panels">
      {PANES.map((name) => (
        <Button
          key={name}
          label={name === "Console" && hasErrors ? "Console (errors)" : name}
          kind={name === "Console" && hasErrors ? "danger" : undefined}
          pressed={pane.value === name}
          onClick={() => {
            pane.value = name;
          }}
        />
      ))}
    </nav>
  );
}

const GAME_CONTROLS = ".transport, .timeline";

/** After Stop the keys go where they went before Play, unless the user has gone elsewhere. */
function useFocusAfterGame(workspace: Workspace) {
  const isPlaying = workspace.isPlaying.value;
  useLayoutEffect(() => {
    const isFree = document.activeElement?.matches(`body, canvas, :is(${GAME_CONTROLS}) *`);
    if (!isPlaying && isFree) workspace.workedIn?.focus({ preventScroll: true });
  }, [isPlaying]);
  return ({ target }: FocusEvent) => {
    if (isPlaying || !(target instanceof HTMLElement) || target.closest(GAME_CONTROLS)) return;
    workspace.workedIn = target;
  };
}

/** A click on a button or a switch would otherwise take the keys from a running game. */
function giveKeysBack({ isPlaying, camera }: Workspace) {
  const clicked = ":is(button, [type=checkbox]):not(:focus-visible, dialog *)";
  if (isPlaying.peek() && document.activeElement?.matches(clicked)) camera?.focus();
}

export function Editor({ workspace }: { workspace: Workspace }) {
  const noteFocus = useFocusAfterGame(workspace);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", (event) => onShortcut(workspace, event), { signal, capture: true });
    addEventListener("click", () => giveKeysBack(workspace), { signal });
    addEventListener(
      "beforeunload",
      (event) => workspace.draft.isAtRisk && event.preventDefault(),
      { signal },
    );
    return () => listening.abort();
  }, [workspace]);
  return (
    <WorkspaceContext.Provider value={workspace}>
      <div
        class="editor"
        onFocusIn={noteFocus}
        data-pane={workspace.pane.value}
        data-playing={workspace.isPlaying.value || undefined}
      >
        <Toolbar />
        <PaneSwitch />
        <Hierarchy />
        <View />
        <Timeline />
        <div class="panel dock">
          <Script />
          <Console />
        </div>
        <Inspector />
        <Dialogs />
      </div>
    </WorkspaceContext.Provider>
  );
}
