import type { LucideIcon } from "lucide-preact";

interface Props {
  label: string;
  icon?: LucideIcon;
  /** The label is then for screen readers and the tooltip alone. */
  iconOnly?: boolean;
  hint?: string;
  kind?: "primary" | "outlined" | "danger";
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function Button({ label, icon: Icon, iconOnly, hint, kind, pressed, ...rest }: Props) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""} ${iconOnly ? "icon" : ""}`}
      aria-label={label}
      aria-pressed={pressed}
      title={hint ?? (Icon && label)}
      {...rest}
    >
      {Icon && <Icon size={16} aria-hidden="true" />}
      {!iconOnly && <span>{label}</span>}
    </button>
  );
}
