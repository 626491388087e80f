import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ExportFormat } from "../../export/index.ts";
import { hasPhysics } from "../../scene/data.ts";
import { download, titleOf } from "../state/files.ts";
import { attempt } from "../state/notices.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";

const FORMATS = [
  ["html", "One file", "A game.html that runs from disk, with no network."],
  ["folder", "Folder", "A zip of static files, for any web server."],
  [
    "app",
    "Installable app",
    "A zip of a web app that works offline, with touch controls for phones. Serve it over HTTPS.",
  ],
] as const;

export function Export({ onDone }: { onDone(): void }) {
  const { project } = useWorkspace();
  const [format, setFormat] = useState<ExportFormat>("html");
  const [isBusy, setBusy] = useState(false);
  async function run() {
    const [{ exportGame }, player, { zipSync }] = await Promise.all([
      import("../../export/index.ts"),
      import("virtual:plumb-player"),
      import("fflate"),
    ]);
    const title = titleOf(project);
    const files = exportGame(project.scene.peek(), format, player.default, title);
    if (format === "html") for (const [name, bytes] of files) download(name, bytes);
    else download(`${title}-${format}.zip`, zipSync(Object.fromEntries(files)));
    onDone();
  }
  return (
    <>
      <fieldset aria-label="Format">
        {FORMATS.map(([name, title, description]) => (
          <label key={name} class="choice">
            <input
              type="radio"
              name="format"
              checked={format === name}
              onChange={() => setFormat(name)}
            />
            <strong>{title}</strong>
            <span class="note">{description}</span>
          </label>
        ))}
      </fieldset>
      {!hasPhysics(project.scene.value) && (
        <p class="note">Nothing in this scene has physics, so the engine is left out.</p>
      )}
      <footer>
        <Button
          label={isBusy ? "Preparing…" : "Download"}
          icon={Download}
          kind="primary"
          disabled={isBusy}
          onClick={() => {
            setBusy(true);
            attempt(run).then(() => setBusy(false));
          }}
        />
      </footer>
    </>
  );
}
