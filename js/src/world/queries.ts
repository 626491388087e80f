import { C, PlumbHit as Hit, PlumbQueryOptions as Options } from "../engine/abi.js";
import { ANY_IDS, items, toNumber, vec3, worldPoint } from "../engine/arguments.js";
import { borrow, c, check, error, list, out, u32 } from "../engine/instance.js";
import { floatAt, itemsAt, plainVec3At, positionAt, wordAt } from "../engine/results.js";
import { asWord, type Codec, flag, MASK, QUAT, Struct } from "../engine/struct.js";
import type { QueryOptions, RayHit, ShapeHit } from "../queries.js";
import type { ShapeDesc } from "../shapes.js";
import type { BodyId, Given, VectorLike } from "../values.js";
import { Checkpoint } from "./checkpoint.js";
import { type DebugLines, type DebugOptions, debugLinesOf } from "./debug-lines.js";
import { WorldJoints } from "./joints.js";
import { shapeOf } from "./shape-writer.js";

/** Two fields, so it is placed at the start of the struct. */
const EXCLUDE: Codec = {
  put(options, value, name) {
    const { address, length } = items(value, name, ANY_IDS);
    u32[(options + Options.exclude) >>> 2] = address;
    u32[(options + Options.excludeCount) >>> 2] = length;
  },
};

const queryOptions = new Struct<QueryOptions>({
  size: Options.sizeof,
  init: (address, size) => c.plumb_query_options_init(address, size, error),
  fields: {
    mask: [Options.mask, MASK],
    exclude: [0, EXCLUDE],
    includeSensors: [Options.flags, flag(C.QUERY_INCLUDE_SENSORS)],
    rotation: [Options.rotation, QUAT],
    at: [Options.at, asWord((value, name) => Checkpoint.of(value, name).address(name))],
  },
});

/** @internal */
export function filterOf(options: unknown): number {
  return options === undefined ? 0 : queryOptions.write(options, "options");
}

function hitAt(address: number): RayHit {
  return {
    body: wordAt(address + Hit.body),
    point: positionAt(address + Hit.point),
    normal: plainVec3At(address + Hit.normal),
    distance: floatAt(address + Hit.distance),
    collider: wordAt(address + Hit.collider),
    triangle: wordAt(address + Hit.triangle),
  };
}

/** @internal */
export function hitOrMiss(address: number): RayHit | null {
  return wordAt(address + Hit.body) === 0 ? null : hitAt(address);
}

/**
 * Queries. They see the present, with no step needed after a change, and change nothing. A
 * direction may have any length but zero, and `maxDistance` runs from 0 to `Infinity`.
 */
export class WorldQueries extends WorldJoints {
  /** The nearest hit, or `null`. From inside a solid its distance is 0. */
  raycast(
    origin: VectorLike,
    direction: VectorLike,
    maxDistance: number,
    options?: Given<QueryOptions>,
  ): RayHit | null {
    const world = this.enter();
    const from = worldPoint(origin, "origin");
    const along = vec3(direction, "direction");
    const reach = toNumber(maxDistance, "maxDistance");
    const hit = borrow(Hit.sizeof);
    const filter = filterOf(options);
    check(c.plumb_world_raycast(world, from, along, reach, filter, hit, Hit.sizeof, error));
    return hitOrMiss(hit);
  }

  /** The nearest hit on each body, nearest first, ties by id. */
  raycastAll(
    origin: VectorLike,
    direction: VectorLike,
    maxDistance: number,
    options?: Given<QueryOptions>,
  ): RayHit[] {
    const ray = [
      this.enter(),
      worldPoint(origin, "origin"),
      vec3(direction, "direction"),
      toNumber(maxDistance, "maxDistance"),
      filterOf(options),
    ] as const;
    const hits = list(Hit.sizeof, (items, room) =>
      c.plumb_world_raycast_all(...ray, items, Hit.sizeof, room, out, error),
    );
    return itemsAt(hits, Hit.sizeof, hitAt);
  }

  /**
   * Where a moving shape first touches. From an overlap, distance 0 and the normal that leads out.
   */
  shapeCast(
    shape: Given<ShapeDesc>,
    from: VectorLike,
    direction: VectorLike,
    maxDistance: number,
    options?: Given<QueryOptions>,
  ): ShapeHit | null {
    const cast = [
      this.enter(),
      shapeOf(shape),
      worldPoint(from, "from"),
      vec3(direction, "direction"),
      toNumber(maxDistance, "maxDistance"),
      filterOf(options),
    ] as const;
    const hit = borrow(Hit.sizeof);
    check(c.plumb_world_shape_cast(...cast, hit, Hit.sizeof, error));
    return hitOrMiss(hit);
  }

  /** The bodies that a shape would overlap there, ascending. */
  overlap(shape: Given<ShapeDesc>, position: VectorLike, options?: Given<QueryOptions>): BodyId[] {
    const world = this.enter();
    const probe = [shapeOf(shape), worldPoint(position, "position"), filterOf(options)] as const;
    const ids = list(4, (items, room) =>
      c.plumb_world_overlap(world, ...probe, items, room, out, error),
    );
    return itemsAt(ids, 4, wordAt);
  }

  /** The world's outlines, for any renderer. */
  debugLines(options: DebugOptions = {}): DebugLines {
    return debugLinesOf(this.enter(), options);
  }
}
