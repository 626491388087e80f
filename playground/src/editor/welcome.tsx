import { FilePlus, FolderOpen, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { TEMPLATES } from "../../templates/index.ts";
import { discardDraft, type ListedDraft, listDrafts } from "./state/drafts.ts";
import { chooseScene, EMPTY_SCENE, openDraft, openScene } from "./state/files.ts";
import { attempt } from "./state/notices.ts";
import { Button } from "./ui/button.tsx";
import { Dialog } from "./ui/dialog.tsx";
import { Logo } from "./ui/logo.tsx";
import { Notice } from "./ui/notice.tsx";

const PICTURES = import.meta.glob<string>("./pictures/*.jpg", { eager: true, import: "default" });

interface DraftListProps {
  title: string;
  note?: string;
  drafts: ListedDraft[];
  onContinue(draft: ListedDraft): void;
  onDiscard(draft: ListedDraft): void;
}

function DraftList({ title, note, drafts, onContinue, onDiscard }: DraftListProps) {
  if (drafts.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {note && <p class="note">{note}</p>}
      <ul class="drafts">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <div class="spacer">
              <strong class="clipped">{draft.name}</strong>
              <span class="note clipped">
                {new Date(draft.time).toLocaleString([], {
                  dateStyle: "short",
                  timeStyle: "short",
                })}
                {draft.gist && ` · ${draft.gist}`}
              </span>
            </div>
            {draft.isOpen ? (
              <span class="note">Open in another tab</span>
            ) : (
              <>
                <Button label="Continue" kind="outlined" onClick={() => onContinue(draft)} />
                <Button
                  label={`Discard ${draft.name}`}
                  icon={Trash2}
                  iconOnly
                  onClick={() => onDiscard(draft)}
                />
              </>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Drafts() {
  const [drafts, setDrafts] = useState<ListedDraft[]>([]);
  const [doomed, setDoomed] = useState<ListedDraft>();
  // A browser that allows no storage has no drafts.
  const refresh = () => listDrafts().then(setDrafts, () => {});
  useEffect(() => {
    refresh();
    addEventListener("focus", refresh); // Other tabs may have come and gone.
    return () => removeEventListener("focus", refresh);
  }, []);
  const close = () => setDoomed(undefined);
  const actions = {
    onContinue: ({ id }: ListedDraft) => openDraft(id).then(refresh),
    onDiscard: setDoomed,
  };
  return (
    <>
      <DraftList
        title="Unsaved work"
        drafts={drafts.filter((one) => one.isUnsaved && !one.isDownloaded)}
        {...actions}
      />
      <DraftList
        title="Downloaded"
        note="A download may fail unseen, so each is kept here until you open its file."
        drafts={drafts.filter(({ isDownloaded }) => isDownloaded)}
        {...actions}
      />
      {doomed && (
        <Dialog
          title={doomed.isDownloaded ? "Discard this copy?" : "Discard unsaved work?"}
          onClose={close}
        >
          <p class="note">
            {doomed.isDownloaded
              ? `Make sure that ${doomed.name} is among your downloads.`
              : `The changes to ${doomed.name} are in no file, and cannot be brought back.`}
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
    </>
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
            onClick={() => openScene(async () => EMPTY_SCENE, "scene")}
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
              <button type="button" onClick={() => openScene(load, id)}>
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
