// Written from include/plumb/plumb.h by js/tools/abi.mjs.

export interface Exports {
  memory: { buffer: ArrayBuffer };
  _initialize(): void;
  plumb_interface_version(): number;
  plumb_simulation_revision(): number;
  plumb_allocate(size: number): number;
  plumb_free(memory: number): void;
  plumb_sin(radians: number): number;
  plumb_cos(radians: number): number;
  plumb_atan2(y: number, x: number): number;
  plumb_rotation_about(axis: number, radians: number, rotation: number, error: number): number;
  plumb_collision_groups(layer: number, mask: number): number;
  plumb_layers_collide(layerA: number, maskA: number, layerB: number, maskB: number): number;
  plumb_limits(limits: number, error: number): number;
  plumb_simd_is_supported(simd: number): number;
  plumb_simd_widest(): number;
  plumb_simd_name(simd: number): number;
  plumb_simd_named(name: number, simd: number, error: number): number;
  plumb_execution_init(execution: number, size: number, error: number): number;
  plumb_world_settings_init(settings: number, size: number, error: number): number;
  plumb_world_create(settings: number, execution: number, world: number, error: number): number;
  plumb_world_destroy(world: number, error: number): number;
  plumb_world_info(world: number, info: number, error: number): number;
  plumb_world_set_gravity(world: number, gravity: number, error: number): number;
  plumb_world_step(world: number, error: number): number;
  plumb_world_step_by(world: number, dt: number, error: number): number;
  plumb_world_events(world: number, events: number, itemSize: number, capacity: number, count: number, error: number): number;
  plumb_world_moved_bodies(world: number, ids: number, poses: number, count: number, error: number): number;
  plumb_part_init(part: number, size: number, error: number): number;
  plumb_body_desc_init(desc: number, size: number, error: number): number;
  plumb_body_add(world: number, desc: number, shape: number, id: number, error: number): number;
  plumb_body_add_static_box(world: number, halfExtents: number, position: number, id: number, error: number): number;
  plumb_body_add_trigger(world: number, shape: number, position: number, id: number, error: number): number;
  plumb_body_remove(world: number, id: number, error: number): number;
  plumb_world_body_ids(world: number, ids: number, capacity: number, count: number, error: number): number;
  plumb_body_exists(world: number, id: number, exists: number, error: number): number;
  plumb_body_type(world: number, id: number, type: number, error: number): number;
  plumb_body_user_data(world: number, id: number, userData: number, error: number): number;
  plumb_body_position(world: number, id: number, position: number, error: number): number;
  plumb_body_rotation(world: number, id: number, rotation: number, error: number): number;
  plumb_body_velocity(world: number, id: number, velocity: number, error: number): number;
  plumb_body_angular_velocity(world: number, id: number, velocity: number, error: number): number;
  plumb_body_center_of_mass(world: number, id: number, center: number, error: number): number;
  plumb_body_mass(world: number, id: number, mass: number, error: number): number;
  plumb_body_is_sleeping(world: number, id: number, sleeping: number, error: number): number;
  plumb_body_is_enabled(world: number, id: number, enabled: number, error: number): number;
  plumb_body_state(world: number, id: number, state: number, error: number): number;
  plumb_body_contacts(world: number, id: number, contacts: number, itemSize: number, capacity: number, count: number, error: number): number;
  plumb_body_set_position(world: number, id: number, position: number, error: number): number;
  plumb_body_set_rotation(world: number, id: number, rotation: number, error: number): number;
  plumb_body_set_linear_velocity(world: number, id: number, velocity: number, error: number): number;
  plumb_body_set_angular_velocity(world: number, id: number, velocity: number, error: number): number;
  plumb_body_set_state(world: number, id: number, state: number, error: number): number;
  plumb_body_set_kinematic_target(world: number, id: number, position: number, rotation: number, error: number): number;
  plumb_body_wake(world: number, id: number, error: number): number;
  plumb_body_sleep(world: number, id: number, error: number): number;
  plumb_body_set_type(world: number, id: number, type: number, error: number): number;
  plumb_body_set_shape(world: number, id: number, shape: number, error: number): number;
  plumb_body_set_material(world: number, id: number, change: number, collider: number, error: number): number;
  plumb_body_set_layers(world: number, id: number, layer: number, mask: number, collider: number, error: number): number;
  plumb_body_set_enabled(world: number, id: number, enabled: number, error: number): number;
  plumb_body_set_pair_ignored(world: number, a: number, b: number, ignored: number, error: number): number;
  plumb_body_apply_impulse(world: number, id: number, impulse: number, point: number, error: number): number;
  plumb_body_apply_angular_impulse(world: number, id: number, impulse: number, error: number): number;
  plumb_body_apply_force(world: number, id: number, force: number, point: number, error: number): number;
  plumb_body_apply_torque(world: number, id: number, torque: number, error: number): number;
  plumb_body_apply_knockback(world: number, id: number, from: number, strength: number, lift: number, byMass: number, error: number): number;
  plumb_character_desc_init(desc: number, size: number, error: number): number;
  plumb_character_check(desc: number, error: number): number;
  plumb_character_add(world: number, desc: number, id: number, error: number): number;
  plumb_character_exists(world: number, id: number, exists: number, error: number): number;
  plumb_character_options(world: number, id: number, options: number, error: number): number;
  plumb_character_set_options(world: number, id: number, options: number, error: number): number;
  plumb_character_resize(world: number, id: number, halfHeight: number, radius: number, resized: number, error: number): number;
  plumb_character_move_and_slide(world: number, id: number, displacement: number, move: number, hits: number, error: number): number;
  plumb_character_drop_through(world: number, id: number, error: number): number;
  plumb_world_step_with(world: number, dt: number, inputs: number, itemSize: number, count: number, error: number): number;
  plumb_world_character_reports(world: number, reports: number, count: number, error: number): number;
  plumb_character_step(world: number, input: number, itemSize: number, report: number, error: number): number;
  plumb_character_state_init(state: number, size: number, error: number): number;
  plumb_character_state(world: number, id: number, state: number, error: number): number;
  plumb_character_set_state(world: number, id: number, state: number, error: number): number;
  plumb_joint_motor_init(motor: number, size: number, error: number): number;
  plumb_joint_desc_init(desc: number, size: number, error: number): number;
  plumb_joint_add(world: number, desc: number, motor: number, id: number, error: number): number;
  plumb_joint_remove(world: number, id: number, removed: number, error: number): number;
  plumb_world_joint_count(world: number, count: number, error: number): number;
  plumb_world_joint_ids(world: number, ids: number, capacity: number, count: number, error: number): number;
  plumb_joint_exists(world: number, id: number, exists: number, error: number): number;
  plumb_joint_state(world: number, id: number, state: number, error: number): number;
  plumb_joint_set_motor(world: number, id: number, motor: number, error: number): number;
  plumb_joint_set_limits(world: number, id: number, limits: number, error: number): number;
  plumb_world_save(world: number, checkpoint: number, error: number): number;
  plumb_world_restore(world: number, checkpoint: number, error: number): number;
  plumb_checkpoint_tick(checkpoint: number, tick: number, error: number): number;
  plumb_checkpoint_destroy(checkpoint: number, error: number): number;
  plumb_query_options_init(options: number, size: number, error: number): number;
  plumb_world_raycast(world: number, origin: number, direction: number, maxDistance: number, options: number, hit: number, itemSize: number, error: number): number;
  plumb_world_raycast_all(world: number, origin: number, direction: number, maxDistance: number, options: number, hits: number, itemSize: number, capacity: number, count: number, error: number): number;
  plumb_world_shape_cast(world: number, shape: number, from: number, direction: number, maxDistance: number, options: number, hit: number, itemSize: number, error: number): number;
  plumb_world_overlap(world: number, shape: number, position: number, options: number, ids: number, capacity: number, count: number, error: number): number;
  plumb_world_debug_lines(world: number, flags: number, lines: number, itemSize: number, capacity: number, count: number, error: number): number;
  plumb_debug_color(kind: number): number;
  plumb_world_state_hash(world: number, hash: number, error: number): number;
  plumb_world_state_hash64(world: number, hash: number, error: number): number;
  plumb_world_snapshot_hash(world: number, hash: number, error: number): number;
  plumb_world_snapshot(world: number, flags: number, bytes: number, size: number, error: number): number;
  plumb_world_load(world: number, bytes: number, size: number, exact: number, error: number): number;
  plumb_world_from_snapshot(bytes: number, size: number, assetsFrom: number, execution: number, world: number, exact: number, error: number): number;
  plumb_is_snapshot(bytes: number, size: number): number;
  plumb_diff_snapshots(first: number, firstSize: number, second: number, secondSize: number, differences: number, itemSize: number, capacity: number, count: number, error: number): number;
}

