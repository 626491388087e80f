import { useMemo } from "preact/hooks";
import type { SceneFile, SceneJoint } from "../../scene/types.ts";
import {
  holdsOf,
  JOINT_KEYS,
  JOINT_KINDS,
  type JointKind,
  kindOf,
  partnersOf,
  placedByAnchors,
  placedByPoint,
  withKind,
  withOwnName,
} from "../model/joints.ts";
import { entityAt, labelOf, type Path, patch, unlessEmpty } from "../model/tree.ts";
import { tell } from "../state/notices.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Disclosure, Row, Select } from "../ui/inputs.tsx";
import { Fields } from "./fields.tsx";
import { inWords } from "./schema.ts";
import { Section } from "./section.tsx";

const MOST_PARTNERS = 200;
const ANCHORS = ["anchorA", "anchorB", "frameA", "frameB"];

interface PartnerProps {
  label: string;
  name: string;
  partners: Path[];
  /** Gives the scene that links to the entity of this name. */
  link(scene: SceneFile, name: string): SceneFile;
}

function Partner({ label, name, partners, link }: PartnerProps) {
  const workspace = useWorkspace();
  const scene = workspace.project.view.value;
  // In an order that does not depend on the choice, so that the arrow keys reach each in turn.
  const options = partners.map(
    (path, index) => [String(index), labelOf(entityAt(scene, path))] as const,
  );
  const chosen = partners.findIndex((path) => entityAt(scene, path).name === name);
  const choose = (index: string) =>
    workspace.edit(label, (old) => ({ scene: link(...withOwnName(old, partners[Number(index)])) }));
  return (
    <Row label={label}>
      <Select
        label={label}
        value={String(chosen)}
        options={chosen < 0 ? [["-1", name], ...options] : options}
        onChange={choose}
      />
    </Row>
  );
}

interface JointProps {
  joint: SceneJoint;
  onChange(joint: SceneJoint, label: string): void;
}

function Motor({ joint, onChange }: JointProps) {
  const kind = kindOf(joint);
  const motor = joint.motor as object | undefined;
  const [speed, target] =
    kind === "ball" ? ["angularVelocity", "rotation"] : ["velocity", "position"];
  const starts: Record<string, object | undefined> = {
    speed: { [speed]: kind === "ball" ? [0, 1, 0] : 1 },
    target: { [target]: kind === "ball" ? [0, 0, 0, 1] : 0, stiffness: 100, damping: 10 },
  };
  const mode = !motor ? "none" : target in motor ? "target" : "speed";
  const set = (next: object | undefined) => onChange(patch(joint, { motor: next }), "Motor");
  const options = [
    ["none", "None"],
    ["speed", "Holds a speed"],
    ["target", "Seeks a target"],
  ] as const;
  return (
    <>
      <Row label="Motor">
        <Select
          label="Motor"
          value={mode}
          options={options}
          onChange={(next) => set(starts[next])}
        />
      </Row>
      {motor && (
        <Fields
          of="motor"
          keys={[...(mode === "target" ? [target, "stiffness", "damping"] : []), speed, "maxForce"]}
          angles={kind === "hinge" ? [target] : []}
          value={motor}
          onChange={(next) =>
            set(
              mode === "target"
                ? { [target]: Reflect.get(starts.target ?? {}, target), ...next }
                : next,
            )
          }
        />
      )}
    </>
  );
}

