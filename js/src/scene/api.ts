import type { KnockbackOptions, PushOptions } from "../bodies.js";
import type { CharacterInput, CharacterMove, CharacterReport } from "../characters.js";
import {
  C,
  PlumbHit as Hit,
  PlumbCharacterInput as Input,
  PlumbCharacterMove as Move,
  PlumbCharacterReport as Report,
} from "../engine/abi.js";
import {
  option,
  reading,
  toNumber,
  toSwitch,
  toVector,
  vec3,
  worldPoint,
} from "../engine/arguments.js";
import { borrow, borrowSized, error, out } from "../engine/instance.js";
import { checkOptions, keysOf } from "../engine/keys.js";
import { plainVec3At, wordAt } from "../engine/results.js";
import type { BodyId, NewVec3 } from "../values.js";
import { putInput } from "../world/character-input.js";
import { moveAt } from "../world/characters.js";
import { pointAndOptions, pushWith } from "../world/pushes.js";
import { filterOf, hitOrMiss } from "../world/queries.js";
import { liveReportAt } from "../world/step-result.js";
import type { PhysicsWorld } from "../world/world.js";
import { R } from "./abi.js";
import { toColor, toQueryOptions } from "./forms.js";
import { r } from "./link.js";
import type { Mirror } from "./mirror.js";
import type { Entity } from "./objects.js";
import type {
  ColorLike,
  ObjectHit,
  ObjectQueryOptions,
  RagdollBlow,
  ScriptApi,
  VectorLike,
} from "./scripts.js";
import type { Node, Tree } from "./tree.js";
import { moveFreely } from "./without-engine.js";

const BLOW_KEYS = keysOf<RagdollBlow>({ impulse: 0, point: 0 });

/** A null pointer if it is left out. */
function optionalAt(vector: unknown, name: string, copy = vec3): number {
  return vector === undefined ? 0 : copy(vector, name);
}

/** What a script's calls need of the runner's driver. */
interface ApiDriver<O extends Entity> {
  readonly tree: Tree<O>;
  readonly mirror: Mirror<O> | undefined;
  readonly world: PhysicsWorld | null;
  readonly host: { boundsOf?(object: O): [NewVec3, NewVec3] | undefined };
  timeScale: number;
  bodyOf(object: O): BodyId | null;
}

export class Api<O extends Entity> implements ScriptApi<O> {
  readonly object: O;
  /** The entity that the engine was given bounds for. */
  private bounded: number = R.NO_ENTITY;

  constructor(
    private readonly driver: ApiDriver<O>,
    private readonly node: Node<O>,
  ) {
    this.object = node.object;
  }

  /** Sends what bears on this object. There is no mirror while there is no WebAssembly. */
  private ready(): Mirror<O> | undefined {
    const { mirror } = this.driver;
    mirror?.sendAbove(this.node);
    if (mirror && !this.node.isInside) {
      throw new Error(`${this.node.label} is not under the runner's root`);
    }
    return mirror;
  }

  get timeScale(): number {
    return this.driver.timeScale;
  }

  set timeScale(scale: number) {
    this.driver.timeScale = scale;
  }

  moveAndSlide(displacement: VectorLike): CharacterMove {
    const moved = toVector(displacement, "displacement");
    const mirror = this.ready();
    // A scene with no physics acts the same whether or not another has loaded the WebAssembly.
    if (!mirror || !(this.driver.tree.hasMetPhysics || mirror.link.lent)) {
      moveFreely(this.object, moved);
      const inTheAir = { grounded: false, groundBody: null, hitCeiling: false };
      return { moved, ...inTheAir, groundNormal: [0, 1, 0], hits: [] };
    }
    const { link } = mirror;
    const { entity, components } = this.node;
    if (this.bounded !== entity && !components.collider && !components.character) {
      const bounds = this.driver.host.boundsOf?.(this.object);
      if (bounds) {
        const runner = link.enter();
        const [center, half] = bounds.map((vector) => vec3(vector, "bounds"));
        link.check(r.plumb_entity_set_bounds(runner, entity, center, half, error));
        this.bounded = entity;
      }
    }
    const runner = link.enter();
    const by = vec3(moved, "displacement");
    const move = borrowSized(Move.sizeof);
    link.check(r.plumb_script_move_and_slide(runner, entity, by, move, out, error));
    const result = moveAt(move, wordAt(out));
    mirror.receive();
    return result;
  }

  setInput(input: Readonly<CharacterInput>): void {
    const link = this.ready()?.link;
    if (!link) return;
    const runner = link.enter();
    const command = borrow(Input.sizeof);
    reading("input", () => putInput(command, 0, input));
    link.check(r.plumb_script_set_input(runner, this.node.entity, command, error));
  }