export const enum C {
  INTERFACE_VERSION = 3,
  OK = 0,
  BAD_ARGUMENT = 1,
  UNKNOWN_ID = 2,
  UNSUPPORTED = 3,
  OUT_OF_MEMORY = 4,
  LAYER_LEVEL = 1,
  LAYER_PLAYER = 2,
  LAYER_ENEMY = 4,
  LAYER_PROJECTILE = 8,
  LAYER_PICKUP = 16,
  LAYER_PROP = 32,
  LAYER_TRIGGER = 64,
  LAYER_DEBRIS = 128,
  LAYER_USER1 = 256,
  LAYER_USER2 = 512,
  LAYER_USER3 = 1024,
  LAYER_USER4 = 2048,
  LAYER_USER5 = 4096,
  LAYER_USER6 = 8192,
  LAYER_USER7 = 16384,
  LAYER_USER8 = 32768,
  ALL_LAYERS = 65535,
  SIMD_AUTO = 0,
  SIMD_SCALAR = 1,
  SIMD_SSE2 = 2,
  SIMD_AVX2 = 3,
  SIMD_AVX512 = 4,
  SIMD_NEON = 5,
  SIMD_WASM = 6,
  EVENT_CONTACT_START = 0,
  EVENT_CONTACT_END = 1,
  EVENT_TRIGGER_ENTER = 2,
  EVENT_TRIGGER_EXIT = 3,
  EVENT_JOINT_BREAK = 4,
  SHAPE_BOX = 0,
  SHAPE_SPHERE = 1,
  SHAPE_CAPSULE = 2,
  SHAPE_CONVEX_HULL = 3,
  SHAPE_COMPOUND = 4,
  SHAPE_ROUND_BOX = 5,
  SHAPE_CYLINDER = 6,
  SHAPE_TRIANGLE_MESH = 7,
  SHAPE_HEIGHT_FIELD = 8,
  COMBINE_AVERAGE = 0,
  COMBINE_MIN = 1,
  COMBINE_MULTIPLY = 2,
  COMBINE_MAX = 3,
  PART_HAS_DENSITY = 1,
  PART_HAS_FRICTION = 2,
  PART_HAS_RESTITUTION = 4,
  PART_HAS_FRICTION_RULE = 8,
  PART_HAS_RESTITUTION_RULE = 16,
  PART_HAS_LAYER = 32,
  PART_HAS_MASK = 64,
  PART_HAS_ROLLING_RESISTANCE = 128,
  PART_HAS_SURFACE_VELOCITY = 256,
  PART_SENSOR = 512,
  PART_SOLID = 1024,
  BODY_DYNAMIC = 0,
  BODY_KINEMATIC = 1,
  BODY_STATIC = 2,
  BODY_HAS_MASS = 1,
  BODY_HAS_CENTER_OF_MASS = 2,
  BODY_HAS_INERTIA = 4,
  BODY_CCD = 8,
  BODY_NEVER_SLEEPS = 16,
  BODY_LOCK_TRANSLATION_X = 32,
  BODY_LOCK_TRANSLATION_Y = 64,
  BODY_LOCK_TRANSLATION_Z = 128,
  BODY_LOCK_ROTATION_X = 256,
  BODY_LOCK_ROTATION_Y = 512,
  BODY_LOCK_ROTATION_Z = 1024,
  BODY_LOCK_ROTATIONS = 1792,
  BODY_SENSOR = 2048,
  BODY_ONE_WAY = 4096,
  BODY_DISABLED = 8192,
  ALL_COLLIDERS = -1,
  MATERIAL_HAS_DENSITY = 1,
  MATERIAL_HAS_FRICTION = 2,
  MATERIAL_HAS_RESTITUTION = 4,
  MATERIAL_HAS_FRICTION_RULE = 8,
  MATERIAL_HAS_RESTITUTION_RULE = 16,
  MATERIAL_HAS_ROLLING_RESISTANCE = 32,
  MATERIAL_HAS_SURFACE_VELOCITY = 64,
  CHARACTER_STEP_OVER_DYNAMIC = 1,
  CHARACTER_NEVER_PUSHES = 2,
  CHARACTER_LOCK_Z = 4,
  CHARACTER_REPORT_CONTACTS = 8,
  CHARACTER_WITHOUT_MOTOR = 16,
  CHARACTER_DASH_VULNERABLE = 32,
  BUTTON_JUMP = 1,
  BUTTON_DASH = 2,
  BUTTON_DROP = 4,
  CHARACTER_IS_GROUNDED = 1,
  CHARACTER_IS_JUMPING = 2,
  CHARACTER_IS_INVULNERABLE = 4,
  CHARACTER_IS_DROPPING = 8,
  JOINT_FIXED = 0,
  JOINT_BALL = 1,
  JOINT_HINGE = 2,
  JOINT_SLIDER = 3,
  JOINT_SPRING = 4,
  JOINT_ROPE = 5,
  MOTOR_HAS_POSITION = 1,
  MOTOR_HAS_ROTATION = 2,
  JOINT_HAS_AT = 1,
  JOINT_HAS_LIMITS = 2,
  JOINT_HAS_CONE_LIMIT = 4,
  JOINT_HAS_LENGTH = 8,
  JOINT_HAS_BREAK_FORCE = 16,
  JOINT_HAS_BREAK_TORQUE = 32,
  JOINT_NEVER_COLLIDES = 64,
  QUERY_INCLUDE_SENSORS = 1,
  DEBUG_STATIC = 0,
  DEBUG_MOVING = 1,
  DEBUG_SLEEPING = 2,
  DEBUG_TRIGGER = 3,
  DEBUG_CONTACT = 4,
  DEBUG_JOINT = 5,
  DEBUG_WITHOUT_STATIC_COLLIDERS = 1,
  DEBUG_WITHOUT_MOVING_COLLIDERS = 2,
  DEBUG_WITHOUT_CONTACTS = 4,
  DEBUG_WITHOUT_JOINTS = 8,
  SNAPSHOT_WITHOUT_ASSETS = 1,
}

