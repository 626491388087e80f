import { readFile } from "node:fs/promises";
import HavokPhysics from "@babylonjs/havok";
import {
  density,
  friction,
  gravity,
  poseStride,
  quaternion,
  Refusal,
  tickRate,
  vector,
} from "./driver.mjs";

/** @import { HavokPhysicsWithBindings, HP_BodyId, HP_ShapeId, RayCastInput, Result } from "@babylonjs/havok" */
/** @import { Body, Shape, Simple, Workload } from "../workloads.mjs" */
/** @import { Driver, Engine, Ray } from "./driver.mjs" */

/** @type {HavokPhysicsWithBindings} */
let havok;

/** @type {<Value>(answer: [Result, Value]) => Value} */
function accepted([result, value]) {
  if (result !== havok.Result.RESULT_OK) throw new Error("Havok refuses a call");
  return value;
}

/**
 * Lends copies of arrays in Havok's memory to `use`, by their addresses.
 * @type {<Value>(arrays: (Float32Array | Uint32Array)[], use: (at: number[]) => Value) => Value}
 */
function withCopies(arrays, use) {
  const addresses = arrays.map((array) => {
    const address = havok._malloc(array.byteLength);
    havok.HEAPU8.set(new Uint8Array(array.buffer), address);
    return address;
  });
  const value = use(addresses);
  for (const address of addresses) havok._free(address);
  return value;
}

/** @param {Simple} shape */
function createGeometry(shape) {
  if ("box" in shape) {
    return havok.HP_Shape_CreateBox([0, 0, 0], quaternion(), vector(shape.box.map((h) => 2 * h)));
  }
  if ("sphere" in shape) return havok.HP_Shape_CreateSphere([0, 0, 0], shape.sphere);
  if ("capsule" in shape) {
    const [half, radius] = shape.capsule;
    return havok.HP_Shape_CreateCapsule([0, -half, 0], [0, half, 0], radius);
  }
  if ("trimesh" in shape) {
    const { vertices, indices } = shape.trimesh;
    return withCopies([new Float32Array(vertices), new Uint32Array(indices)], ([v, i]) =>
      havok.HP_Shape_CreateMesh(v, vertices.length / 3, i, indices.length / 3),
    );
  }
  return withCopies([new Float32Array(shape.convexHull)], ([points]) =>
    havok.HP_Shape_CreateConvexHull(points, shape.convexHull.length / 3),
  );
}

/** @type {(shape: Shape) => HP_ShapeId} */
function createShape(shape) {
  if ("compound" in shape) {
    const container = accepted(havok.HP_Shape_CreateContainer());
    for (const part of shape.compound) {
      const [position, rotation] = [vector(part.position), quaternion(part.rotation)];
      havok.HP_Shape_AddChild(container, createShape(part), [position, rotation, [1, 1, 1]]);
    }
    return container;
  }
  const id = accepted(createGeometry(shape));
  const average = havok.MaterialCombine.ARITHMETIC_MEAN;
  havok.HP_Shape_SetMaterial(id, [friction, friction, 0, average, average]);
  havok.HP_Shape_SetDensity(id, density);
  return id;
}

const motionOf = /** @type {const} */ ({
  static: "STATIC",
  dynamic: "DYNAMIC",
  kinematic: "KINEMATIC",
});

/** @type {(body: Body, shape: HP_ShapeId) => HP_BodyId} */
function createBody({ type, position, rotation, linearVelocity, angularVelocity }, shape) {
  const id = accepted(havok.HP_Body_Create());
  havok.HP_Body_SetShape(id, shape);
  havok.HP_Body_SetQTransform(id, [vector(position), quaternion(rotation)]);
  havok.HP_Body_SetMotionType(id, havok.MotionType[motionOf[type]]);
  if (type !== "static") {
    havok.HP_Body_SetMassProperties(id, accepted(havok.HP_Shape_BuildMassProperties(shape)));
    havok.HP_Body_SetLinearDamping(id, 0);
    havok.HP_Body_SetAngularDamping(id, 0);
    havok.HP_Body_SetLinearVelocity(id, vector(linearVelocity));
    havok.HP_Body_SetAngularVelocity(id, vector(angularVelocity));
  }
  return id;
}

