import type {
  BodyBounds,
  BodyContact,
  BodyDesc,
  BodyOptions,
  BodySettings,
  BodyType,
  NewBodyState,
} from "../bodies.js";
import { PlumbBodyDesc as Body, C, PlumbContact as Contact } from "../engine/abi.js";
import {
  IDS,
  items,
  option,
  putPosition,
  reading,
  refusal,
  toAnyId,
  toId,
  toWhole,
  worldPoint,
} from "../engine/arguments.js";
import { borrow, c, check, error, f64, list, out, u8, u32, word } from "../engine/instance.js";
import { BODY_TYPES, bodyDesc, bodySettings, bodyState } from "../engine/records.js";
import {
  floatAt,
  itemsAt,
  plainVec3At,
  positionAt,
  quatAt,
  vec3At,
  wordAt,
} from "../engine/results.js";
import { nameOf } from "../engine/struct.js";
import type { ShapeDesc } from "../shapes.js";
import type { BodyId, Given, NewQuat, NewVec3, VectorLike } from "../values.js";
import { WorldBase } from "./base.js";
import { shapeOfBody } from "./shape-reader.js";
import { boxOf, shapeOf } from "./shape-writer.js";

const NO_SHAPE: ShapeDesc = { compound: [] };
const wholeDesc = bodyDesc.beside("shape");
const staticOptions = bodyDesc.without("type", "position");

function staticDesc(layer: number, flags: number, position: unknown, options: unknown): number {
  const desc = bodyDesc.blank();
  u32[(desc + Body.layer) >>> 2] = layer;
  staticOptions.write(options, "options", desc);
  putPosition(desc + Body.position, position, "position");
  u32[(desc + Body.type) >>> 2] = C.BODY_STATIC;
  u32[(desc + Body.flags) >>> 2] |= flags;
  return desc;
}

function listOfBodies(bodies: unknown) {
  if (!Array.isArray(bodies)) throw refusal("bodies", "an array", bodies);
  const count = toWhole(bodies.length, "the count of bodies", 0, 10_000_000);
  const blank = bodyDesc.blank();
  const [descs, shapes] = [borrow(count * Body.sizeof), borrow(4 * count)];
  let [last, address]: [unknown, number] = [undefined, 0];
  let index = 0;
  try {
    for (; index < count; ++index) {
      const [body, desc] = [bodies[index], descs + index * Body.sizeof];
      u8.copyWithin(desc, blank, blank + Body.sizeof);
      wholeDesc.write(body, "desc", desc);
      const shape = option(body, "shape", NO_SHAPE);
      if (shape !== last) [last, address] = [shape, shapeOf(shape)];
      u32[(shapes >>> 2) + index] = address;
    }
  } catch (fault) {
    throw fault instanceof RangeError
      ? new RangeError(`bodies[${index}]: ${fault.message}`)
      : fault;
  }
  return { descs, shapes, count };
}

function contactAt(address: number): BodyContact {
  return {
    other: wordAt(address + Contact.other),
    collider: wordAt(address + Contact.collider),
    otherCollider: wordAt(address + Contact.otherCollider),
    point: positionAt(address + Contact.point),
    normal: plainVec3At(address + Contact.normal),
    separation: floatAt(address + Contact.separation),
    impulse: floatAt(address + Contact.impulse),
  };
}

/** Making, removing and reading bodies. */
export class WorldBodies extends WorldBase {
  /** Queries find it at once. */
  addBody(desc: Given<BodyDesc>): BodyId {
    const world = this.enter();
    const body = wholeDesc.write(desc, "desc");
    return word(
      c.plumb_body_add(world, body, shapeOf(option(desc, "shape", NO_SHAPE)), out, error),
    );
  }

  /** The same as `addBody` for each, in order, except that one refusal refuses all. */
  addBodies(bodies: readonly Given<BodyDesc>[]): BodyId[] {
    const world = this.enter();
    const { descs, shapes, count } = reading("bodies", () => listOfBodies(bodies));
    const ids = borrow(4 * count);
    check(c.plumb_bodies_add(world, descs, shapes, count, ids, error));
    return itemsAt(ids, 4, wordAt, count);
  }

  /** A static box, on `Layer.Level` by default. */
  addStaticBox(
    halfExtents: VectorLike,
    position: VectorLike,
    options: Given<BodyOptions> = {},
  ): BodyId {
    const world = this.enter();
    const body = staticDesc(C.LAYER_LEVEL, 0, position, options);
    const status = c.plumb_body_add(world, body, boxOf(halfExtents), out, error);
    return word(status, (message) => message.replace(/^box\b/, "halfExtents"));
  }

  /** A static sensor, on `Layer.Trigger` by default. */
  addTrigger(
    shape: Given<ShapeDesc>,
    position: VectorLike,
    options: Given<BodyOptions> = {},
  ): BodyId {
    const world = this.enter();
    const body = staticDesc(C.LAYER_TRIGGER, C.BODY_SENSOR, position, options);
    return word(c.plumb_body_add(world, body, shapeOf(shape), out, error));
  }