function JointFields({ joint, onChange }: JointProps) {
  const { project } = useWorkspace();
  const kind = kindOf(joint);
  const own: string[] = JOINT_KEYS[kind];
  // A key may have two names, of which a file may have only one.
  const alias = ["twistLimits", "restLength", "maxLength"].find((key) => key in joint);
  const hidden = [
    "motor",
    ...(alias ? ["limits", "length"] : ["twistLimits", "restLength", "maxLength"]),
  ];
  const angles = kind === "slider" ? [] : ["limits", "twistLimits", "coneLimit"];
  const fields = { of: "joint", value: joint, onChange, angles } as const;
  const hasMotor = own.includes("motor");
  function place(by: string) {
    const scene = project.view.peek();
    onChange((by === "at" ? placedByPoint : placedByAnchors)(scene, joint), "Placed by");
    const [a, b] = holdsOf(scene, joint);
    if (a.point.distanceTo(b.point) > 1e-3 || a.rotation.angleTo(b.rotation) > 1e-3) {
      tell("Its two ends did not line up, and now start from one point. Undo brings both back.");
    }
  }
  return (
    <>
      <Row label="Kind">
        <Select
          label="Kind"
          value={kind}
          options={JOINT_KINDS.map((one) => [one, inWords(one)])}
          onChange={(next) => onChange(withKind(joint, next as JointKind), "Kind")}
        />
      </Row>
      <Row label="Placed by">
        <Select
          label="Placed by"
          value={joint.at ? "at" : "anchors"}
          options={[
            ["at", "A point in the world"],
            ["anchors", "Anchors on each"],
          ]}
          onChange={place}
        />
      </Row>
      <Fields
        {...fields}
        keys={[
          ...(joint.at ? ["at"] : ANCHORS.slice(0, 2)),
          ...(hasMotor ? ["axis"] : []),
          ...own.filter((key) => !hidden.includes(key)),
        ]}
      />
      {hasMotor && <Motor joint={joint} onChange={onChange} />}
      <Disclosure summary="More">
        <Fields
          {...fields}
          keys={[
            "collide",
            "breakForce",
            "breakTorque",
            ...(joint.at ? [] : ANCHORS.slice(2)),
            "name",
            "id",
          ]}
        />
      </Disclosure>
    </>
  );
}

/** The scene's joints and ignored pairs that name the selected entity. */
export function LinkSections({ name, path }: { name: string; path: Path }) {
  const workspace = useWorkspace();
  const scene = workspace.project.view.value;
  const joints = [...(scene.joints ?? []).entries()].filter(
    ([, { a, b }]) => a === name || b === name,
  );
  const pairs = [...(scene.ignoredPairs ?? []).entries()].filter(([, pair]) => pair.includes(name));
  const isLinked = joints.length + pairs.length > 0;
  const partners = useMemo(
    () => (isLinked ? partnersOf(scene, path).slice(0, MOST_PARTNERS) : []),
    [scene, path, isLinked],
  );
  const withJoint = (old: SceneFile, index: number, ...joint: SceneJoint[]) =>
    patch(old, { joints: unlessEmpty(old.joints?.toSpliced(index, 1, ...joint) ?? []) });
  const withPair = (old: SceneFile, index: number, ...pair: [string, string][]) =>
    patch(old, { ignoredPairs: unlessEmpty(old.ignoredPairs?.toSpliced(index, 1, ...pair) ?? []) });
  if (!isLinked) return null;
  return (
    <Section title="Joints">
      {joints.map(([index, joint], shown) => {
        const end = joint.a === name ? "b" : "a";
        const set = (label: string, ...next: SceneJoint[]) =>
          workspace.edit(label, (old) => ({ scene: withJoint(old, index, ...next) }));
        return (
          <Section
            key={index}
            title={`Joint ${shown + 1}`}
            isCard
            onRemove={() => set("Remove a joint")}
          >
            <Partner
              label={`Joined to (${end.toUpperCase()})`}
              name={joint[end]}
              partners={partners}
              link={(old, other) => withJoint(old, index, patch(joint, { [end]: other }))}
            />
            <JointFields joint={joint} onChange={(next, label) => set(label, next)} />
          </Section>
        );
      })}
      {pairs.map(([index, [a, b]], shown) => (
        <Section
          key={`pair ${index}`}
          title={`Ignored pair ${shown + 1}`}
          isCard
          onRemove={() =>
            workspace.edit("Remove a pair", (old) => ({ scene: withPair(old, index) }))
          }
        >
          <Partner
            label="Passes through"
            name={a === name ? b : a}
            partners={partners}
            link={(old, other) => withPair(old, index, a === name ? [a, other] : [other, b])}
          />
        </Section>
      ))}
    </Section>
  );
}
