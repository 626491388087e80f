import { effect } from "@preact/signals";
import { render } from "preact";
import { Editor } from "./editor.tsx";
import { identityOf } from "./model/tree.ts";
import { draftOfThisTab } from "./state/drafts.ts";
import { current, droppedFiles, openDraft, takeFiles } from "./state/files.ts";
import { Welcome } from "./welcome.tsx";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/narrow.css";
import "./styles/welcome.css";

function App() {
  const workspace = current.value;
  return workspace ? <Editor key={identityOf(workspace)} workspace={workspace} /> : <Welcome />;
}

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const spot =
    event.target instanceof HTMLCanvasElement ? current.peek()?.camera?.spotAt(event) : undefined;
  takeFiles(droppedFiles(event.dataTransfer), spot);
});

effect(() => {
  const name = current.value?.project.name.value;
  document.title = name ? `${name} · Plumb playground` : "Plumb playground";
});

async function start() {
  const draft = draftOfThisTab();
  if (draft) await openDraft(draft);
  render(<App />, document.getElementById("app") ?? document.body);
}

start();
