import { SCRIPT_EXAMPLES } from "../../game/examples.ts";
import { cameraOf, scriptsOf } from "../../scene/data.ts";
import type { SceneEntity } from "../../scene/types.ts";
import { withCollider, withData, withRagdoll, withRigidBody } from "../model/components.ts";
import { addIgnoredPair, addJoint } from "../model/joints.ts";
import { patch } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { AddMenu, type MenuItem } from "../ui/menu.tsx";
import type { EntityProps } from "./section.tsx";

export function AddComponent({ entity }: EntityProps) {
  const workspace = useWorkspace();
  const { rigidBody, collider, character, ragdoll } = entity;
  const component = (
    label: string,
    blocker: unknown,
    add: (old: SceneEntity) => SceneEntity,
  ): MenuItem => ({
    label,
    disabled: Boolean(blocker),
    run: () => workspace.editSelected(`Add ${label}`, add),
  });
  const cannotLink = !(rigidBody ?? collider);
  async function addScript(source: string) {
    const scripts = [...scriptsOf(entity), source];
    const added = await workspace.editSelected("Add a script", (old) => withData(old, { scripts }));
    if (added) workspace.openScript(scripts.length - 1);
  }
  return (
    <AddMenu
      label="Add component"
      items={[
        component("RigidBody", rigidBody ?? character, withRigidBody),
        component("Collider", collider ?? character, withCollider),
        component("Character", character ?? rigidBody ?? collider ?? entity.static, (old) =>
          patch(old, { character: {} }),
        ),
        component("Ragdoll", ragdoll, withRagdoll),
        component("Camera", cameraOf(entity), (old) => withData(old, { camera: {} })),
        {
          label: "Joint",
          startsGroup: true,
          disabled: cannotLink,
          run: () =>
            workspace.editAtSelection("Add a joint", (scene, path) =>
              addJoint(scene, path, "hinge"),
            ),
        },
        {
          label: "Ignored pair",
          disabled: cannotLink,
          run: () => workspace.editAtSelection("Add a pair", addIgnoredPair),
        },
        ...SCRIPT_EXAMPLES.map(({ title, source }, index) => ({
          label: `Script: ${title}`,
          startsGroup: index === 0,
          run: () => addScript(source),
        })),
      ]}
    />
  );
}