  /**
   * Removes its joints too, and wakes what it touched or held. The next step reports the end of its
   * contacts and overlaps.
   */
  removeBody(id: BodyId): void {
    check(c.plumb_body_remove(this.enter(), toId(id), error));
  }

  /** The same as `removeBody` for each, in order, except that one refusal refuses all. */
  removeBodies(ids: ArrayLike<BodyId>): void {
    const world = this.enter();
    const { address, length } = items(ids, "ids", IDS);
    check(c.plumb_bodies_remove(world, address, length, error));
  }

  /** Whether there is such a body. */
  has(id: BodyId): boolean {
    return word(c.plumb_body_exists(this.enter(), toAnyId(id), out, error)) !== 0;
  }

  /** Ascending. */
  bodyIds(): BodyId[] {
    const world = this.enter();
    const ids = list(4, (items, room) => c.plumb_world_body_ids(world, items, room, out, error));
    return itemsAt(ids, 4, wordAt);
  }

  /** A character is "kinematic", and a body that was made "fixed" is "static". */
  bodyType(id: BodyId): Exclude<BodyType, "fixed"> {
    const type = word(c.plumb_body_type(this.enter(), toId(id), out, error));
    return nameOf<Exclude<BodyType, "fixed">>(BODY_TYPES, type);
  }

  /** The number that the body was given. */
  userData(id: BodyId): number {
    check(c.plumb_body_user_data(this.enter(), toId(id), out, error));
    return f64[out >>> 3];
  }

  /** Of the body's origin. To draw many bodies, use `movedBodies`. */
  position(id: BodyId): NewVec3 {
    check(c.plumb_body_position(this.enter(), toId(id), out, error));
    return positionAt(out);
  }

  /** Of unit length. */
  rotation(id: BodyId): NewQuat {
    check(c.plumb_body_rotation(this.enter(), toId(id), out, error));
    return quatAt(out);
  }

  /** m/s, of the centre of mass. */
  velocity(id: BodyId): NewVec3 {
    check(c.plumb_body_velocity(this.enter(), toId(id), out, error));
    return vec3At(out);
  }

  /** rad/s, in world space. */
  angularVelocity(id: BodyId): NewVec3 {
    check(c.plumb_body_angular_velocity(this.enter(), toId(id), out, error));
    return vec3At(out);
  }

  /** m/s, of the point of the body that is now at this place in the world. */
  velocityAt(id: BodyId, point: VectorLike): NewVec3 {
    const world = this.enter();
    check(c.plumb_body_velocity_at(world, toId(id), worldPoint(point, "point"), out, error));
    return vec3At(out);
  }

  /** In world space. */
  centerOfMass(id: BodyId): NewVec3 {
    check(c.plumb_body_center_of_mass(this.enter(), toId(id), out, error));
    return positionAt(out);
  }

  /** kg. 0 for a static body, or a kinematic one that is no character. */
  mass(id: BodyId): number {
    check(c.plumb_body_mass(this.enter(), toId(id), out, error));
    return floatAt(out);
  }

  /** False for a static or disabled body. */
  isSleeping(id: BodyId): boolean {
    return word(c.plumb_body_is_sleeping(this.enter(), toId(id), out, error)) !== 0;
  }

  /** See `setEnabled`. */
  isEnabled(id: BodyId): boolean {
    return word(c.plumb_body_is_enabled(this.enter(), toId(id), out, error)) !== 0;
  }

  /** Pose, velocities and sleep, for `setBodyState`. */
  bodyState(id: BodyId): NewBodyState {
    const world = this.enter();
    const state = bodyState.blank();
    check(c.plumb_body_state(world, toId(id), state, error));
    return bodyState.read(state);
  }

  /** For `setBodyOptions`. The mass that it has, whether given or not, is `mass(id)`. */
  bodyOptions(id: BodyId): BodySettings {
    const world = this.enter();
    const options = bodySettings.blank();
    check(c.plumb_body_options(world, toId(id), options, error));
    return bodySettings.read(options);
  }

  /**
   * What `setShape` would make the same parts of. With none it is an empty `compound`. A mesh or a height
   * field comes as `{cooked}`.
   */
  shape(id: BodyId): ShapeDesc {
    return shapeOfBody(this.enter(), toId(id));
  }

  /** Around the parts that are enabled, or else at the body's origin. */
  bounds(id: BodyId): BodyBounds {
    const world = this.enter();
    const [min, max] = [borrow(3 * 8), borrow(3 * 8)];
    check(c.plumb_body_bounds(world, toId(id), min, max, error));
    return { min: positionAt(min), max: positionAt(max) };
  }

  /** The points at which it touches others now, sorted by their ids and then by collider. */
  contacts(id: BodyId): BodyContact[] {
    const world = this.enter();
    const contacts = list(Contact.sizeof, (items, room) =>
      c.plumb_body_contacts(world, toId(id), items, Contact.sizeof, room, out, error),
    );
    return itemsAt(contacts, Contact.sizeof, contactAt);
  }
}
