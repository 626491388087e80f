// What a collider's shapes look like. Like shapes share a geometry, so that they draw in one call.

import type { ColliderShape, Shape2d } from "plumb-physics/three";
import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Float32BufferAttribute,
  Matrix4,
  PlaneGeometry,
  Quaternion,
  Shape,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";

export interface Form {
  /** Equal for equal geometries. A large shape is its own key. */
  key: unknown;
  make(): BufferGeometry;
  /** From the geometry to the entity. */
  matrix: Matrix4;
  isSensor: boolean;
}

type Figure = Pick<Form, "key" | "make"> & {
  size?: readonly [number, number, number];
  isRound?: boolean;
};

export interface FormOptions {
  /** For the shapes that do not say. */
  isSensor: boolean;
  /** Whether round shapes are marked. */
  canRoll: boolean;
}

const CREASE = 0.5;

/** Two halves in two shades, so that a round thing is seen to turn. */
function halved(geometry: BufferGeometry): BufferGeometry {
  const faces = geometry.toNonIndexed();
  const points = faces.getAttribute("position");
  const shades: number[] = [];
  for (let at = 0; at < points.count; at += 3) {
    const isDark = points.getX(at) + points.getX(at + 1) + points.getX(at + 2) < 0;
    shades.push(...new Array<number>(9).fill(isDark ? 0.72 : 1));
  }
  return faces.setAttribute("color", new Float32BufferAttribute(shades, 3));
}

function box(size: readonly [number, number, number]): Figure {
  return { key: "box", make: () => new BoxGeometry(2, 2, 2), size };
}

function figureOf2d(shape: Shape2d): Figure {
  const half = (shape.depth ?? 1) / 2;
  if ("box" in shape) return box([...shape.box, half]);
  if ("circle" in shape) {
    const make = () => new CylinderGeometry(1, 1, 2, 32).rotateX(Math.PI / 2);
    return { key: "disc", make, isRound: true, size: [shape.circle, shape.circle, half] };
  }
  const make = () => {
    const flat = Array.from<number | readonly number[]>(shape.polygon).flat();
    const corners = Array.from({ length: flat.length / 2 }, (_, at) =>
      new Vector2().fromArray(flat, 2 * at),
    );
    const solid = new ExtrudeGeometry(new Shape(corners), { depth: 2 * half, bevelEnabled: false });
    return solid.translate(0, 0, -half);
  };
  return { key: shape, make };
}

function figureOf(shape: Exclude<ColliderShape, { compound: unknown }>): Figure {
  if ("box" in shape) return box([shape.box[0], shape.box[1], shape.box[2]]);
  if ("shape2d" in shape) return figureOf2d(shape.shape2d);
  if ("sphere" in shape) {
    const make = () => new SphereGeometry(1, 24, 14);
    return { key: "sphere", make, isRound: true, size: [shape.sphere, shape.sphere, shape.sphere] };
  }
  if ("cylinder" in shape) {
    const [half, radius] = shape.cylinder;
    const make = () => new CylinderGeometry(1, 1, 2, 32);
    return { key: "cylinder", make, isRound: true, size: [radius, half, radius] };
  }
  if ("cone" in shape) {
    const [half, radius] = shape.cone;
    const make = () => new ConeGeometry(1, 2, 32);
    return { key: "cone", make, isRound: true, size: [radius, half, radius] };
  }
  if ("capsule" in shape) {
    const [half, radius] = shape.capsule;
    const make = () => new CapsuleGeometry(radius, 2 * half, 6, 16);
    return { key: `capsule ${shape.capsule}`, make };
  }
  if ("roundBox" in shape) {
    const [x, y, z, radius] = shape.roundBox;
    const make = () => new RoundedBoxGeometry(2 * x, 2 * y, 2 * z, 2, radius);
    return { key: `roundBox ${shape.roundBox}`, make };
  }
  if ("convexHull" in shape) {
    const flat = shape.convexHull;
    const pointAt = (_: unknown, at: number) => new Vector3().fromArray(flat, 3 * at);
    const make = () => new ConvexGeometry(Array.from({ length: flat.length / 3 }, pointAt));
    return { key: flat.length > 300 ? flat : `hull ${flat}`, make };
  }
  if ("trimesh" in shape) {
    const { vertices, indices } = shape.trimesh;
    const make = () => {
      const mesh = new BufferGeometry().setIndex(indices ? Array.from(indices) : null);
      mesh.setAttribute("position", new Float32BufferAttribute(Array.from(vertices), 3));
      return toCreasedNormals(mesh, CREASE);
    };
    return { key: shape.trimesh, make };
  }
  if ("cooked" in shape) throw new RangeError("a scene file cannot hold a cooked shape");
  const { rows, columns, heights, holes } = shape.heightfield;
  const [x = 1, second = 1, third] = shape.heightfield.size as readonly number[];
  const [y, z] = third === undefined ? [1, second] : [second, third];
  const make = () => {
    const field = new PlaneGeometry(x, z, columns - 1, rows - 1).rotateX(-Math.PI / 2);
    const points = field.getAttribute("position");
    for (let at = 0; at < points.count; ++at) points.setY(at, y * (heights[at] ?? 0));
    const missing = new Set(Array.from(holes ?? []));
    const corners = Array.from(field.getIndex()?.array ?? []);
    field.setIndex(corners.filter((_, at) => !missing.has(Math.floor(at / 6))));
    field.computeVertexNormals();
    return field;
  };
  return { key: shape.heightfield, make };
}

/** It throws if a shape is malformed. */
export function formsOf(
  shapes: readonly ColliderShape[],
  options: FormOptions,
  above = new Matrix4(),
): Form[] {
  return shapes.flatMap((shape) => {
    const position = new Vector3().fromArray(shape.position ?? [0, 0, 0]);
    const rotation = new Quaternion().fromArray(shape.rotation ?? [0, 0, 0, 1]).normalize();
    const matrix = new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position);
    matrix.premultiply(above);
    const isSensor = shape.sensor ?? options.isSensor;
    if ("compound" in shape) return formsOf(shape.compound, { ...options, isSensor }, matrix);
    const { key, make, size, isRound } = figureOf(shape);
    if (size) matrix.scale(new Vector3(...size));
    if (!matrix.elements.every(Number.isFinite)) throw new RangeError("a shape needs numbers");
    if (!isRound || !options.canRoll) return { key, make, matrix, isSensor };
    return { key: `halved ${key}`, make: () => halved(make()), matrix, isSensor };
  });
}
