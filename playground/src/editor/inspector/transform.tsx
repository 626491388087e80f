import { transform } from "../model/edits.ts";
import { keepRound, type Transform, tidy, transformOf } from "../model/pose.ts";
import { entityAt } from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Row, VectorInput } from "../ui/inputs.tsx";
import { Angles, AXES } from "./angles.tsx";
import { Section } from "./section.tsx";

/** In Play it shows and moves the running object, and leaves the scene as it is. */
export function TransformSection() {
  const workspace = useWorkspace();
  const { project, play } = workspace;
  const entity = project.selected.value;
  const game = play.reading.value && play.game.value;
  const live = game?.objectAt(project.selection.value ?? []);
  if (!entity) return null;
  const { position, quaternion, scale } = live ?? transformOf(entity);

  function change(label: string, write: (to: Transform) => void) {
    if (game && live) {
      const scaleBefore = live.scale.clone();
      write(live);
      if (live.scale.toArray().includes(0)) live.scale.copy(scaleBefore); // It could never grow back.
      game.moved(live);
      return play.read();
    }
    workspace.editAtSelection(label, (scene, path) => {
      const next = transformOf(entityAt(scene, path));
      write(next);
      return transform(scene, path, next);
    });
  }

  const row = (
    label: string,
    value: number[],
    none: number,
    write: (to: Transform, next: readonly number[], axis: number) => void,
  ) => (
    <Row label={label}>
      <VectorInput
        label={label}
        parts={AXES}
        value={value}
        fallback={[none, none, none]}
        onChange={(next, axis) => next && change(label, (to) => write(to, next, axis))}
      />
    </Row>
  );
  return (
    <Section title="Transform">
      {row(
        "Position",
        position.toArray().map((part) => (live ? tidy(part, 3) : part)),
        0,
        (to, next, axis) => to.position.setComponent(axis, next[axis]),
      )}
      <Row label="Rotation °">
        <Angles
          label="Rotation"
          value={quaternion.toArray()}
          onChange={(next) => change("Rotation", (to) => to.quaternion.fromArray(next))}
        />
      </Row>
      {row("Scale", scale.toArray(), 1, (to, next, axis) =>
        keepRound(entity, to.scale.clone(), to.scale.setComponent(axis, next[axis])),
      )}
    </Section>
  );
}
