import { MathUtils } from "three";
import { type Pose, tidy } from "../model/pose.ts";
import { type Changes, patch } from "../model/tree.ts";
import {
  Checkbox,
  Disclosure,
  LabelledCheckbox,
  NumberInput,
  Row,
  Select,
  TextInput,
  VectorInput,
} from "../ui/inputs.tsx";
import { Angles, AXES } from "./angles.tsx";
import { type Definition, inWords, keysOf, type Rule, ruleOf } from "./schema.ts";

const NO_LOCKS = [false, false, false];

interface FieldProps {
  label: string;
  rule: Rule;
  value: unknown;
  isAngle: boolean;
  onChange(value: unknown): void;
}

function Layers({ label, rule, value, onChange }: FieldProps) {
  const all = rule.items?.enum ?? [];
  const chosen = (value ?? rule.default ?? all) as string[];
  const summary = chosen.length === all.length ? "All layers" : chosen.join(", ") || "Nothing";
  /** The others keep the order that the author gave them. */
  function plus(layer: string) {
    const place = chosen.findLastIndex((one) => all.indexOf(one) < all.indexOf(layer)) + 1;
    return chosen.toSpliced(place, 0, layer);
  }
  return (
    <Disclosure summary={summary}>
      <div class="layers">
        {all.map((layer) => (
          <LabelledCheckbox
            key={layer}
            label={`${label} ${layer}`}
            text={layer}
            value={chosen.includes(layer)}
            onChange={(isOn) =>
              onChange(isOn ? plus(layer) : chosen.filter((one) => one !== layer))
            }
          />
        ))}
      </div>
    </Disclosure>
  );
}

function Locks({ label, value = NO_LOCKS, onChange }: FieldProps) {
  const locks = value as boolean[];
  return (
    <div class="vector">
      {AXES.map((axis, index) => (
        <LabelledCheckbox
          key={axis}
          label={`${label} ${axis}`}
          text={axis}
          value={locks[index]}
          onChange={(isOn) => onChange(locks.with(index, isOn))}
        />
      ))}
    </div>
  );
}

function Numbers({ label, rule, value, isAngle, onChange }: FieldProps) {
  const shown = (part: number) => (isAngle ? tidy(MathUtils.radToDeg(part), 3) : part);
  const stored = (part: number) => (isAngle ? tidy(MathUtils.degToRad(part), 7) : part);
  if (rule.type !== "array") {
    return (
      <NumberInput
        label={label}
        value={typeof value === "number" ? shown(value) : undefined}
        placeholder={String(rule.default ?? "auto")}
        onChange={(next) => onChange(next === undefined ? next : stored(next))}
      />
    );
  }
  if (rule.maxItems === 4) {
    return <Angles label={label} value={value as Pose["rotation"]} onChange={onChange} />;
  }
  const parts = rule.maxItems === 2 ? ["min", "max"] : AXES;
  const fallback = rule.default as number[] | undefined;
  // An inertia of zero is refused, so the other two parts could never wait for their turn.
  const unset = parts.map(() => ((rule.items?.minimum ?? 0) > 0 ? 1 : 0));
  const written = (value ?? fallback) as number[] | undefined;
  return (
    <VectorInput
      label={label}
      parts={parts}
      fallback={fallback ?? unset}
      placeholder={fallback ? undefined : "–"}
      value={written?.map(shown)}
      onChange={(next, index) =>
        onChange(next && (written ?? unset).with(index, stored(next[index])))
      }
    />
  );
}

function Control(props: FieldProps) {
  const { label, rule, value, onChange } = props;
  if (rule.type === "boolean") {
    const isOn = Boolean(value ?? rule.default);
    return <Checkbox kind="switch" label={label} value={isOn} onChange={onChange} />;
  }
  if (rule.type === "string") {
    return (
      <TextInput
        label={label}
        value={String(value ?? "")}
        onChange={(text) => onChange(text || undefined)}
      />
    );
  }
  if (rule.enum) {
    const chosen = String(value ?? rule.default ?? "");
    const offered = rule.enum.filter((option) => option === chosen || !SYNONYMS.has(option));
    const options = [...(rule.default ? [] : [""]), ...offered];
    return (
      <Select
        label={label}
        value={chosen}
        options={options.map((option) => [option, inWords(option || "auto")])}
        onChange={(next) => onChange(next || undefined)}
      />
    );
  }
  if (rule.items?.enum) return <Layers {...props} />;
  return rule.items?.type === "boolean" ? <Locks {...props} /> : <Numbers {...props} />;
}

/** Other names for a value, which are offered only where a file has them. */
const SYNONYMS = new Set(["static", "spherical", "revolute", "prismatic"]);

interface Props<T> {
  of: Definition;
  keys: readonly string[];
  value: T;
  /** Keys in radians, which are shown in degrees. */
  angles?: readonly string[];
  /** What keys that are left out mean here, if the schema cannot say. */
  defaults?: object;
  onChange(value: T, label: string): void;
}

/** What a key that is left out stands for. */
function defaultOf(rule: Rule): unknown {
  if (rule.items?.type === "boolean") return NO_LOCKS;
  return rule.default ?? (rule.maxItems === 4 ? [0, 0, 0, 1] : undefined);
}

/** A row for each key. */
export function Fields<T extends object>({
  of,
  keys,
  value,
  angles,
  defaults,
  onChange,
}: Props<T>) {
  return keys.map((key) => {
    const written = ruleOf(of, key);
    const rule = { ...written, default: Reflect.get(defaults ?? {}, key) ?? written.default };
    const label = inWords(key);
    const isAngle = angles?.includes(key) ?? false;
    const inDegrees = isAngle || rule.maxItems === 4;
    const set = (next: unknown) =>
      onChange(patch(value, { [key]: next } as Changes<T>, { [key]: defaultOf(rule) }), label);
    return (
      <Row
        key={key}
        label={inDegrees ? `${label} °` : label}
        hint={inDegrees ? "In degrees." : rule.description}
      >
        <Control
          label={label}
          rule={rule}
          value={Reflect.get(value, key)}
          isAngle={isAngle}
          onChange={set}
        />
      </Row>
    );
  });
}

/** `keys`, and under "More" all others that the schema has but those in `except`. */
export function AllFields<T extends object>(props: Props<T> & { except?: readonly string[] }) {
  const { of, keys, except = [], value } = props;
  const rest = keysOf(of).filter((key) => !keys.includes(key) && !except.includes(key));
  const set = rest.filter((key) => key in value).length;
  return (
    <>
      <Fields {...props} />
      <Disclosure summary={set > 0 ? `More (${set} set)` : "More"}>
        <Fields {...props} keys={rest} />
      </Disclosure>
    </>
  );
}