export const enum PlumbError {
  code = 0,
  message = 4,
  sizeof = 256,
}

export const enum PlumbVec3 {
  x = 0,
  y = 4,
  z = 8,
  sizeof = 12,
}

export const enum PlumbQuat {
  x = 0,
  y = 4,
  z = 8,
  w = 12,
  sizeof = 16,
}

export const enum PlumbPose {
  position = 0,
  rotation = 12,
  sizeof = 28,
}

export const enum PlumbLimits {
  size = 0,
  maxCoordinate = 4,
  minSize = 8,
  maxSpeed = 12,
  maxSpin = 16,
  maxAcceleration = 20,
  minMass = 24,
  maxMass = 28,
  minInertia = 32,
  maxInertia = 36,
  maxForce = 40,
  maxCoefficient = 44,
  maxStep = 48,
  maxTickRate = 52,
  maxSubstepRate = 56,
  maxThreads = 60,
  maxBodies = 64,
  maxCompoundParts = 68,
  maxHullPoints = 72,
  maxHullVertices = 76,
  maxMeshTriangles = 80,
  maxMeshVertices = 84,
  maxJoints = 88,
  maxCharacterTicks = 92,
  sizeof = 96,
}

export const enum PlumbExecution {
  size = 0,
  simd = 4,
  threads = 8,
  reserved = 12,
  runTasks = 16,
  stageFinished = 20,
  context = 24,
  sizeof = 28,
}

