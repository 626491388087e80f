import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { rename } from "../model/edits.ts";
import { identityOf, type Path, patch } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { LabelledCheckbox, TextInput } from "../ui/inputs.tsx";
import { AddComponent } from "./add-component.tsx";
import { CameraSection } from "./camera.tsx";
import { LinkSections } from "./joints.tsx";
import { LookSection } from "./look.tsx";
import { CharacterSection, ColliderSection, RigidBodySection } from "./physics.tsx";
import { RagdollSection } from "./ragdoll.tsx";
import { ScriptsSection } from "./scripts.tsx";
import type { EntityProps } from "./section.tsx";
import { TransformSection } from "./transform.tsx";

export const NAME_FIELD = "entity-name";

/** Nothing checks `data`, so a file's may be of any form. */
function GuardedLook({ entity }: EntityProps) {
  const [error] = useErrorBoundary();
  return error ? (
    <p class="section note">Its look is not in a form that can be edited.</p>
  ) : (
    <LookSection entity={entity} />
  );
}

/** Scrolls to each component, shape or joint that appears within an element. */
function useShowingNewSections() {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new MutationObserver((changes) => {
      const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
      const section = added.find((node) => node.nodeName === "SECTION") as Element | undefined;
      section?.scrollIntoView({ block: "nearest" });
    });
    if (list.current) observer.observe(list.current, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  return list;
}

function EntityFields({ entity, path }: EntityProps & { path: Path }) {
  const workspace = useWorkspace();
  const isPlaying = workspace.isPlaying.value;
  const list = useShowingNewSections();
  return (
    <div ref={list} class="scrolls">
      <fieldset class="section inline" disabled={isPlaying}>
        <TextInput
          id={NAME_FIELD}
          label="Name"
          placeholder="unnamed"
          value={entity.name ?? ""}
          onChange={(name) => workspace.edit("Rename", (scene) => rename(scene, path, name))}
        />
        <LabelledCheckbox
          kind="switch"
          label="Static"
          hint="Scenery: its body is fixed, whatever its RigidBody says."
          value={entity.static ?? false}
          onChange={(isOn) =>
            workspace.editSelected("Static", (old) =>
              patch(old, { static: isOn }, { static: false }),
            )
          }
        />
      </fieldset>
      <TransformSection />
      {isPlaying && <p class="section note">Moves last until Stop. Stop to edit the rest.</p>}
      <ScriptsSection entity={entity} />
      <fieldset disabled={isPlaying}>
        <RigidBodySection entity={entity} />
        <CharacterSection entity={entity} />
        <ColliderSection entity={entity} />
        {entity.name !== undefined && <LinkSections name={entity.name} path={path} />}
        <RagdollSection entity={entity} />
        <CameraSection entity={entity} />
        <GuardedLook entity={entity} />
      </fieldset>
    </div>
  );
}

export function Inspector() {
  const { project, isPlaying } = useWorkspace();
  const [entity, path] = [project.selected.value, project.selection.value];
  return (
    <aside class="panel inspector" aria-label="Inspector">
      <header>
        <h2>Inspector</h2>
        <fieldset disabled={isPlaying.value}>{entity && <AddComponent entity={entity} />}</fieldset>
      </header>
      {entity && path ? (
        <EntityFields key={identityOf(entity)} entity={entity} path={path} />
      ) : (
        <p class="note empty">Select something in the view or in the hierarchy.</p>
      )}
    </aside>
  );
}
