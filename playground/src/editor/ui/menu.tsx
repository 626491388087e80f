import { Plus } from "lucide-preact";
import { useId, useRef } from "preact/hooks";

export interface MenuItem {
  label: string;
  disabled?: boolean;
  startsGroup?: boolean;
  run(): void;
}

/** A button that offers things to add. The browser closes its popover on Escape or a click outside. */
export function AddMenu({ label, items }: { label: string; items: MenuItem[] }) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const choices = () => [...(menu.current?.querySelectorAll<HTMLElement>(":enabled") ?? [])];

  function toggle(event: Event) {
    event.preventDefault(); // The browser would open it only after this, too late to place it.
    if (!button.current || !menu.current?.togglePopover()) return;
    const { left, top, bottom } = button.current.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = menu.current;
    style.left = `${Math.max(8, Math.min(left, innerWidth - width - 8))}px`;
    style.top = `${Math.max(8, bottom + height + 12 < innerHeight ? bottom + 4 : top - height - 4)}px`;
    choices()[0]?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    event.stopPropagation();
    if (event.key === "Tab") menu.current?.hidePopover();
    const all = choices();
    const at = all.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    all.at(next % all.length)?.focus();
  }

  return (
    <>
      <button
        type="button"
        class="button outlined"
        ref={button}
        aria-haspopup="menu"
        popovertarget={id}
        onClick={toggle}
      >
        <Plus size={16} aria-hidden="true" />
        {label}
      </button>
      <div
        id={id}
        ref={menu}
        class="menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onKeyDown={onKeyDown}
      >
        {items.map((item) => [
          item.startsGroup && <hr key="line" />,
          <button
            key={item.label}
            type="button"
            role="menuitem"
            tabIndex={-1}
            disabled={item.disabled}
            onClick={() => {
              menu.current?.hidePopover();
              item.run();
            }}
          >
            {item.label}
          </button>,
        ])}
      </div>
    </>
  );
}
