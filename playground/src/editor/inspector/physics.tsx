import { Plus } from "lucide-preact";
import type { RagdollBone } from "plumb-physics/three";
import type { SceneEntity } from "../../scene/types.ts";
import { boneNames } from "../model/components.ts";
import { patch, unlessEmpty } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";
import { Row, Select } from "../ui/inputs.tsx";
import { AllFields, Fields } from "./fields.tsx";
import type { EntityProps } from "./look.tsx";
import { Section } from "./section.tsx";
import { Shapes } from "./shapes.tsx";

const BODY = [
  "type",
  "mass",
  "gravityScale",
  "linearDamping",
  "angularDamping",
  "linearVelocity",
  "lockRotation",
  "ccd",
];
const CHARACTER = [
  "radius",
  "halfHeight",
  "maxSpeed",
  "jumpVelocity",
  "stepHeight",
  "maxSlopeClimb",
  "layer",
  "mask",
];
const CHARACTER_DEFAULTS = { mask: ["Level", "Player", "Enemy", "Prop", "Trigger"] };

/** Gives what sets one component of the selected entity, and what removes it. */
function useComponent<Key extends keyof SceneEntity>(key: Key) {
  const workspace = useWorkspace();
  const set = (value: SceneEntity[Key], label: string) =>
    workspace.editSelected(label, (entity) => patch(entity, { [key]: value }));
  return [set, () => set(undefined, "Remove a component")] as const;
}

export function RigidBodySection({ entity }: EntityProps) {
  const [set, remove] = useComponent("rigidBody");
  if (!entity.rigidBody) return null;
  return (
    <Section title="RigidBody" onRemove={remove}>
      {entity.static && <p class="note">It will not move while Static is on.</p>}
      <AllFields of="rigidBody" keys={BODY} value={entity.rigidBody} onChange={set} />
    </Section>
  );
}

export function CharacterSection({ entity }: EntityProps) {
  const [set, remove] = useComponent("character");
  if (!entity.character) return null;
  return (
    <Section title="Character" onRemove={remove}>
      <AllFields
        of="character"
        keys={CHARACTER}
        defaults={CHARACTER_DEFAULTS}
        value={entity.character}
        onChange={set}
      />
    </Section>
  );
}

export function ColliderSection({ entity: { collider, rigidBody } }: EntityProps) {
  const [set, remove] = useComponent("collider");
  if (!collider) return null;
  return (
    <Section title="Collider" onRemove={remove}>
      <Shapes
        noun="Shape"
        isSolid
        defaults={rigidBody}
        value={collider.shapes}
        onChange={(shapes, label) => set(unlessEmpty(shapes) && patch(collider, { shapes }), label)}
      />
    </Section>
  );
}

function boneKeys({ joint = "ball" }: RagdollBone): string[] {
  if (joint === "fixed") return [];
  return /hinge|revolute/.test(joint) ? ["limits", "axis"] : ["limits", "coneLimit"];
}

export function RagdollSection({ entity }: EntityProps) {
  const [set, remove] = useComponent("ragdoll");
  const { ragdoll } = entity;
  if (!ragdoll) return null;
  const { bones = [] } = ragdoll;
  const free = boneNames(entity).filter((name) => !bones.some(({ bone }) => bone === name));
  const setBones = (next: readonly RagdollBone[]) =>
    set(patch(ragdoll, { bones: unlessEmpty(next) }), "Bones");
  function setBone(index: number, bone: RagdollBone) {
    const others = { limits: undefined, axis: undefined, coneLimit: undefined };
    setBones(bones.with(index, bone.joint === bones[index].joint ? bone : patch(bone, others)));
  }
  return (
    <Section title="Ragdoll" onRemove={remove}>
      <p class="note">
        A script turns it on with <code>api.ragdoll(true)</code>.
        {bones.length === 0 && " With no bones listed, a humanoid is fitted by their names."}
      </p>
      <Fields of="ragdoll" keys={["mass"]} value={ragdoll} onChange={set} />
      {bones.map((bone, index) => (
        <Section
          key={index}
          title={`Bone ${index + 1}`}
          isCard
          onRemove={() => setBones(bones.toSpliced(index, 1))}
        >
          <Row label="Entity">
            <Select
              label="Entity"
              value={bone.bone}
              options={[bone.bone, ...free].map((name) => [name, name])}
              onChange={(name) => setBone(index, patch(bone, { bone: name }))}
            />
          </Row>
          <Fields
            of="bone"
            keys={["radius", "joint", ...boneKeys(bone)]}
            angles={["limits", "coneLimit"]}
            value={bone}
            onChange={(next) => setBone(index, next)}
          />
        </Section>
      ))}
      <Button
        label="Add bone"
        icon={Plus}
        kind="outlined"
        disabled={free.length === 0}
        onClick={() => setBones([...bones, { bone: free[0] }])}
      />
    </Section>
  );
}
