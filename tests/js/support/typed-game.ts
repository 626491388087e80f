// Only type-checked: what a strictly typed game may write, and what it may not.

import type * as P from "plumb-physics";
import { createPhysics, FixedStepper, Layer, PhysicsWorld, resolveCharacter } from "plumb-physics";

const up = [0, 1, 0] as const;
const ignored: readonly P.BodyId[] = [1];
const turn: P.Quat = [0, 0, 0, 1];
const name: P.LayerName = "Prop";
const bit: P.LayerBit = Layer[name];
const options: P.PhysicsOptions = { tickRate: 60, gravity: up };
const world: PhysicsWorld = createPhysics(options) ?? new PhysicsWorld();

const shape: P.ShapeDesc = { compound: [{ sphere: 1, position: up, friction: 1, sensor: true }] };
const type: P.BodyType = "fixed";
const desc: P.BodyDesc = { type, shape, rotation: turn, layer: bit, mass: undefined };
const body: P.BodyId = world.addBody(desc);
const kind: P.JointKind = "revolute";
const hinge: P.JointDesc = { kind, a: 1, b: body, axis: up, limits: [-1, 1] };
const character: P.CharacterDesc = { position: up, lockZ: true };
const inputs: ReadonlyMap<P.BodyId, Readonly<P.CharacterInput>> = new Map();
const query: P.QueryOptions = { exclude: ignored, at: world.save() };
const knock: P.KnockbackOptions = { lift: 1, byMass: true };
const result: P.PhysicsStepResult = world.step(inputs);
const expected: P.PhysicsEvent = { type: "contact.start", a: 1, b: 2 };

world.addBody({ shape: { trimesh: { vertices: new Float32Array(9), indices: [0, 1, 2] } } });
world.applyKnockback(body, world.position(body), 1, knock);
world.setBodyState(body, world.bodyState(body));
world.position(body)[0] = 1;

export const results: [
  P.Vec3,
  "dynamic" | "kinematic" | "static",
  P.JointId,
  P.ResolvedCharacterDesc,
  P.CharacterState,
  P.CharacterReport[],
  P.PhysicsEvent[],
  P.PhysicsEventType,
  number[],
  P.RayHit | null,
  P.ShapeHit | null,
  P.StepperAdvance,
] = [
  up,
  world.bodyType(body),
  world.addJoint(hinge),
  resolveCharacter(character),
  world.characterState(body),
  result.characters,
  result.events,
  expected.type,
  result.events.map((event) => (event.type === "contact.start" ? event.speed : event.a)),
  world.raycast(up, up, Infinity, query),
  world.shapeCast(shape, up, up, 1),
  new FixedStepper(30).advance(16),
];

// @ts-expect-error A vector has three numbers.
world.setPosition(body, [0, 1]);
// @ts-expect-error There is no such type.
world.addBody({ type: "dinamic", shape });
// @ts-expect-error There is no such option.
world.addCharacter({ position: up, maxspeed: 1 });
// @ts-expect-error The package's insides are not declared.
world.enter();
