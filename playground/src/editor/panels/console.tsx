import { CircleAlert, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Message } from "../state/play.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Button } from "../ui/button.tsx";

function Line({ message }: { message: Message }) {
  const workspace = useWorkspace();
  const { entity, line, origin, isError } = message;
  const place = `${entity || "unnamed"}${line === undefined ? "" : `, line ${line}`}`;
  return (
    <li class={isError ? "error" : undefined}>
      {isError && <CircleAlert size={14} aria-hidden="true" />}
      {origin ? (
        <button
          type="button"
          title="Stop, and go there"
          onClick={() => workspace.showFault(message)}
        >
          {place}
        </button>
      ) : (
        <span class="note">{place}</span>
      )}{" "}
      <span>{message.message}</span>
    </li>
  );
}

export function Console() {
  const { messages } = useWorkspace().play;
  const log = useRef<HTMLDivElement>(null);
  const lines = messages.value.toSorted((a, b) => Number(a.isError) - Number(b.isError));
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [messages.value]);
  const clear = () => {
    messages.value = [];
  };
  return (
    <section class={`console ${lines.length === 0 ? "is-empty" : ""}`} aria-label="Console">
      <header>
        <h2 class="spacer">Console</h2>
        <Button
          label="Clear the console"
          icon={X}
          iconOnly
          disabled={lines.length === 0}
          onClick={clear}
        />
      </header>
      <div ref={log} class="scrolls" role="log">
        <ul>
          {lines.map((message) => (
            <Line key={message.id} message={message} />
          ))}
        </ul>
        {lines.length === 0 && <p class="note empty">What scripts log or throw shows here.</p>}
      </div>
    </section>
  );
}
