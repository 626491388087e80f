// A good call of every method of a world, drawn at random. It runs in browsers too.

/** @import { PhysicsWorld, ShapeDesc } from "plumb-physics" */
/**
 * @typedef {{ [Name in keyof PhysicsWorld]: PhysicsWorld[Name] extends Function ? Name : never
 * }[keyof PhysicsWorld]} Method
 */

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = seed;
  }

  /** @param {number} low @param {number} high */
  between(low, high) {
    this.state = (Math.imul(this.state, 747796405) + 2891336453) >>> 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 277803737) >>> 0;
    return low + ((high - low) * mixed) / 2 ** 32;
  }

  /** @template Item @param {readonly Item[]} items */
  pick(items) {
    return items[Math.floor(this.between(0, items.length))];
  }

  /** @param {number} count @param {number} low @param {number} high */
  list(count, low, high) {
    return Array.from({ length: count }, () => this.between(low, high));
  }
}

/**
 * Bodies 1 to 3 are the level, 4 is kinematic, 5 to 10 are dynamic, and 11 and 12 are characters.
 * @param {PhysicsWorld} world
 */
export function populate(world) {
  world.addStaticBox([40, 0.5, 40], [0, -0.5, 0]);
  world.addStaticBox([2, 0.1, 2], [3, 0.1, 0]);
  world.addTrigger({ sphere: 2 }, [-2, 1, 0]);
  world.addBody({ type: "kinematic", shape: { box: [1, 0.1, 1] }, position: [0, 0.1, 4] });
  for (let index = 0; index < 6; ++index) {
    world.addBody({ shape: { box: [0.4, 0.4, 0.4] }, position: [index - 3, 1, -2] });
  }
  world.addCharacter({ position: [0, 1, 0], dashTicks: 4 });
  world.addCharacter({ position: [0, 1.3, 4], reportContacts: true });
  world.addJoint({ kind: "hinge", a: 5, b: 6, at: [-2.5, 1, -2] });
  return world;
}

/**
 * The arguments of each method, in order and by name, for a world that `populate` began.
 * @param {PhysicsWorld} world @param {Random} random
 * @returns {Record<Exclude<Method, "destroy">, () => Record<string, unknown>>}
 */
