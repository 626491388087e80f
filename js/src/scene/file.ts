// From a scene to objects. The engine reads and judges it, and its entities are adopted. Components
// stay packed on this side: they are only ever sent again, when an object comes back or is spawned.

import {
  asBytes,
  bytes,
  cString,
  kindOf,
  toComponents,
  toFields,
  toVector,
} from "../engine/arguments.js";
import { c, error, out, u8 } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { decode, utf8 } from "../engine/text.js";
import type { Quat } from "../values.js";
import { R } from "./abi.js";
import { COMPONENT_KEYS } from "./components.js";
import type { Driver } from "./driver.js";
import { type Link, r } from "./link.js";
import type { Entity } from "./objects.js";
import { Packed, pack } from "./packed.js";
import type { Node } from "./tree.js";

/** The members of a scene, or of one entity. */
export type Members = ReadonlyMap<string, Packed>;

/** A file's bytes, or an object packed. */
function contentOf(source: unknown): Uint8Array | Packed {
  if (typeof source === "string") return utf8(source);
  const given = asBytes(source);
  if (given) return given;
  const fields = toFields(source, "source");
  // A Promise, a URL or a Response has no keys, and would be blamed for having no entities.
  const kind = kindOf(fields);
  if (kind !== "Object" && !("entities" in fields)) {
    throw new RangeError(
      `source must be a scene's text, bytes or JSON, but is a ${kind}. Read it and await it first`,
    );
  }
  return pack(fields);
}

/** Adds the scene's entities to the engine's registry, or throws its refusal. */
export function readScene(link: Link, source: unknown, name: string): Packed {
  const content = contentOf(source);
  const runner = link.enter();
  const { address, length } = bytes(content instanceof Packed ? content.bytes : content, "source");
  const call = [runner, address, length, cString(name)] as const;
  if (content instanceof Packed) {
    link.check(r.plumb_runner_load_packed(...call, error), String);
    return content;
  }
  link.check(r.plumb_runner_load(...call, out, out + 4, error), String);
  const packed = wordAt(out);
  try {
    return new Packed(new DataView(u8.slice(packed, packed + wordAt(out + 4)).buffer));
  } finally {
    c.plumb_free(packed);
  }
}

/** With no engine to judge it, a file must be plain JSON. */
export function readSceneUnchecked(source: unknown): Packed {
  const content = contentOf(source);
  return content instanceof Packed ? content : pack(JSON.parse(decode(content)));
}

/** Makes an entity's object below `parent`, then those of its children. `made` is told of each. */
export function buildEntity<O extends Entity>(
  driver: Driver<O>,
  keys: Members,
  parent: O,
  made?: (node: Node<O>, parent: O) => void,
): O {
  const object = driver.host.create();
  const read = <Value>(key: string) => keys.get(key)?.unpack() as Value | undefined;
  const vector = (key: string) => {
    const [x, y, z] = toVector(read(key), key);
    return { x, y, z };
  };
  object.name = read<string>("name") ?? "";
  if (keys.has("position")) Object.assign(object.position, vector("position"));
  if (keys.has("rotation")) {
    object.quaternion.fromArray(toComponents(read("rotation"), "rotation", 4) as Quat);
  }
  if (keys.has("scale")) Object.assign(object.scale, vector("scale"));
  if (keys.has("data")) object.userData.data = read("data");
  parent.add(object);
  const node = driver.nodeOf(object);
  for (const key of COMPONENT_KEYS) if (keys.has(key)) node.components[key] = keys.get(key);
  made?.(node, parent);
  for (const child of keys.get("children")?.items() ?? []) {
    buildEntity(driver, child.members(), object, made);
  }
  return object;
}

export function buildScene<O extends Entity>(driver: Driver<O>, scene: Members): void {
  const { tree, mirror } = driver;
  const entities = scene.get("entities");
  if (!entities) throw new RangeError('"entities" is missing. Add "entities": [...].');
  let entity = 0;
  const adopt = (node: Node<O>, parent: O) =>
    mirror?.adopt(node, entity++, tree.find(parent)?.entity ?? R.NO_ENTITY);
  for (const each of entities.items()) buildEntity(driver, each.members(), tree.root.object, adopt);
  driver.notice();
}
