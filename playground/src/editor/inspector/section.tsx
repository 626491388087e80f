import { Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { SceneEntity } from "../../scene/types.ts";
import { Button } from "../ui/button.tsx";

export interface EntityProps {
  entity: SceneEntity;
}

interface Props {
  title: string;
  /** One of several within a section, such as a shape. */
  isCard?: boolean;
  onRemove?(): void;
  children: ComponentChildren;
}

export function Section({ title, isCard, onRemove, children }: Props) {
  const Heading = isCard ? "h4" : "h3";
  return (
    <section class={isCard ? "card" : "section"} aria-label={title}>
      <header>
        <Heading>{title}</Heading>
        {onRemove && <Button label={`Remove ${title}`} icon={Trash2} iconOnly onClick={onRemove} />}
      </header>
      {children}
    </section>
  );
}
