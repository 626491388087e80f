import { FilePlus, FolderOpen, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { TEMPLATES } from "../../templates/index.ts";
import { type DraftInfo, discardDraft, unsavedDrafts } from "./state/drafts.ts";
import { chooseScene, EMPTY_SCENE, openDraft, openScene } from "./state/files.ts";
import { attempt } from "./state/notices.ts";
import { Button } from "./ui/button.tsx";
import { Dialog } from "./ui/dialog.tsx";
import { Logo } from "./ui/logo.tsx";
import { Notice } from "./ui/notice.tsx";

const PICTURES = import.meta.glob<string>("./pictures/*.jpg", { eager: true, import: "default" });

function Drafts() {
  const [drafts, setDrafts] = useState<DraftInfo[]>([]);
  const [doomed, setDoomed] = useState<DraftInfo>();
  // A browser that allows no storage has no drafts.
  const refresh = () => unsavedDrafts().then(setDrafts, () => {});
  useEffect(() => void refresh(), []);
  if (drafts.length === 0) return null;
  const close = () => setDoomed(undefined);
  return (
    <section aria-label="Unsaved work">
      <h2>Unsaved work</h2>
      <ul class="drafts">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <strong class="clipped">{draft.name}</strong>
            <span class="note clipped spacer">
              {new Date(draft.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            </span>
            <Button
              label="Continue"
              kind="outlined"
              onClick={() => openDraft(draft.id).then(refresh)}
            />
            <Button
              label={`Discard ${draft.name}`}
              icon={Trash2}
              iconOnly
              onClick={() => setDoomed(draft)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title="Discard unsaved work?" onClose={close}>
          <p class="note">
            The changes to {doomed.name} are in no file, and cannot be brought back.
          </p>
          <footer>
            <Button label="Keep" kind="outlined" onClick={close} />
            <Button
              label="Discard"
              kind="danger"
              onClick={() =>
                attempt(() => discardDraft(doomed.id))
                  .then(close)
                  .then(refresh)
              }
            />
          </footer>
        </Dialog>
      )}
    </section>
  );
}

export function Welcome() {
  return (
    <main class="welcome">
      <header>
        <h1>
          <Logo size={36} /> Plumb playground
        </h1>
        <p class="note">Build a scene, press Play, rewind it, and export the game.</p>
        <div class="inline">
          <Button
            label="Empty scene"
            icon={FilePlus}
            kind="primary"
            onClick={() => openScene(async () => EMPTY_SCENE, "scene.json")}
          />
          <Button label="Open a file" icon={FolderOpen} kind="outlined" onClick={chooseScene} />
        </div>
      </header>
      <Drafts />
      <section aria-label="Templates">
        <h2>Templates</h2>
        <ul class="templates">
          {TEMPLATES.map(({ id, title, description, load }) => (
            <li key={id}>
              <button type="button" onClick={() => openScene(load, `${id}.json`)}>
                <img src={PICTURES[`./pictures/${id}.jpg`]} alt="" />
                <strong>{title}</strong>
                <span class="note">{description}</span>
              </button>
            </li>
          ))}
        </ul>
      </section>
      <Notice />
    </main>
  );
}
