// The members of the engine's own records, gathered from the fields that name them.

import type { Declaration, Field, SnapshotRecord, Store } from "../../records/field.ts";
import { RECORDS } from "../../records/index.ts";

/** A field as it is kept: never optional, and with its usual value for a default. */
export interface Member extends Field {
  /** What an error calls it. */
  readonly label: string;
  /** From the store, or from the image if it is in none. */
  readonly path: string;
}

export function storeOf(record: Declaration, field: Field): string | undefined {
  return field.image || field.store === null ? undefined : (field.store ?? record.store);
}

/** Whether a `has_` member goes with it. What a part or a change leaves unset is not kept as such. */
export function hasFlag(field: Field): boolean {
  return field.optional === true && !field.unset && !field.group;
}

/** A public struct that serves as its own store keeps its names. */
export function memberPath(field: Field, store: string): string {
  if (field.group === "material") return `material.${field.name}`;
  return RECORDS.some(({ name }) => name === store) ? field.name : (field.storedAs ?? field.name);
}

function asMembers(declared: Field, path: string): Member[] {
  const field = { ...declared, ...declared.whenStored };
  const { since, snapshot } = field;
  const name = field.storedAs ?? field.name;
  const usual = field.usual ?? field.default;
  const value = { ...field, name, label: field.name, path, default: usual, optional: undefined };
  if (!hasFlag(field)) return [value];
  const flag = `has_${name}`;
  return [
    { name: flag, label: flag, path: flag, type: "bool", since, snapshot },
    { ...value, snapshot: snapshot === undefined ? undefined : snapshot + 1 },
  ];
}

export function membersOf(store: Store): Member[] {
  const declared = RECORDS.flatMap((record) =>
    record.fields.filter((field) => storeOf(record, field) === store.name),
  ).flatMap((field) => asMembers(field, memberPath(field, store.name)));
  // Several descriptions may share a member. One of them gives its place.
  const shared = [...Map.groupBy(declared, ({ name }) => name)].map(([name, sharers]) => {
    const member = sharers.find(({ snapshot }) => snapshot !== undefined);
    if (!member) throw new Error(`${name} is kept in ${store.name}, so it needs a snapshot place`);
    return member;
  });
  return [...(store.internal ?? []).flatMap((field) => asMembers(field, field.name)), ...shared];
}

/** In the order of their places, with paths from the image. */
export function snapshotMembers(record: SnapshotRecord): Member[] {
  const members = [
    ...record.fields.flatMap((field) => (field.image ? asMembers(field, field.image) : [])),
    ...record.stores.flatMap((store) =>
      membersOf(store).map((member) => ({ ...member, path: `${store.image}.${member.path}` })),
    ),
  ]
    .filter(({ snapshot }) => snapshot !== undefined)
    .flatMap((member): Member[] => {
      if (member.type !== "limits") return [member];
      return ["min", "max"].map((end, index) => ({
        ...member,
        name: `${member.name}_${end}`,
        path: `${member.path}.${end}`,
        type: "float",
        snapshot: Number(member.snapshot) + index,
      }));
    })
    .sort((a, b) => Number(a.snapshot) - Number(b.snapshot));
  for (const [place, { name, snapshot }] of members.entries()) {
    if (snapshot === place && place < 64) continue;
    const most = `Each is taken once, with no gaps, and a new field takes ${members.length - 1} (at most 63).`;
    throw new Error(`The ${record.name}'s ${name} has snapshot place ${snapshot}. ${most}`);
  }
  return members;
}
