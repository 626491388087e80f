import type { ColliderShape } from "plumb-physics/three";
import { SHAPES } from "../model/components.ts";
import { patch } from "../model/tree.ts";
import { Disclosure, NumberInput, Row, Select, TextInput, VectorInput } from "../ui/inputs.tsx";
import { AddMenu } from "../ui/menu.tsx";
import { AXES } from "./angles.tsx";
import { AllFields, Fields } from "./fields.tsx";
import { inWords } from "./schema.ts";
import { Section } from "./section.tsx";

/** A shape, or the figure within a 2D one. */
type Keys = Record<string, unknown>;

const FORMS = [
  "box",
  "roundBox",
  "sphere",
  "capsule",
  "cylinder",
  "cone",
  "convexHull",
  "trimesh",
  "heightfield",
  "shape2d",
  "compound",
];
const MATERIAL = ["sensor", "layer", "mask", "friction", "restitution"];

function kindOf(shape: Keys): string {
  if (shape.shape2d) return `2D ${Object.keys(shape.shape2d).find((key) => key !== "depth")}`;
  return inWords(FORMS.find((form) => form in shape) ?? "unknown");
}

function withKind(shape: Keys, kind: string): Keys {
  const cleared = Object.fromEntries(FORMS.map((form) => [form, undefined]));
  return patch(shape, { ...cleared, ...SHAPES[kind as keyof typeof SHAPES] });
}

interface Props<T> {
  value: T;
  onChange(value: T, label: string): void;
}

function Points({ value, perPoint, onChange }: Props<unknown[]> & { perPoint: number }) {
  const numbers = value.flat();
  const pointsOf = (list: unknown[]) =>
    Array.from({ length: Math.ceil(list.length / perPoint) }, (_, at) =>
      list.slice(at * perPoint, (at + 1) * perPoint),
    );
  function read(word: string, index: number) {
    if (word === String(numbers[index])) return numbers[index]; // It may be a negative zero.
    // What is no number is passed on as it is, and the engine says so.
    return Number.isFinite(Number(word)) ? Number(word) : word;
  }
  function set(text: string) {
    const typed = (text.match(/[^\s,]+/g) ?? []).map(read);
    onChange(Array.isArray(value[0]) ? pointsOf(typed) : typed, "Points");
  }
  return (
    <Row label="Points" hint={`${perPoint} numbers for each point.`}>
      <TextInput
        label="Points"
        value={pointsOf(numbers)
          .map((point) => point.join(" "))
          .join(", ")}
        onChange={set}
      />
    </Row>
  );
}

function Size({ value: shape, onChange }: Props<Keys>) {
  const set = (key: string) => (size: unknown) => {
    if (size !== undefined) onChange(patch(shape, { [key]: size }), "Size");
  };
  const number = (label: string, value: unknown, change: (value: number) => void) => (
    <Row label={label}>
      <NumberInput
        label={label}
        value={Number(value)}
        onChange={(next) => next !== undefined && change(next)}
      />
    </Row>
  );
  return Object.entries(shape).map(([key, size]) => {
    if (key === "sphere" || key === "circle") return number("Radius", size, set(key));
    if (key === "shape2d") {
      const figure = size as Keys;
      return [
        <Size key={key} value={figure} onChange={set(key)} />,
        number("Depth", figure.depth ?? 1, (depth) => set(key)(patch(figure, { depth }))),
      ];
    }
    if (key === "trimesh" || key === "heightfield") {
      const { vertices, indices, rows, columns } = size as Partial<Record<string, number[]>>;
      const triangles = (indices?.length ?? (vertices?.length ?? 0) / 3) / 3;
      const text = vertices
        ? `${triangles.toLocaleString("en")} triangles`
        : `${rows} × ${columns} heights`;
      return (
        <Row key={key} label="Size">
          <p class="value">{text}</p>
        </Row>
      );
    }
    if (!Array.isArray(size) || ["position", "rotation", "mask", "surfaceVelocity"].includes(key))
      return null;
    if (key === "compound")
      return <Shapes key={key} noun="Part" value={size} onChange={set(key)} isSolid />;
    if (key === "convexHull" || key === "polygon") {
      return (
        <Points key={key} value={size} perPoint={key === "polygon" ? 2 : 3} onChange={set(key)} />
      );
    }
    const part = (label: string, index: number) =>
      number(label, size[index], (next) => set(key)(size.with(index, next)));
    if (["capsule", "cylinder", "cone"].includes(key))
      return [part("Half height", 0), part("Radius", 1)];
    return [
      <Row key={key} label="Half extents">
        <VectorInput
          label="Half extents"
          parts={AXES.slice(0, size.length)}
          value={size}
          fallback={size}
          onChange={set(key)}
        />
      </Row>,
      key === "roundBox" && part("Radius", 3),
    ];
  });
}

interface ShapesProps extends Props<readonly ColliderShape[]> {
  noun: string;
  /** Whether they collide, and so have a material. */
  isSolid: boolean;
  /** The material that they inherit. */
  defaults?: object;
}

export function Shapes({ noun, value, onChange, isSolid, defaults }: ShapesProps) {
  const shapes = value as readonly Keys[];
  const set = (next: readonly Keys[], label: string) =>
    onChange(next as readonly ColliderShape[], label);
  const change = (index: number) => (shape: Keys, label: string) => {
    // A body's solid shapes must agree on this one.
    const { oneWay } = shape;
    const agree = (other: Keys) =>
      oneWay === shapes[index].oneWay || other.sensor ? other : patch(other, { oneWay });
    set(shapes.map(agree).with(index, shape), label);
  };
  const kinds = Object.keys(SHAPES);
  return (
    <>
      {shapes.map((shape, index) => {
        const kind = kindOf(shape);
        const fields = { of: "shape", value: shape, onChange: change(index), defaults } as const;
        return (
          <Section
            key={index}
            title={`${noun} ${index + 1}`}
            isCard
            onRemove={() => set(shapes.toSpliced(index, 1), "Remove a shape")}
          >
            <Row label="Kind">
              <Select
                label="Kind"
                value={kind}
                options={[...new Set([...kinds, kind])].map((option) => [option, option])}
                onChange={(next) => change(index)(withKind(shape, next), "Kind")}
              />
            </Row>
            <Size value={shape} onChange={change(index)} />
            <Disclosure summary="Placement" isOpenAtFirst={shapes.length > 1}>
              <Fields {...fields} keys={["position", "rotation"]} />
            </Disclosure>
            {isSolid && (
              <AllFields {...fields} keys={MATERIAL} except={[...FORMS, "position", "rotation"]} />
            )}
          </Section>
        );
      })}
      <AddMenu
        label={`Add ${noun.toLowerCase()}`}
        items={kinds.map((kind) => ({
          label: kind,
          run: () => set([...shapes, withKind({}, kind)], "Add a shape"),
        }))}
      />
    </>
  );
}
