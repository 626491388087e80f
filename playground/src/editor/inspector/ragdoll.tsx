import { Plus } from "lucide-preact";
import type { RagdollBone } from "plumb-physics/three";
import { boneNames } from "../model/components.ts";
import { patch, unlessEmpty } from "../model/tree.ts";
import { Button } from "../ui/button.tsx";
import { Row, Select } from "../ui/inputs.tsx";
import { Fields } from "./fields.tsx";
import { type EntityProps, Section } from "./section.tsx";
import { useComponent } from "./use-component.ts";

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
