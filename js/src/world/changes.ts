import type {
  BodySettingsChange,
  BodyState,
  BodyType,
  KnockbackOptions,
  MaterialChange,
  PushOptions,
} from "../bodies.js";
import { C, PlumbBodySettings as Settings } from "../engine/abi.js";
import {
  COORDINATES,
  floats,
  items,
  option,
  optionalFloats,
  reading,
  refusal,
  toChoice,
  toId,
  toLayer,
  toMask,
  toNumber,
  toSwitch,
  toWhole,
  vec3,
  worldPoint,
} from "../engine/arguments.js";
import { c, check, error } from "../engine/instance.js";
import { checkOptions, keysOf, toKnownFields } from "../engine/keys.js";
import { BODY_TYPES, bodySettings, bodyState, materialChange } from "../engine/records.js";
import { flag } from "../engine/struct.js";
import type { HeightPatch, ShapeDesc } from "../shapes.js";
import type { BodyId, Given, RotationLike, VectorLike } from "../values.js";
import { toPartNumber, WorldColliders } from "./colliders.js";
import { pointAndOptions, pushWith } from "./pushes.js";
import { shapeOf } from "./shape-writer.js";

const someSettings = bodySettings.beside("lockRotations");
const ROTATION_LOCKS = flag(
  C.SETTING_LOCK_ROTATION_X | C.SETTING_LOCK_ROTATION_Y | C.SETTING_LOCK_ROTATION_Z,
);
const KNOCKBACK_KEYS = keysOf<KnockbackOptions>({ lift: 0, byMass: 0 });
const PATCH_KEYS = keysOf<HeightPatch>({ row: 0, column: 0, rows: 0, columns: 0, heights: 0 });

function toCollider(collider: unknown): number {
  return collider === undefined ? C.ALL_COLLIDERS : toPartNumber(collider);
}

function optionalPoint(point: unknown): number {
  return point === undefined ? 0 : worldPoint(point, "point");
}

function push(
  world: number,
  id: BodyId,
  kind: C,
  name: string,
  vector: unknown,
  point: unknown,
  options: unknown,
): void {
  const [how, at] = [pushWith(kind, options), optionalPoint(point)];
  check(c.plumb_body_push(world, toId(id), how, vec3(vector, name), at, error));
}

/** Changing and pushing bodies. Each call wakes the body, unless it changes nothing. */
export class WorldChanges extends WorldColliders {
  /** Teleports a body of any type, and wakes what it leaves or meets. Velocity is kept. */
  setPosition(id: BodyId, position: VectorLike): void {
    check(
      c.plumb_body_set_position(this.enter(), toId(id), worldPoint(position, "position"), error),
    );
  }

  /** A teleport, as `setPosition` is. */
  setRotation(id: BodyId, rotation: RotationLike): void {
    const world = this.enter();
    check(c.plumb_body_set_rotation(world, toId(id), floats(rotation, "rotation", 4), error));
  }

  /** m/s. No effect on a static body, or along a locked axis. */
  setLinearVelocity(id: BodyId, velocity: VectorLike): void {
    const world = this.enter();
    check(c.plumb_body_set_linear_velocity(world, toId(id), vec3(velocity, "velocity"), error));
  }

  /** rad/s. No effect on a static body, or about a locked axis. */
  setAngularVelocity(id: BodyId, velocity: VectorLike): void {
    const world = this.enter();
    check(c.plumb_body_set_angular_velocity(world, toId(id), vec3(velocity, "velocity"), error));
  }

  /** Applies what `bodyState` gave. It carries no contacts: only a snapshot makes worlds equal. */
  setBodyState(id: BodyId, state: Given<BodyState>): void {
    check(c.plumb_body_set_state(this.enter(), toId(id), bodyState.write(state, "state"), error));
  }

  /** The kinematic body gets there over the next step, and then stands. */
  setKinematicTarget(id: BodyId, position: VectorLike, rotation?: RotationLike): void {
    const world = this.enter();
    const place = worldPoint(position, "position");
    const turn = optionalFloats(rotation, "rotation", 4);
    check(c.plumb_body_set_kinematic_target(world, toId(id), place, turn, error));
  }

  /** Wakes the body and all that it touches. */
  wake(id: BodyId): void {
    check(c.plumb_body_wake(this.enter(), toId(id), error));
  }

  /** Stops the body and puts it to sleep, until an awake body touches it. */
  sleep(id: BodyId): void {
    check(c.plumb_body_sleep(this.enter(), toId(id), error));
  }

  /** A body that becomes static stops. Between the other two types, velocity is kept. */
  setBodyType(id: BodyId, type: BodyType): void {
    check(c.plumb_body_set_type(this.enter(), toId(id), toChoice(type, "type", BODY_TYPES), error));
  }

