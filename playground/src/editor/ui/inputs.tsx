// Each shows the value that it is given, so one whose change is refused goes back by itself.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

/** What is typed counts on Enter or on leaving the field, and Escape drops it. */
function useDraft(text: string, commit: (input: HTMLInputElement) => void) {
  const [draft, setDraft] = useState<string>();
  return {
    value: draft ?? text,
    "data-idle": draft === undefined || undefined,
    onInput: (event: Event) => setDraft((event.target as HTMLInputElement).value),
    onChange(event: Event) {
      const input = event.target as HTMLInputElement;
      if (input.value !== text) commit(input);
      setDraft(undefined);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Escape" || draft === undefined) return;
      event.preventDefault();
      setDraft(undefined);
    },
  };
}

export function TextInput({
  label,
  value,
  onChange,
  ...rest
}: Props<string> & { placeholder?: string; id?: string }) {
  const draft = useDraft(value, (input) => onChange(input.value));
  return (
    <input
      type="text"
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      {...rest}
      {...draft}
    />
  );
}

/** An empty field is `undefined`. */
export function NumberInput(props: Props<number | undefined> & { placeholder?: string }) {
  const { label, value, placeholder, onChange } = props;
  const text =
    value === undefined
      ? ""
      : String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
  const draft = useDraft(text, (input) => {
    if (!input.validity.badInput) onChange(input.value === "" ? undefined : input.valueAsNumber);
  });
  return <input type="number" step="any" aria-label={label} placeholder={placeholder} {...draft} />;
}

interface VectorProps extends Omit<Props<readonly number[] | undefined>, "onChange"> {
  /** `index` is of the part that was typed in. */
  onChange(value: readonly number[] | undefined, index: number): void;
  parts: readonly string[];
  /** Stands in for a part that is left empty. */
  fallback: readonly number[];
  /** Shown while there is no value, if the fallback would mislead. */
  placeholder?: string;
}

/** Emptying a part of an optional vector, which has a placeholder, unsets all of it. */
export function VectorInput({ label, value, onChange, parts, fallback, placeholder }: VectorProps) {
  return (
    <div class="vector">
      {parts.map((part, index) => (
        <span key={part} data-part={part.length === 1 ? part : undefined} title={part}>
          <NumberInput
            label={`${label} ${part}`}
            value={value?.[index]}
            placeholder={placeholder ?? String(fallback[index])}
            onChange={(next) =>
              onChange(
                next === undefined && placeholder
                  ? undefined
                  : (value ?? fallback).with(index, next ?? fallback[index]),
                index,
              )
            }
          />
        </span>
      ))}
    </div>
  );
}

type CheckboxProps = Props<boolean> & { kind?: "switch" };

export function Checkbox({ label, value, onChange, kind }: CheckboxProps) {
  const flip = ({ target }: Event) => {
    (target as HTMLInputElement).checked = value;
    onChange(!value);
  };
  return <input type="checkbox" role={kind} aria-label={label} checked={value} onChange={flip} />;
}

export function LabelledCheckbox({
  text,
  hint,
  ...props
}: CheckboxProps & { text?: string; hint?: string }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the checkbox is an input
    <label class="check" title={hint}>
      <Checkbox {...props} />
      {text ?? props.label}
    </label>
  );
}

export type Options = readonly (readonly [value: string, text: string])[];

export function Select({ label, value, onChange, options }: Props<string> & { options: Options }) {
  const choose = ({ target }: Event) => {
    const select = target as HTMLSelectElement;
    const chosen = select.value;
    select.value = value;
    onChange(chosen);
  };
  return (
    <select aria-label={label} value={value} onChange={choose}>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Row({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: ComponentChildren;
}) {
  return (
    <div class="row" title={hint}>
      <span aria-hidden="true">{label}</span>
      {children}
    </div>
  );
}

interface DisclosureProps {
  summary: string;
  isOpenAtFirst?: boolean;
  children: ComponentChildren;
}

/** Renders its content only while it is open. */
export function Disclosure({ summary, isOpenAtFirst = false, children }: DisclosureProps) {
  const [choice, choose] = useState<boolean>();
  const isOpen = choice ?? isOpenAtFirst;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => choose(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