export function callsOf(world, random) {
  const small = () => random.between(0.2, 0.6);
  const yes = () => random.pick([true, false]);
  const vector = () => random.list(3, -2, 2);
  const place = () => [random.between(-4, 4), random.between(1, 4), random.between(-4, 4)];
  const turn = () => random.list(4, 0.1, 1);
  const rule = () => random.pick(["average", "min", "multiply", "max"]);
  const body = () => random.pick([5, 6, 7, 8, 9, 10]);
  const hero = () => random.pick([11, 12]);
  const filter = () => ({ layer: random.pick([4, 32]), mask: random.pick([0xffff, 0xfffb]) });
  const one = () => ({ id: body() });
  const none = () => ({});
  const corners = () => [0, 0.5, 0, 0.5, -0.25, 0, -0.25, -0.25, small(), -0.25, -0.25, -0.5];
  const convex = () =>
    random.pick([
      { box: random.list(3, 0.2, 0.6) },
      { roundBox: [...random.list(3, 0.2, 0.6), 0.1] },
      { sphere: small() },
      { capsule: [small(), small()] },
      { cylinder: [small(), small()] },
      { convexHull: corners() },
    ]);
  const material = () => ({
    density: small(),
    friction: small(),
    restitution: small(),
    frictionRule: rule(),
    restitutionRule: rule(),
    rollingResistance: small(),
    surfaceVelocity: vector(),
  });
  const part = () => ({ ...convex(), ...material(), ...filter(), sensor: false });
  const shape = () =>
    random.pick([
      convex(),
      convex(),
      { compound: [part(), { ...part(), position: random.list(3, 0, 0.4), rotation: turn() }] },
      { trimesh: { vertices: corners(), indices: [0, 1, 2, 0, 2, 3, 0, 3, 1] } },
    ]);
  const field = () => ({
    heightfield: { rows: 2, columns: 3, heights: random.list(6, 0, 0.3), size: [2, 1, 2] },
  });
  const motion = () => ({
    position: place(),
    rotation: turn(),
    linearVelocity: vector(),
    angularVelocity: vector(),
  });
  const options = () => ({ rotation: turn(), userData: small(), friction: small(), ...filter() });
  const motor = () => ({ maxForce: 9, position: small(), stiffness: 5, damping: small() });
  const input = () => ({ moveX: small(), moveZ: -small(), jump: yes(), dash: yes(), drop: yes() });
  const query = () => ({
    mask: 0xfff7,
    exclude: [body()],
    includeSensors: yes(),
    at: world.save(),
  });
  const turned = () => ({ options: { ...query(), rotation: turn() } });
  const path = () => ({ direction: [small(), -2, 0], maxDistance: 9, options: query() });
  const character = () => {
    const { id, position, ...present } = world.characterOptions(11);
    return { ...present, maxSpeed: random.between(3, 8), jumpCut: small() };
  };

  return {
    counts: none,
    setGravity: () => ({ gravity: [0, random.between(-25, -15), 0] }),
    addBody: () => ({
      desc: {
        type: "dynamic",
        shape: shape(),
        ...motion(),
        ...material(),
        ...options(),
        mass: random.between(1, 5),
        linearDamping: small(),
        angularDamping: small(),
        gravityScale: small(),
        sensor: false,
        ccd: yes(),
        oneWay: false,
        canSleep: yes(),
        enabled: true,
        lockRotations: false,
        lockTranslation: [yes(), false, false],
        lockRotation: [false, yes(), false],
        centerOfMass: [0, 0.1, 0],
        inertia: random.list(3, 0.5, 0.6),
        id: Math.max(...world.bodyIds()) + 100 + world.tick,
      },
    }),
    addStaticBox: () => ({ halfExtents: [small(), 0.1, 1], position: place(), options: options() }),
    addTrigger: () => ({ shape: convex(), position: place(), options: options() }),
    removeBody: () => ({ id: world.addBody({ shape: { sphere: 1 } }) }),
    addBodies: () => ({
      bodies: [
        { shape: convex(), position: place() },
        { shape: shape(), position: place(), group: 3 },
      ],
    }),
    removeBodies: () => ({ ids: world.addBodies([{}, { shape: { sphere: 1 } }]) }),
    bodyOptions: one,
    shape: one,
    bounds: one,
    velocityAt: () => ({ ...one(), point: place() }),
    setBodyOptions: () => ({
      ...one(),
      options: {
        linearDamping: small(),
        ccd: yes(),
        lockRotation: [yes(), false, false],
        userData: small(),
        group: 1,
      },
    }),
    addCollider: () => ({
      id: 4,
      part: { ...part(), position: vector(), enabled: yes(), userData: small() },
    }),
    removeCollider: () => ({ id: 4, collider: world.addCollider(4, { sphere: 0.1 }) }),
    setCollider: () => ({
      ...one(),
      collider: 0,
      change: { ...material(), ...filter(), rotation: turn(), userData: small() },
    }),
    collider: () => ({ ...one(), collider: 0 }),
    colliders: one,
    has: one,
    bodyIds: none,
    bodyType: one,
    userData: one,
    position: one,
    rotation: one,
    velocity: one,
    angularVelocity: one,
    centerOfMass: one,
    mass: one,
    isSleeping: one,
    isEnabled: one,
    bodyState: one,
    contacts: one,
    setPosition: () => ({ ...one(), position: place() }),
    setRotation: () => ({ ...one(), rotation: turn() }),
    setLinearVelocity: () => ({ ...one(), velocity: vector() }),
    setAngularVelocity: () => ({ ...one(), velocity: vector() }),
    setBodyState: () => ({ ...one(), state: { ...motion(), sleeping: false } }),
    setKinematicTarget: () => ({
      id: 4,
      position: [small(), 0.1, 4],
      rotation: [0, small(), 0, 9],
    }),
    wake: one,
    sleep: one,
    setBodyType: () => ({ id: 2, type: random.pick(["kinematic", "static", "fixed"]) }),
    setShape: () =>
      random.pick([
        { ...one(), shape: shape() },
        { id: 2, shape: field() },
      ]),
    setHeights: () => {
      world.setShape(2, /** @type {ShapeDesc} */ (/** @type {unknown} */ (field())));
      const patch = { row: 0, column: 1, rows: 2, columns: 1, heights: random.list(2, 0, 0.3) };
      return { id: 2, patch, collider: 0 };
    },
    setMaterial: () => ({ ...one(), change: material(), collider: 0 }),
    setLayers: () => ({ ...one(), ...filter(), collider: 0 }),
    setEnabled: () => ({ id: 3, enabled: yes() }),
    setPairIgnored: () => ({ a: 2, b: body(), ignored: yes() }),
    applyImpulse: () => ({ id: random.pick([body(), hero()]), impulse: vector(), point: place() }),
    applyAngularImpulse: () => ({ ...one(), impulse: random.list(3, 0, 0.1) }),
    applyForce: () => ({ ...one(), force: vector(), point: place(), options: { wake: yes() } }),
    applyTorque: () => ({ ...one(), torque: vector(), options: { wake: yes() } }),
    applyKnockback: () => ({
      id: random.pick([body(), hero()]),
      from: place(),
      strength: small(),
      options: { lift: small(), byMass: yes() },
    }),
    addJoint: () => ({
      desc: {
        a: world.addBody({ shape: { sphere: 0.2 }, position: [small(), 3, small()] }),
        b: body(),
        collide: yes(),
        breakForce: 90,
        breakTorque: 90,
        ...random.pick([
          { kind: "fixed", anchorA: vector(), anchorB: vector(), frameA: turn(), frameB: turn() },
          { kind: "ball", at: place(), coneLimit: small(), friction: small() },
          { kind: "hinge", at: place(), axis: [1, small(), 0], motor: { velocity: small() } },
          { kind: "slider", at: place(), limits: [-1, 1], motor: motor() },
          { kind: "spring", length: small(), stiffness: 3, damping: small() },
          { kind: "rope", length: 9 },
        ]),
      },
    }),
    removeJoint: () => ({ id: Math.max(2, ...world.jointIds()) }),
    hasJoint: () => ({ id: 2 }),
    jointIds: none,
    jointState: () => ({ id: 1 }),
    setJointMotor: () => ({ id: 1, motor: motor() }),
    setJointLimits: () => ({ id: 1, limits: [-small(), small()] }),
    raycast: () => ({ origin: place(), ...path() }),
    raycastAll: () => ({ origin: place(), ...path() }),
    shapeCast: () => ({ shape: convex(), from: place(), ...path(), ...turned() }),
    overlap: () => ({ shape: convex(), position: vector(), ...turned() }),
    debugLines: () => ({
      options: { staticColliders: false, movingColliders: false, contacts: yes(), joints: yes() },
    }),
    addCharacter: () => ({ desc: { position: place(), ...character() } }),
    isCharacter: () => ({ id: hero() }),
    moveAndSlide: () => ({ id: hero(), displacement: vector() }),
    dropThrough: () => ({ id: hero() }),
    resizeCharacter: () => ({ id: hero(), size: { halfHeight: small(), radius: small() } }),
    characterOptions: () => ({ id: hero() }),
    setCharacterOptions: () => ({ id: hero(), options: character() }),
    characterState: () => ({ id: hero() }),
    setCharacterState: () => ({ id: 11, state: { ...world.characterState(11), vx: small() } }),
    stepCharacter: () => ({ id: hero(), input: input() }),
    step: () => ({ inputs: new Map([11, 12].map((id) => [id, input()])) }),
    movedBodies: none,
    save: () => ({ reuse: world.save() }),
    restore: () => ({ checkpoint: world.save() }),
    snapshot: () => ({ options: { assets: yes() } }),
    load: () => ({ snapshot: world.snapshot() }),
    stateHash: none,
    stateHash64: none,
    snapshotHash: none,
  };
}

/**
 * @param {PhysicsWorld} world
 * @param {string} method
 * @param {unknown[]} values
 * @returns {unknown}
 */
export function call(world, method, values) {
  return Reflect.apply(Reflect.get(world, method), world, values);
}
