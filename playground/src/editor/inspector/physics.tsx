import { patch, unlessEmpty } from "../model/tree.ts";
import { AllFields } from "./fields.tsx";
import { type EntityProps, Section } from "./section.tsx";
import { Shapes } from "./shapes.tsx";
import { useComponent } from "./use-component.ts";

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
      <AllFields of="character" keys={CHARACTER} value={entity.character} onChange={set} />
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
