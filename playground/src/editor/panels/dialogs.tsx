import { useWorkspace } from "../state/workspace.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { Export } from "./export.tsx";
import { SHORTCUTS } from "./keys.ts";
import { Settings } from "./settings.tsx";

function Keys() {
  return (
    <dl class="keys">
      {SHORTCUTS.map(([keys, action]) => (
        <div key={keys}>
          <dt>{keys}</dt>
          <dd>{action}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Dialogs() {
  const { dialog } = useWorkspace();
  const name = dialog.value;
  if (!name) return <Notice />;
  const close = () => {
    dialog.value = undefined;
  };
  const title = {
    settings: "Project settings",
    export: "Export the game",
    keys: "Keys and pointer",
  }[name];
  return (
    <Dialog title={title} onClose={close}>
      {name === "settings" && <Settings />}
      {name === "export" && <Export onDone={close} />}
      {name === "keys" && <Keys />}
      <Notice />
    </Dialog>
  );
}
