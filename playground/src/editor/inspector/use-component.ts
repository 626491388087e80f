import type { SceneEntity } from "../../scene/types.ts";
import { patch } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";

/** Gives what sets one component of the selected entity, and what removes it. */
export function useComponent<Key extends keyof SceneEntity>(key: Key) {
  const workspace = useWorkspace();
  const set = (value: SceneEntity[Key], label: string) =>
    workspace.editSelected(label, (entity) => patch(entity, { [key]: value }));
  return [set, () => set(undefined, "Remove a component")] as const;
}
