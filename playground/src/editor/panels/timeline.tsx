import { attempt } from "../state/notices.ts";
import { useWorkspace } from "../state/workspace.ts";
import { NumberInput } from "../ui/inputs.tsx";

function Figures() {
  const reading = useWorkspace().play.reading.value;
  const figures = {
    Step: reading && `${reading.stepMs.toFixed(2)} ms`,
    Awake: reading?.awakeBodies.toLocaleString("en"),
    Contacts: reading?.contacts.toLocaleString("en"),
    Hash: reading?.hash,
  };
  return (
    <section class="figures" aria-label="Figures">
      {Object.entries(figures).map(([name, value]) => (
        <p key={name}>
          <span class="note">{name}</span>{" "}
          <output aria-label={name} aria-live="off">
            {value || "–"}
          </output>
        </p>
      ))}
    </section>
  );
}

export function Timeline() {
  const { play } = useWorkspace();
  const reading = play.reading.value;
  const { tick = 0, first = 0, last = 0, rate = 60 } = reading ?? {};
  const goTo = (goal?: number) =>
    goal !== undefined && attempt(() => play.goTo(Math.max(0, Math.round(goal))));
  const seconds =
    tick < last ? `−${((last - tick) / rate).toFixed(2)} s` : `${(tick / rate).toFixed(2)} s`;
  return (
    <footer class="timeline">
      <div class="inline">
        <span class="note" aria-hidden="true">
          Tick
        </span>
        <span
          class="tick"
          title="Type a tick to go there, back or ahead"
          onFocusIn={() => play.pause()}
        >
          <NumberInput label="Tick" value={reading?.tick} placeholder="0" onChange={goTo} />
        </span>
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={`tick ${tick}, ${seconds}`}
          title="Drag back through the last ten seconds, change something, and play on"
          disabled={!reading}
          min={first}
          max={last}
          value={tick}
          style={{ "--played": `${(100 * (tick - first)) / Math.max(1, last - first)}%` }}
          onPointerDown={() => play.pause()}
          onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
        />
        <span class="seconds note">{seconds}</span>
      </div>
      <Figures />
    </footer>
  );
}