export const enum PlumbWorldSettings {
  size = 0,
  tickRate = 4,
  gravity = 8,
  sleep = 20,
  substepRate = 24,
  sizeof = 28,
}

export const enum PlumbWorldInfo {
  size = 0,
  tickRate = 4,
  tick = 8,
  dt = 16,
  gravity = 20,
  simd = 32,
  bodyCount = 36,
  awakeBodies = 40,
  contacts = 44,
  sizeof = 48,
}

export const enum PlumbEvent {
  type = 0,
  a = 4,
  b = 8,
  point = 12,
  normal = 24,
  speed = 36,
  impulse = 40,
  colliderA = 44,
  colliderB = 48,
  joint = 52,
  sizeof = 56,
}

export const enum PlumbShape {
  size = 0,
  kind = 4,
  halfExtents = 8,
  radius = 20,
  halfHeight = 24,
  count = 28,
  points = 32,
  parts = 36,
  indices = 40,
  heights = 44,
  indexCount = 48,
  rows = 52,
  columns = 56,
  fieldSize = 60,
  sizeof = 72,
}

export const enum PlumbPart {
  size = 0,
  flags = 4,
  position = 8,
  rotation = 20,
  density = 36,
  friction = 40,
  restitution = 44,
  frictionRule = 48,
  restitutionRule = 52,
  layer = 56,
  mask = 60,
  shape = 64,
  rollingResistance = 68,
  surfaceVelocity = 72,
  sizeof = 84,
}

