// From a scene file to objects. The engine reads and judges the file, and its entities are adopted.

import { asBytes, bytes, kindOf, toFields } from "../engine/arguments.js";
import { c, error, out, textAt } from "../engine/instance.js";
import { wordAt } from "../engine/results.js";
import { decode, utf8 } from "../engine/text.js";
import type { Vec3 } from "../values.js";
import { R } from "./abi.js";
import { COMPONENT_KEYS } from "./components.js";
import type { Driver } from "./driver.js";
import type { EntityKeys, SceneKeys } from "./file-keys.js";
import { spelledOut, toJson } from "./json.js";
import { cString, type Link, r } from "./link.js";
import type { Entity } from "./objects.js";
import type { Node } from "./tree.js";

function bytesOf(source: unknown): Uint8Array {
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
  return utf8(spelledOut(toJson(fields)));
}

/** Adds the file's entities to the engine's registry, or throws its refusal. */
export function readScene(link: Link, source: unknown, name: string): SceneKeys {
  const content = bytesOf(source);
  const runner = link.enter();
  const { address, length } = bytes(content, "source");
  const status = r.plumb_runner_load(runner, address, length, cString(name), out, out + 4, error);
  link.check(status, String);
  const json = wordAt(out);
  try {
    return JSON.parse(textAt(json, json + wordAt(out + 4)));
  } finally {
    c.plumb_free(json);
  }
}

/** With no engine to judge it, a file must be plain JSON. */
export function readSceneUnchecked(source: unknown): SceneKeys {
  return JSON.parse(decode(bytesOf(source)));
}

/** Makes an entity's object below `parent`, then those of its children. `made` is told of each. */
export function buildEntity<O extends Entity>(
  driver: Driver<O>,
  keys: EntityKeys,
  parent: O,
  made?: (node: Node<O>, parent: O) => void,
): O {
  const object = driver.host.create();
  const xyz = ([x, y, z]: Vec3) => ({ x, y, z });
  object.name = keys.name ?? "";
  if (keys.position) Object.assign(object.position, xyz(keys.position));
  if (keys.rotation) object.quaternion.fromArray(keys.rotation);
  if (keys.scale) Object.assign(object.scale, xyz(keys.scale));
  if (keys.data !== undefined) object.userData.data = JSON.parse(JSON.stringify(keys.data));
  parent.add(object);
  const node = driver.nodeOf(object);
  for (const key of COMPONENT_KEYS) if (key in keys) node.components[key] = toJson(keys[key]);
  made?.(node, parent);
  for (const child of keys.children ?? []) buildEntity(driver, child, object, made);
  return object;
}

export function buildScene<O extends Entity>(driver: Driver<O>, scene: SceneKeys): void {
  const { tree, mirror } = driver;
  let entity = 0;
  const adopt = (node: Node<O>, parent: O) =>
    mirror?.adopt(node, entity++, tree.find(parent)?.entity ?? R.NO_ENTITY);
  for (const keys of scene.entities) buildEntity(driver, keys, tree.root.object, adopt);
  driver.notice();
}
