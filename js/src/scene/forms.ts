// The forms that a game with three.js has at hand, turned into those that the engine takes.

import { isList, isMask, toFields, toVector, toWhole } from "../engine/arguments.js";
import { Layer, type LayerName, layerMask } from "../layers.js";
import type { QueryOptions } from "../queries.js";
import type { BodyId } from "../values.js";
import type { ObjectQueryOptions } from "./scripts.js";

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isList(value);
}

/** As 0xRRGGBB. */
export function toColor(color: unknown): number {
  let hex = color;
  if (isObject(color) && typeof color.getHex === "function") hex = color.getHex();
  if (typeof color === "string" && /^#[\da-f]{6}$/i.test(color)) hex = +`0x${color.slice(1)}`;
  if (isList(color)) {
    const parts = toVector(color, "color").map((part) => Math.min(Math.max(part, 0), 1));
    hex = parts.reduce((sum, part) => 256 * sum + Math.round(255 * part), 0);
  }
  return toWhole(hex, "color", 0, 0xffffff);
}

/** `bodyOf` may call the engine, so this comes before a call begins. */
export function toQueryOptions<O>(
  options: ObjectQueryOptions<O> | undefined,
  bodyOf: (object: O) => BodyId | null,
): QueryOptions | undefined {
  if (options === undefined) return undefined;
  const { mask, exclude } = toFields(options, "options");
  const idOf = (item: unknown) => (isObject(item) ? (bodyOf(item as O) ?? []) : (item ?? []));
  return {
    ...options,
    mask: Array.isArray(mask) ? layerMask(...mask) : mask,
    exclude: Array.isArray(exclude) ? exclude.flatMap(idOf) : exclude,
  } as QueryOptions;
}

const NAMES = Object.keys(Layer) as LayerName[];

/** A component with its layers' bits as names. What is no layer stays, for the engine to refuse. */
export function withLayerNames(component: unknown, depth = 0): unknown {
  if (!isObject(component) || depth > 16) return component;
  const named = { ...component };
  const { layer, mask } = component;
  named.layer = NAMES.find((name) => Layer[name] === layer) ?? layer;
  if (isMask(mask)) {
    named.mask = NAMES.filter((name) => Layer[name] & mask);
  }
  for (const key of ["shapes", "compound"]) {
    const parts = component[key];
    if (Array.isArray(parts)) named[key] = parts.map((part) => withLayerNames(part, depth + 1));
  }
  return named;
}