export const enum PlumbBodyDesc {
  size = 0,
  flags = 4,
  type = 8,
  id = 12,
  userData = 16,
  position = 24,
  rotation = 36,
  linearVelocity = 52,
  angularVelocity = 64,
  centerOfMass = 76,
  inertia = 88,
  mass = 100,
  density = 104,
  friction = 108,
  restitution = 112,
  linearDamping = 116,
  angularDamping = 120,
  gravityScale = 124,
  frictionRule = 128,
  restitutionRule = 132,
  layer = 136,
  mask = 140,
  rollingResistance = 144,
  surfaceVelocity = 148,
  sizeof = 160,
}

export const enum PlumbBodyState {
  size = 0,
  sleeping = 4,
  position = 8,
  rotation = 20,
  linearVelocity = 36,
  angularVelocity = 48,
  sizeof = 60,
}

export const enum PlumbContact {
  other = 0,
  collider = 4,
  otherCollider = 8,
  point = 12,
  normal = 24,
  separation = 36,
  impulse = 40,
  sizeof = 44,
}

export const enum PlumbMaterialChange {
  size = 0,
  flags = 4,
  density = 8,
  friction = 12,
  restitution = 16,
  frictionRule = 20,
  restitutionRule = 24,
  rollingResistance = 28,
  surfaceVelocity = 32,
  sizeof = 44,
}

export const enum PlumbCharacterDesc {
  size = 0,
  flags = 4,
  userData = 8,
  id = 16,
  position = 20,
  layer = 32,
  mask = 36,
  radius = 40,
  halfHeight = 44,
  offset = 48,
  maxSlopeClimb = 52,
  minSlopeSlide = 56,
  stepHeight = 60,
  stepWidth = 64,
  snapToGround = 68,
  mass = 72,
  pushForce = 76,
  maxSpeed = 80,
  groundAccel = 84,
  groundDecel = 88,
  airAccel = 92,
  airDecel = 96,
  jumpVelocity = 100,
  jumpCut = 104,
  gravityScale = 108,
  terminalVelocity = 112,
  coyoteTicks = 116,
  jumpBufferTicks = 120,
  dashTicks = 124,
  dashSpeed = 128,
  dashCooldownTicks = 132,
  dashBufferTicks = 136,
  reserved = 140,
  sizeof = 144,
}

