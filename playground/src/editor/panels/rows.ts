import type { SceneEntity } from "../../scene/types.ts";
import { identityOf, labelOf, type Path, walk } from "../model/tree.ts";

export interface TreeRow {
  entity: SceneEntity;
  path: Path;
  siblings: number;
  /** Undefined if it has nothing to open. */
  isOpen: boolean | undefined;
}

/** The rows of the hierarchy, with the children of the entities whose identities are in `open`. */
export function rowsOf(entities: readonly SceneEntity[], open: ReadonlySet<number>): TreeRow[] {
  const rows: TreeRow[] = [];
  const visit = (children: readonly SceneEntity[], above: Path) => {
    for (const [index, entity] of children.entries()) {
      const path = [...above, index];
      const isOpen = entity.children?.length ? open.has(identityOf(entity)) : undefined;
      rows.push({ entity, path, siblings: children.length, isOpen });
      if (isOpen) visit(entity.children ?? [], path);
    }
  };
  visit(entities, []);
  return rows;
}

/** Those whose names hold the text, at any depth. */
export function rowsMatching(entities: readonly SceneEntity[], text: string): TreeRow[] {
  return [...walk(entities)]
    .filter(([entity]) => labelOf(entity).toLowerCase().includes(text.toLowerCase()))
    .map(([entity, path]) => ({ entity, path, siblings: -1, isOpen: undefined }));
}

export type Zone = "before" | "inside" | "after";

/** Where a drop on a part of a row puts an entity. Just below an open row is its first child. */
export function dropTarget({ entity, path, isOpen }: TreeRow, zone: Zone): Path {
  if (zone === "before") return path;
  if (zone === "inside") return [...path, entity.children?.length ?? 0];
  return isOpen ? [...path, 0] : path.with(-1, path[path.length - 1] + 1);
}