/** @type {(joint: NonNullable<Workload["joints"]>[number], bodies: HP_BodyId[]) => void} */
function addBallJoint({ a, b, anchorA, anchorB }, bodies) {
  const id = accepted(havok.HP_Constraint_Create());
  havok.HP_Constraint_SetParentBody(id, bodies[a]);
  havok.HP_Constraint_SetChildBody(id, bodies[b]);
  havok.HP_Constraint_SetAnchorInParent(id, vector(anchorA), [1, 0, 0], [0, 1, 0]);
  havok.HP_Constraint_SetAnchorInChild(id, vector(anchorB), [1, 0, 0], [0, 1, 0]);
  const { LINEAR_X, LINEAR_Y, LINEAR_Z } = havok.ConstraintAxis;
  for (const axis of [LINEAR_X, LINEAR_Y, LINEAR_Z]) {
    havok.HP_Constraint_SetAxisMode(id, axis, havok.ConstraintAxisLimitMode.LOCKED);
  }
  havok.HP_Constraint_SetEnabled(id, 1);
}

/** @implements {Driver} */
class HavokDriver {
  #world = accepted(havok.HP_World_Create());
  #collector = accepted(havok.HP_QueryCollector_Create(1));
  #bodies;
  /** Each dynamic body, and the byte at which its matrix starts in the world's buffer. */
  #dynamic;

  /** @param {Workload} workload */
  constructor({ bodies, sleep, joints = [] }) {
    havok.HP_World_SetGravity(this.#world, [0, gravity, 0]);
    havok.HP_World_SetIdealStepTime(this.#world, 1 / tickRate);
    /** @type {Map<string, HP_ShapeId>} */
    const shapes = new Map();
    this.#bodies = bodies.map((body) => {
      const key = JSON.stringify(body.shape);
      const shape = shapes.get(key) ?? createShape(body.shape);
      shapes.set(key, shape);
      const id = createBody(body, shape);
      havok.HP_World_AddBody(this.#world, id, false);
      if (!sleep && body.type !== "static") {
        havok.HP_Body_SetActivationControl(id, havok.ActivationControl.ALWAYS_ACTIVE);
      }
      return id;
    });
    for (const joint of joints) addBallJoint(joint, this.#bodies);
    this.#dynamic = this.#bodies
      .map((id, index) => ({ index, offset: accepted(havok.HP_Body_GetWorldTransformOffset(id)) }))
      .filter(({ index }) => bodies[index].type === "dynamic");
  }

  step() {
    havok.HP_World_Step(this.#world, 1 / tickRate);
  }

  /** @type {Driver["setVelocity"]} */
  setVelocity(body, velocity) {
    havok.HP_Body_SetLinearVelocity(this.#bodies[body], vector(velocity));
  }

  /** @param {number} body */
  pose(body) {
    const [position, rotation] = accepted(havok.HP_Body_GetQTransform(this.#bodies[body]));
    return { position, rotation };
  }

  /**
   * Havok lists no moved bodies, so this reads every dynamic one's 4 × 4 matrix from its memory.
   * @param {Float32Array} out
   */
  readMoved(out) {
    const buffer = accepted(havok.HP_World_GetBodyBuffer(this.#world));
    const memory = havok.HEAPF32;
    for (const { index, offset } of this.#dynamic) {
      const matrix = (buffer + offset) >>> 2;
      const at = index * poseStride;
      for (let row = 0; row < 3; row++) {
        out[at + row] = memory[matrix + 12 + row];
        out[at + 3 + row] = memory[matrix + row];
        out[at + 6 + row] = memory[matrix + 4 + row];
        out[at + 9 + row] = memory[matrix + 8 + row];
      }
    }
    return this.#dynamic.length;
  }

  /** @param {Ray} ray */
  cast({ origin: o, direction: d, maxDistance: far }) {
    /** @type {RayCastInput} */
    const query = [
      [o[0], o[1], o[2]],
      [o[0] + d[0] * far, o[1] + d[1] * far, o[2] + d[2] * far],
      [~0, ~0],
      false,
      [0n],
    ];
    havok.HP_World_CastRayWithCollector(this.#world, this.#collector, query);
    if (accepted(havok.HP_QueryCollector_GetNumHits(this.#collector)) === 0) return undefined;
    return accepted(havok.HP_QueryCollector_GetCastRayResult(this.#collector, 0))[0] * far;
  }

  free() {
    havok.HP_QueryCollector_Release(this.#collector);
    havok.HP_World_Release(this.#world);
  }
}

export const wasm = () =>
  readFile(new URL(import.meta.resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm")));

/** Its own loader would fetch the file, which Node cannot do. */
export async function init() {
  havok = await HavokPhysics({ wasmBinary: (await wasm()).buffer });
}

/** @type {Engine["build"]} */
export function build(workload) {
  if (workload.characters?.length) throw new Refusal("its package has no character controller");
  return new HavokDriver(workload);
}