export const enum PlumbCharacterMove {
  size = 0,
  grounded = 4,
  hitCeiling = 8,
  groundBody = 12,
  moved = 16,
  groundNormal = 28,
  hitCount = 40,
  sizeof = 44,
}

export const enum PlumbCharacterHit {
  body = 0,
  collider = 4,
  triangle = 8,
  point = 12,
  normal = 24,
  sizeof = 36,
}

export const enum PlumbCharacterInput {
  id = 0,
  moveX = 4,
  moveZ = 8,
  buttons = 12,
  sizeof = 16,
}

export const enum PlumbCharacterReport {
  id = 0,
  grounded = 4,
  landed = 5,
  jumped = 6,
  dashed = 7,
  hitCeiling = 8,
  unused = 9,
  groundNormal = 12,
  sizeof = 24,
}

export const enum PlumbCharacterState {
  size = 0,
  flags = 4,
  position = 8,
  velocity = 20,
  coyote = 32,
  jumpBuffer = 36,
  dashTicks = 40,
  dashCooldown = 44,
  dashBuffer = 48,
  dashX = 52,
  dashZ = 56,
  facingX = 60,
  facingZ = 64,
  buttons = 68,
  groundNormal = 72,
  groundBody = 84,
  groundPosition = 88,
  groundRotation = 100,
  platformVelocity = 116,
  sizeof = 128,
}

export const enum PlumbJointLimits {
  min = 0,
  max = 4,
  sizeof = 8,
}

export const enum PlumbJointMotor {
  size = 0,
  flags = 4,
  velocity = 8,
  maxForce = 12,
  position = 16,
  stiffness = 20,
  damping = 24,
  angularVelocity = 28,
  rotation = 40,
  sizeof = 56,
}

export const enum PlumbJointDesc {
  size = 0,
  flags = 4,
  kind = 8,
  id = 12,
  a = 16,
  b = 20,
  anchorA = 24,
  anchorB = 36,
  axis = 48,
  frameA = 60,
  frameB = 76,
  at = 92,
  limits = 104,
  coneLimit = 112,
  friction = 116,
  length = 120,
  stiffness = 124,
  damping = 128,
  breakForce = 132,
  breakTorque = 136,
  sizeof = 140,
}

export const enum PlumbJointState {
  size = 0,
  kind = 4,
  a = 8,
  b = 12,
  position = 16,
  velocity = 20,
  swing = 24,
  force = 28,
  torque = 40,
  sizeof = 52,
}

export const enum PlumbQueryOptions {
  size = 0,
  flags = 4,
  mask = 8,
  excludeCount = 12,
  rotation = 16,
  exclude = 32,
  at = 36,
  sizeof = 40,
}

export const enum PlumbHit {
  body = 0,
  point = 4,
  normal = 16,
  distance = 28,
  collider = 32,
  triangle = 36,
  sizeof = 40,
}

export const enum PlumbDebugLine {
  from = 0,
  to = 12,
  kind = 24,
  body = 28,
  sizeof = 32,
}

export const enum PlumbDifference {
  body = 0,
  subject = 4,
  field = 64,
  first = 128,
  second = 320,
  sizeof = 512,
}

export const CHARACTER_DEFAULTS = {
  flags: 0,
  userData: 0,
  layer: 2,
  mask: 103,
  radius: 0.4,
  halfHeight: 0.5,
  offset: 0.02,
  maxSlopeClimb: 45,
  minSlopeSlide: 50,
  stepHeight: 0.35,
  stepWidth: 0.2,
  snapToGround: 0.3,
  mass: 80,
  pushForce: 1000,
  maxSpeed: 6,
  groundAccel: 60,
  groundDecel: 80,
  airAccel: 18,
  airDecel: 4,
  jumpVelocity: 7,
  jumpCut: 0.45,
  gravityScale: 1,
  terminalVelocity: 40,
  coyoteTicks: 5,
  jumpBufferTicks: 5,
  dashTicks: 0,
  dashSpeed: 18,
  dashCooldownTicks: 30,
  dashBufferTicks: 5,
}