  report(): CharacterReport | null {
    const link = this.ready()?.link;
    if (!link) return null;
    const runner = link.enter();
    const report = borrow(Report.sizeof);
    link.check(r.plumb_script_report(runner, this.node.entity, report, error));
    if (wordAt(report + Report.id) === 0) return null;
    return liveReportAt(report);
  }

  raycast(
    origin: VectorLike,
    direction: VectorLike,
    maxDistance = Infinity,
    options?: ObjectQueryOptions<O>,
  ): ObjectHit<O> | null {
    const mirror = this.ready();
    if (!mirror) return null;
    const filter = toQueryOptions(options, (object) => this.driver.bodyOf(object));
    const ray = [
      mirror.link.enter(),
      this.node.entity,
      worldPoint(origin, "origin"),
      vec3(direction, "direction"),
      toNumber(maxDistance, "maxDistance"),
      filterOf(filter),
    ] as const;
    const address = borrow(Hit.sizeof);
    mirror.link.check(r.plumb_script_raycast(...ray, address, out, error));
    const hit = hitOrMiss(address);
    return hit && { ...hit, object: mirror.objectOf(wordAt(out)) };
  }

  private read(angular: number): NewVec3 {
    const link = this.ready()?.link;
    if (!link) return [0, 0, 0];
    link.check(r.plumb_script_velocity(link.enter(), this.node.entity, angular, out, error));
    return plainVec3At(out);
  }

  velocity(): NewVec3 {
    return this.read(0);
  }

  angularVelocity(): NewVec3 {
    return this.read(1);
  }

  private push(
    kind: C,
    name: string,
    vector: VectorLike,
    point?: unknown,
    options?: unknown,
  ): void {
    const how = pushWith(kind, options);
    const link = this.ready()?.link;
    if (!link) return;
    const runner = link.enter();
    const [by, at] = [vec3(vector, name), optionalAt(point, "point", worldPoint)];
    link.check(r.plumb_script_push(runner, this.node.entity, how, by, at, error));
  }

  setVelocity(velocity: VectorLike): void {
    this.push(C.PUSH_VELOCITY, "velocity", velocity);
  }

  setAngularVelocity(velocity: VectorLike): void {
    this.push(C.PUSH_ANGULAR_VELOCITY, "velocity", velocity);
  }

  applyImpulse(impulse: VectorLike, point?: VectorLike | PushOptions, options?: PushOptions): void {
    this.push(C.PUSH_IMPULSE, "impulse", impulse, ...pointAndOptions(point, options));
  }

  applyAngularImpulse(impulse: VectorLike, options?: PushOptions): void {
    this.push(C.PUSH_ANGULAR_IMPULSE, "impulse", impulse, undefined, options);
  }

  applyForce(force: VectorLike, point?: VectorLike | PushOptions, options?: PushOptions): void {
    this.push(C.PUSH_FORCE, "force", force, ...pointAndOptions(point, options));
  }

  applyTorque(torque: VectorLike, options?: PushOptions): void {
    this.push(C.PUSH_TORQUE, "torque", torque, undefined, options);
  }

  applyKnockback(from: VectorLike, strength: number, options?: KnockbackOptions): void {
    if (!this.ready()) return;
    const body = this.driver.bodyOf(this.object);
    if (body) this.driver.world?.applyKnockback(body, from, strength, options);
  }

  ragdoll(on: boolean, blow?: RagdollBlow): void {
    checkOptions(blow, BLOW_KEYS);
    const isOn = toSwitch(on, "on");
    this.driver.tree.trackBelow(this.object);
    const mirror = this.ready();
    if (!mirror) return;
    mirror.send();
    const runner = mirror.link.enter();
    const impulse = optionalAt(option(blow, "impulse"), "impulse");
    const point = optionalAt(option(blow, "point"), "point", worldPoint);
    mirror.link.check(
      r.plumb_script_ragdoll(runner, this.node.entity, isOn, impulse, point, error),
    );
    mirror.receive();
  }

  isRagdoll(): boolean {
    const link = this.ready()?.link;
    if (!link) return false;
    link.check(r.plumb_script_is_ragdoll(link.enter(), this.node.entity, out, error));
    return wordAt(out) !== 0;
  }

  debugLine(from: VectorLike, to: VectorLike, color: ColorLike = 0xffffff): void {
    const link = this.ready()?.link;
    if (!link) return;
    const line = [
      link.enter(),
      this.node.entity,
      worldPoint(from, "from"),
      worldPoint(to, "to"),
    ] as const;
    link.check(r.plumb_script_debug_line(...line, toColor(color), error));
  }
}