  /** Joints, contacts and their forces stay. Of a character, only `userData` and `group` change. */
  setBodyOptions(id: BodyId, options: Given<BodySettingsChange>): void {
    const world = this.enter();
    const all = bodySettings.blank();
    check(c.plumb_body_options(world, toId(id), all, error));
    // As in `addBody`, an axis is locked if either key says so.
    const locked = option(options, "lockRotations");
    if (locked !== undefined) ROTATION_LOCKS.put(all + Settings.flags, locked, "lockRotations");
    someSettings.write(options, "options", all);
    if (locked) ROTATION_LOCKS.put(all + Settings.flags, locked, "lockRotations");
    check(c.plumb_body_set_options(world, id, all, error));
  }

  /** The new parts are numbered from 0. What they leave out comes from the body. */
  setShape(id: BodyId, shape: Given<ShapeDesc>): void {
    check(c.plumb_body_set_shape(this.enter(), toId(id), shapeOf(shape), error));
  }

  /**
   * Edits the height field of a body that is not dynamic: the given part, or else its first. It
   * wakes only the bodies at the cells that move. Other bodies of the same shape do not change.
   */
  setHeights(id: BodyId, patch: HeightPatch, collider?: number): void {
    const world = this.enter();
    const fields = reading("patch", () => {
      const { row, column, rows, columns, heights } = toKnownFields(patch, "patch", PATCH_KEYS);
      return { region: { row, column, rows, columns }, heights };
    });
    const [row, column, rows, columns] = Object.entries(fields.region).map(([name, value]) =>
      toWhole(value, name, 0, 2 ** 31 - 1),
    );
    const { address, length } = items(fields.heights, "heights", COORDINATES);
    if (length !== rows * columns) {
      throw refusal("the count of heights", `rows × columns, ${rows} × ${columns}`, length);
    }
    const part = toCollider(collider);
    check(
      c.plumb_body_set_heights(world, toId(id), row, column, rows, columns, address, part, error),
    );
  }

  /** For one part, or else for all of them and for those to come. */
  setMaterial(id: BodyId, change: Given<MaterialChange>, collider?: number): void {
    const world = this.enter();
    const material = materialChange.write(change, "change");
    check(c.plumb_body_set_material(world, toId(id), material, toCollider(collider), error));
  }

  /** For one part, or else for all of them and for those to come. */
  setLayers(id: BodyId, layer: number, mask: number, collider?: number): void {
    const world = this.enter();
    const bit = toLayer(layer, "layer");
    const bits = toMask(mask, "mask");
    check(c.plumb_body_set_layers(world, toId(id), bit, bits, toCollider(collider), error));
  }

  /**
   * A disabled body keeps its id, pose, velocities and joints, and can be read and set. It does not
   * move, ignores pushes, and nothing meets or finds it.
   */
  setEnabled(id: BodyId, enabled: boolean): void {
    check(c.plumb_body_set_enabled(this.enter(), toId(id), toSwitch(enabled, "enabled"), error));
  }

  /** Whether these two pass through each other, with no contact and no trigger event. */
  setPairIgnored(a: BodyId, b: BodyId, ignored: boolean): void {
    const world = this.enter();
    const passes = toSwitch(ignored, "ignored");
    check(c.plumb_body_set_pair_ignored(world, toId(a, "a"), toId(b, "b"), passes, error));
  }

  /**
   * N·s, at a point in the world or else at the centre of mass. It moves a character too, and does
   * nothing to a static or plain kinematic body.
   */
  applyImpulse(
    id: BodyId,
    impulse: VectorLike,
    point?: VectorLike | PushOptions,
    options?: PushOptions,
  ): void {
    push(this.enter(), id, C.PUSH_IMPULSE, "impulse", impulse, ...pointAndOptions(point, options));
  }

  /** N·m·s, in world space. */
  applyAngularImpulse(id: BodyId, impulse: VectorLike, options?: PushOptions): void {
    push(this.enter(), id, C.PUSH_ANGULAR_IMPULSE, "impulse", impulse, undefined, options);
  }

  /** N, at a point in the world or else at the centre of mass. It lasts one step. */
  applyForce(
    id: BodyId,
    force: VectorLike,
    point?: VectorLike | PushOptions,
    options?: PushOptions,
  ): void {
    push(this.enter(), id, C.PUSH_FORCE, "force", force, ...pointAndOptions(point, options));
  }

  /** N·m, in world space. It lasts one step. */
  applyTorque(id: BodyId, torque: VectorLike, options?: PushOptions): void {
    push(this.enter(), id, C.PUSH_TORQUE, "torque", torque, undefined, options);
  }

  /**
   * Adds `strength` m/s along the horizontal direction from `from` to the body, or along −z if
   * there is none. It moves a character too, and a lift takes it off the ground.
   */
  applyKnockback(id: BodyId, from: VectorLike, strength: number, options?: KnockbackOptions): void {
    const world = this.enter();
    const source = worldPoint(from, "from");
    const speed = toNumber(strength, "strength");
    checkOptions(options, KNOCKBACK_KEYS);
    const lift = toNumber(option(options, "lift", 0), "lift");
    const byMass = toSwitch(option(options, "byMass", false), "byMass");
    check(c.plumb_body_apply_knockback(world, toId(id), source, speed, lift, byMass, error));
  }
}
