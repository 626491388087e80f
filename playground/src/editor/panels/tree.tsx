// The hierarchy's list. Only the rows in sight are rendered, and the focus stays on the list itself.

import {
  Box,
  ChevronRight,
  CircleDashed,
  Code,
  Folder,
  type LucideIcon,
  PersonStanding,
  Shapes,
  Square,
} from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { scriptsOf } from "../../scene/data.ts";
import type { SceneEntity } from "../../scene/types.ts";
import { type Direction, move } from "../model/edits.ts";
import {
  identityOf,
  indexOf,
  isSamePath,
  labelOf,
  lineTo,
  type Path,
  parentOf,
} from "../model/tree.ts";
import { useWorkspace } from "../state/workspace.ts";
import { dropTarget, rowsMatching, rowsOf, type TreeRow, type Zone } from "./rows.ts";

const ROW_HEIGHT = matchMedia("(pointer: coarse)").matches ? 36 : 26;
const SPARE_ROWS = 8;
const MOVES: Record<string, Direction | undefined> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowRight: "in",
  ArrowLeft: "out",
};

function iconOf({
  character,
  ragdoll,
  rigidBody,
  collider,
  children,
  static: isStatic,
}: SceneEntity): [LucideIcon, string] {
  if (character ?? ragdoll) return [PersonStanding, "moving"];
  if (rigidBody && !isStatic) return [Box, "moving"];
  if (collider?.shapes.every(({ sensor }) => sensor)) return [CircleDashed, "trigger"];
  if (collider) return [Square, "fixed"];
  return [children?.length ? Folder : Shapes, ""];
}

export function Tree({ filter }: { filter: string }) {
  const workspace = useWorkspace();
  const { project } = workspace;
  const [scene, selection] = [project.view.value, project.selection.value];
  const list = useRef<HTMLDivElement>(null);
  const dragged = useRef<Path>(undefined);
  const [open, setOpen] = useState<ReadonlySet<number>>(new Set());
  const [scrollTop, setScrollTop] = useState(0);
  const [drop, setDrop] = useState<{ index: number; zone: Zone }>();
  const rows = useMemo(
    () => (filter ? rowsMatching(scene.entities, filter) : rowsOf(scene.entities, open)),
    [scene.entities, open, filter],
  );
  const active = selection ? rows.findIndex(({ path }) => isSamePath(path, selection)) : -1;

  useLayoutEffect(() => {
    const above = lineTo(scene, parentOf(selection ?? [])).map(identityOf);
    if (above.some((identity) => !open.has(identity))) setOpen(new Set([...open, ...above]));
  }, [selection]);
  useLayoutEffect(() => {
    const element = list.current;
    if (!element || active < 0) return;
    const top = active * ROW_HEIGHT;
    element.scrollTop = Math.min(
      top,
      Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight),
    );
  }, [active, workspace.pane.value]);

  function toggle({ entity, isOpen }: TreeRow) {
    const next = new Set(open);
    next[isOpen ? "delete" : "add"](identityOf(entity));
    setOpen(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    const row: TreeRow | undefined = rows[active];
    const page = Math.floor((list.current?.clientHeight ?? 0) / ROW_HEIGHT);
    const into = row?.isOpen ? 1 : 0;
    const step = {
      ArrowUp: -1,
      ArrowDown: 1,
      ArrowRight: into,
      PageUp: -page,
      PageDown: page,
      Home: -rows.length,
      End: rows.length,
    }[key];
    if (event.altKey && MOVES[key]) workspace.moveOneStep(MOVES[key]);
    else if (row?.isOpen !== undefined && key === (row.isOpen ? "ArrowLeft" : "ArrowRight"))
      toggle(row);
    else if (key === "ArrowLeft") row?.path.length > 1 && project.select(parentOf(row.path));
    else if (step === undefined) return;
    else project.select(rows[Math.max(0, Math.min(active + step, rows.length - 1))]?.path ?? null);
    event.preventDefault();
  }

  function dropAt({ clientY }: DragEvent) {
    const { scrollTop = 0 } = list.current ?? {};
    const at =
      (clientY - (list.current?.getBoundingClientRect().top ?? 0) + scrollTop) / ROW_HEIGHT;
    const zone: Zone = at % 1 < 0.25 ? "before" : at % 1 > 0.75 ? "after" : "inside";
    return { index: Math.floor(at), zone };
  }

  function onDragOver(event: DragEvent) {
    if (!dragged.current) return;
    event.preventDefault();
    const next = dropAt(event);
    if (next.index !== drop?.index || next.zone !== drop.zone) setDrop(next);
  }

  function onDrop(event: DragEvent) {
    const path = dragged.current;
    const { index, zone } = dropAt(event);
    if (!path || (rows[index] && isSamePath(rows[index].path, path))) return;
    const target = rows[index] ? dropTarget(rows[index], zone) : [scene.entities.length];
    workspace.edit("Move in the hierarchy", (old) => move(old, path, target));
  }

  function renderRow(row: TreeRow, index: number) {
    const { entity, path, isOpen } = row;
    const [Icon, kind] = iconOf(entity);
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
      <div
        key={identityOf(entity)}
        id={`row-${identityOf(entity)}`}
        role="treeitem"
        aria-level={filter ? 1 : path.length}
        aria-posinset={(filter ? index : indexOf(path)) + 1}
        aria-setsize={filter ? rows.length : row.siblings}
        aria-expanded={isOpen}
        aria-selected={index === active}
        data-drop={drop?.index === index ? drop.zone : undefined}
        style={{
          top: `${index * ROW_HEIGHT}px`,
          height: `${ROW_HEIGHT}px`,
          "--depth": filter ? 0 : path.length - 1,
        }}
        draggable={!workspace.isPlaying.value}
        onClick={({ target }) =>
          isOpen !== undefined && (target as Element).closest(".twisty")
            ? toggle(row)
            : project.select(path)
        }
        onDblClick={({ target }) =>
          (target as Element).closest(".twisty") || workspace.camera?.frameSelection()
        }
        onDragStart={({ dataTransfer }) => {
          dragged.current = path;
          dataTransfer?.setData("application/x-plumb-entity", path.join());
        }}
        onDragEnd={() => {
          dragged.current = undefined;
          setDrop(undefined);
        }}
      >
        <span class="twisty">
          {isOpen !== undefined && <ChevronRight size={14} aria-hidden="true" />}
        </span>
        <Icon size={14} class={kind} aria-hidden="true" />
        <span class={`clipped ${entity.name ? "" : "note"}`}>{labelOf(entity)}</span>
        {scriptsOf(entity).length > 0 && <Code size={12} aria-hidden="true" />}
      </div>
    );
  }

  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const count = Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  // The selected row and the one being dragged must stay, however far the list is scrolled.
  const isKept = ({ path }: TreeRow, index: number) =>
    (index >= first && index < first + count) || index === active || path === dragged.current;
  return (
    <div
      ref={list}
      class="tree scrolls"
      role="tree"
      aria-label="Entities"
      aria-activedescendant={active < 0 ? undefined : `row-${identityOf(rows[active].entity)}`}
      tabIndex={0}
      onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
      onDragOver={onDragOver}
      onDragLeave={() => setDrop(undefined)}
      onDrop={onDrop}
    >
      <div style={{ height: `${(rows.length + 1) * ROW_HEIGHT}px` }}>
        {rows.flatMap((row, index) => (isKept(row, index) ? [renderRow(row, index)] : []))}
      </div>
      {rows.length === 0 && (
        <p class="note empty">
          {filter ? "No name holds that." : "Nothing yet. Add a floor, then a box."}
        </p>
      )}
    </div>
  );
}
