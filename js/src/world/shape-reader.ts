import { C, PlumbPart as Part, PlumbShape as Shape } from "../engine/abi.js";
import { borrow, c, check, error, f32, out, u32 } from "../engine/instance.js";
import { compoundPart } from "../engine/records.js";
import { asWritten, itemsAt, wordAt } from "../engine/results.js";
import type { CompoundPart, ShapeDesc } from "../shapes.js";
import { CookedShape } from "./cooked-shape.js";

const numbersAt = (address: number, count: number): number[] =>
  Array.from(f32.subarray(address >>> 2, (address >>> 2) + count), asWritten);

function cookedAt(shape: number): object {
  const scale = wordAt(shape + Shape.scale);
  u32[(shape + Shape.scale) >>> 2] = 0;
  check(c.plumb_cook_shape(shape, 0, out, error));
  const cooked = new CookedShape();
  return scale === 0 ? { cooked } : { cooked, scale: numbersAt(scale, 3) };
}

function partAt(part: number, whole: boolean): object {
  const options = whole ? compoundPart.read(part) : compoundPart.readGiven(part);
  return { ...shapeAt(wordAt(part + Part.shape), whole), ...options };
}

function shapeAt(shape: number, whole: boolean): object {
  const [radius] = numbersAt(shape + Shape.radius, 1);
  const round = [...numbersAt(shape + Shape.halfHeight, 1), radius];
  const box = numbersAt(shape + Shape.halfExtents, 3);
  const count = wordAt(shape + Shape.count);
  switch (wordAt(shape + Shape.kind)) {
    case C.SHAPE_BOX:
      return { box };
    case C.SHAPE_ROUND_BOX:
      return { roundBox: [...box, radius] };
    case C.SHAPE_SPHERE:
      return { sphere: radius };
    case C.SHAPE_CAPSULE:
      return { capsule: round };
    case C.SHAPE_CYLINDER:
      return { cylinder: round };
    case C.SHAPE_CONE:
      return { cone: round };
    case C.SHAPE_CONVEX_HULL:
      return { convexHull: numbersAt(wordAt(shape + Shape.points), 3 * count) };
    case C.SHAPE_COOKED:
      return cookedAt(shape);
    case C.SHAPE_COMPOUND: {
      const first = wordAt(shape + Shape.parts);
      return { compound: itemsAt(first, Part.sizeof, (part) => partAt(part, whole), count) };
    }
    default:
      return { compound: [] };
  }
}

/** With `C.ALL_COLLIDERS` the body's shape, and otherwise a compound of that part. */
function readShape(world: number, id: number, collider: number): object {
  const copy = borrow(4);
  check(c.plumb_body_shape(world, id, collider, copy, out, error));
  try {
    return shapeAt(wordAt(out), collider !== C.ALL_COLLIDERS);
  } finally {
    c.plumb_shape_copy_destroy(copy, 0);
  }
}

export function shapeOfBody(world: number, id: number): ShapeDesc {
  return readShape(world, id, C.ALL_COLLIDERS) as ShapeDesc;
}

export function partOfBody(world: number, id: number, collider: number): CompoundPart {
  return (readShape(world, id, collider) as { compound: CompoundPart[] }).compound[0];
}
