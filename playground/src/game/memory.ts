// Remembers a graph of plain objects and puts it back in place, so that all that refers to one of
// them goes on doing so.

/** What belongs to the engine or the playground, and is never looked into. */
const opaque = new WeakSet<object>();

export function keptOpaque<Value extends object | null>(value: Value): Value {
  if (value) opaque.add(value);
  return value;
}

/** What an object holds now, and what makes it hold that again. */
function noteOf(object: object): [held: Iterable<unknown>, putBack: () => void] | undefined {
  if (Array.isArray(object)) {
    const items = object.slice();
    const putBack = () => {
      object.length = 0;
      Object.assign(object, items).length = items.length;
    };
    return [items, putBack];
  }
  if (object instanceof Map) {
    const entries = [...object];
    const putBack = () => {
      object.clear();
      for (const [key, value] of entries) object.set(key, value);
    };
    return [entries.flat(), putBack];
  }
  if (object instanceof Set) {
    const members = [...object];
    const putBack = () => {
      object.clear();
      for (const member of members) object.add(member);
    };
    return [members, putBack];
  }
  if (ArrayBuffer.isView(object)) {
    const bytes = new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
    const copy = bytes.slice();
    return [[], () => bytes.set(copy)];
  }
  const isClass = typeof object === "function";
  if (!isClass && Object.prototype.toString.call(object) !== "[object Object]") return undefined;
  // Descriptors, so that no getter runs. Deleting all first brings the keys' order back too.
  const all = Object.entries(Object.getOwnPropertyDescriptors(object));
  const fields = isClass ? all.filter(([, { enumerable }]) => enumerable) : all;
  const putBack = () => {
    for (const key of Object.keys(object)) Reflect.deleteProperty(object, key);
    for (const [key, field] of fields) Reflect.defineProperty(object, key, field);
  };
  return [fields.map(([, { value }]) => value), putBack];
}

export class Memory {
  private readonly putBacks: (() => void)[] = [];

  /** `heldBy` may answer for an object that it saves itself, with what else to remember. */
  constructor(roots: Iterable<unknown>, heldBy: (object: object) => unknown[] | undefined) {
    const reached = new Set<object>();
    const reach = (values: Iterable<unknown>) => {
      for (const value of values) if (value === Object(value)) reached.add(value as object);
    };
    reach(roots);
    for (const object of reached) {
      if (opaque.has(object)) continue;
      const held = heldBy(object);
      const note = held ? undefined : noteOf(object);
      reach(held ?? note?.[0] ?? []);
      const isFixed = Array.isArray(object) && Object.isFrozen(object);
      if (note && !isFixed) this.putBacks.push(note[1]);
    }
  }

  restore(): void {
    for (const putBack of this.putBacks) putBack();
  }
}
