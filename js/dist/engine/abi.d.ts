export interface Exports {
    memory: {
        buffer: ArrayBuffer;
    };
    _initialize(): void;
    plumb_interface_version(): number;
    plumb_simulation_revision(): number;
    plumb_likely_meant(word: number, names: number, place: number, error: number): number;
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
    plumb_cook_shape(shape: number, flags: number, cooked: number, error: number): number;
    plumb_load_shape(bytes: number, size: number, cooked: number, error: number): number;
    plumb_cooked_shape_bytes(cooked: number, bytes: number, size: number, error: number): number;
    plumb_cooked_shape_destroy(cooked: number, error: number): number;
    plumb_part_init(part: number, size: number, error: number): number;
    plumb_body_desc_init(desc: number, size: number, error: number): number;
    plumb_body_add(world: number, desc: number, shape: number, id: number, error: number): number;
    plumb_body_add_static_box(world: number, halfExtents: number, position: number, id: number, error: number): number;
    plumb_body_add_trigger(world: number, shape: number, position: number, id: number, error: number): number;
    plumb_body_remove(world: number, id: number, error: number): number;
    plumb_bodies_add(world: number, descs: number, shapes: number, count: number, ids: number, error: number): number;
    plumb_bodies_remove(world: number, ids: number, count: number, error: number): number;
    plumb_body_settings_init(settings: number, size: number, error: number): number;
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
    plumb_body_velocity_at(world: number, id: number, point: number, velocity: number, error: number): number;
    plumb_body_options(world: number, id: number, options: number, error: number): number;
    plumb_body_bounds(world: number, id: number, min: number, max: number, error: number): number;
    plumb_body_shape(world: number, id: number, collider: number, copy: number, shape: number, error: number): number;
    plumb_shape_copy_destroy(copy: number, error: number): number;
    plumb_body_colliders(world: number, id: number, colliders: number, capacity: number, count: number, error: number): number;
    plumb_body_user_bits(world: number, id: number, collider: number, bits: number, error: number): number;
    plumb_body_contacts(world: number, id: number, contacts: number, itemSize: number, capacity: number, count: number, error: number): number;
    plumb_body_set_position(world: number, id: number, position: number, error: number): number;
    plumb_body_set_rotation(world: number, id: number, rotation: number, error: number): number;
    plumb_body_set_linear_velocity(world: number, id: number, velocity: number, error: number): number;
    plumb_body_set_angular_velocity(world: number, id: number, velocity: number, error: number): number;
    plumb_body_set_state(world: number, id: number, state: number, error: number): number;
    plumb_body_set_kinematic_target(world: number, id: number, position: number, rotation: number, error: number): number;
    plumb_body_wake(world: number, id: number, error: number): number;
    plumb_body_sleep(world: number, id: number, error: number): number;
    plumb_body_set_options(world: number, id: number, options: number, error: number): number;
    plumb_body_add_collider(world: number, id: number, part: number, collider: number, error: number): number;
    plumb_body_set_collider(world: number, id: number, collider: number, change: number, error: number): number;
    plumb_body_remove_collider(world: number, id: number, collider: number, error: number): number;
    plumb_body_set_user_bits(world: number, id: number, collider: number, bits: number, error: number): number;
    plumb_body_set_type(world: number, id: number, type: number, error: number): number;
    plumb_body_set_shape(world: number, id: number, shape: number, error: number): number;
    plumb_body_set_heights(world: number, id: number, row: number, column: number, rows: number, columns: number, heights: number, collider: number, error: number): number;
    plumb_body_set_material(world: number, id: number, change: number, collider: number, error: number): number;
    plumb_body_set_layers(world: number, id: number, layer: number, mask: number, collider: number, error: number): number;
    plumb_body_set_enabled(world: number, id: number, enabled: number, error: number): number;
    plumb_body_set_pair_ignored(world: number, a: number, b: number, ignored: number, error: number): number;
    plumb_body_push(world: number, id: number, push: number, vector: number, point: number, error: number): number;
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
export declare const enum C {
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
    SHAPE_CONE = 9,
    SHAPE_COOKED = 10,
    SHAPE_NONE = 11,
    COMBINE_AVERAGE = 0,
    COMBINE_MIN = 1,
    COMBINE_MULTIPLY = 2,
    COMBINE_MAX = 3,
    COOK_DYNAMIC = 1,
    PART_HAS_DENSITY = 1,
    PART_HAS_FRICTION = 2,
    PART_HAS_RESTITUTION = 4,
    PART_HAS_FRICTION_RULE = 8,
    PART_HAS_RESTITUTION_RULE = 16,
    PART_HAS_LAYER = 32,
    PART_HAS_MASK = 64,
    PART_SENSOR = 128,
    PART_SOLID = 256,
    PART_HAS_ROLLING_RESISTANCE = 512,
    PART_HAS_SURFACE_VELOCITY = 1024,
    PART_DISABLED = 2048,
    BODY_DYNAMIC = 0,
    BODY_KINEMATIC = 1,
    BODY_STATIC = 2,
    BODY_HAS_MASS = 1,
    BODY_CCD = 2,
    BODY_LOCK_ROTATIONS = 224,
    BODY_LOCK_TRANSLATION_X = 4,
    BODY_LOCK_TRANSLATION_Y = 8,
    BODY_LOCK_TRANSLATION_Z = 16,
    BODY_LOCK_ROTATION_X = 32,
    BODY_LOCK_ROTATION_Y = 64,
    BODY_LOCK_ROTATION_Z = 128,
    BODY_NEVER_SLEEPS = 256,
    BODY_HAS_CENTER_OF_MASS = 512,
    BODY_HAS_INERTIA = 1024,
    BODY_SENSOR = 2048,
    BODY_ONE_WAY = 4096,
    BODY_DISABLED = 8192,
    SETTING_HAS_MASS = 1,
    SETTING_CCD = 2,
    SETTING_LOCK_TRANSLATION_X = 4,
    SETTING_LOCK_TRANSLATION_Y = 8,
    SETTING_LOCK_TRANSLATION_Z = 16,
    SETTING_LOCK_ROTATION_X = 32,
    SETTING_LOCK_ROTATION_Y = 64,
    SETTING_LOCK_ROTATION_Z = 128,
    SETTING_NEVER_SLEEPS = 256,
    SETTING_HAS_CENTER_OF_MASS = 512,
    SETTING_HAS_INERTIA = 1024,
    SETTING_ONE_WAY = 2048,
    ALL_COLLIDERS = -1,
    MATERIAL_HAS_DENSITY = 1,
    MATERIAL_HAS_FRICTION = 2,
    MATERIAL_HAS_RESTITUTION = 4,
    MATERIAL_HAS_FRICTION_RULE = 8,
    MATERIAL_HAS_RESTITUTION_RULE = 16,
    MATERIAL_HAS_ROLLING_RESISTANCE = 32,
    MATERIAL_HAS_SURFACE_VELOCITY = 64,
    CHANGE_HAS_POSITION = 1,
    CHANGE_HAS_ROTATION = 2,
    CHANGE_HAS_DENSITY = 4,
    CHANGE_HAS_FRICTION = 8,
    CHANGE_HAS_RESTITUTION = 16,
    CHANGE_HAS_FRICTION_RULE = 32,
    CHANGE_HAS_RESTITUTION_RULE = 64,
    CHANGE_HAS_LAYER = 128,
    CHANGE_HAS_MASK = 256,
    CHANGE_SENSOR = 512,
    CHANGE_SOLID = 1024,
    CHANGE_HAS_ROLLING_RESISTANCE = 2048,
    CHANGE_HAS_SURFACE_VELOCITY = 4096,
    CHANGE_ENABLED = 8192,
    CHANGE_DISABLED = 16384,
    CHANGE_HAS_USER_DATA = 32768,
    PUSH_VELOCITY = 0,
    PUSH_ANGULAR_VELOCITY = 1,
    PUSH_IMPULSE = 2,
    PUSH_ANGULAR_IMPULSE = 3,
    PUSH_FORCE = 4,
    PUSH_TORQUE = 5,
    PUSH_WITHOUT_WAKING = 256,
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
    JOINT_NEVER_COLLIDES = 2,
    JOINT_HAS_LIMITS = 4,
    JOINT_HAS_CONE_LIMIT = 8,
    JOINT_HAS_LENGTH = 16,
    JOINT_HAS_BREAK_FORCE = 32,
    JOINT_HAS_BREAK_TORQUE = 64,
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
    INTERFACE_VERSION = 5
}
export declare const enum PlumbError {
    code = 0,
    message = 4,
    sizeof = 256
}
export declare const enum PlumbVec3 {
    x = 0,
    y = 4,
    z = 8,
    sizeof = 12
}
export declare const enum PlumbPosition {
    x = 0,
    y = 8,
    z = 16,
    sizeof = 24
}
export declare const enum PlumbQuat {
    x = 0,
    y = 4,
    z = 8,
    w = 12,
    sizeof = 16
}
export declare const enum PlumbPose {
    position = 0,
    rotation = 24,
    sizeof = 40
}
export declare const enum PlumbLimits {
    size = 0,
    maxPosition = 4,
    maxCoordinate = 8,
    minSize = 12,
    maxSpeed = 16,
    maxSpin = 20,
    maxAcceleration = 24,
    minMass = 28,
    maxMass = 32,
    minInertia = 36,
    maxInertia = 40,
    maxForce = 44,
    maxCoefficient = 48,
    maxStep = 52,
    maxTickRate = 56,
    maxSubstepRate = 60,
    maxThreads = 64,
    maxBodies = 68,
    maxCompoundParts = 72,
    maxHullPoints = 76,
    maxHullVertices = 80,
    maxMeshTriangles = 84,
    maxMeshVertices = 88,
    maxMeshMaterials = 92,
    minScale = 96,
    maxScale = 100,
    maxJoints = 104,
    maxCharacterTicks = 108,
    sizeof = 112
}
export declare const enum PlumbExecution {
    size = 0,
    simd = 4,
    threads = 8,
    reserved = 12,
    runTasks = 16,
    stageFinished = 20,
    context = 24,
    sizeof = 28
}
export declare const enum PlumbWorldSettings {
    size = 0,
    tickRate = 4,
    gravity = 8,
    sleep = 20,
    substepRate = 24,
    sizeof = 28
}
export declare const enum PlumbWorldInfo {
    size = 0,
    tickRate = 4,
    tick = 8,
    dt = 16,
    gravity = 20,
    simd = 32,
    bodyCount = 36,
    awakeBodies = 40,
    contacts = 44,
    sizeof = 48
}
export declare const enum PlumbEvent {
    type = 0,
    a = 4,
    b = 8,
    joint = 12,
    point = 16,
    normal = 40,
    speed = 52,
    impulse = 56,
    colliderA = 60,
    colliderB = 64,
    reserved = 68,
    sizeof = 72
}
export declare const enum PlumbShape {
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
    materialCount = 72,
    materialIndexCount = 76,
    holeCount = 80,
    reserved = 84,
    materials = 88,
    materialIndices = 92,
    holes = 96,
    cooked = 100,
    scale = 104,
    sizeof = 108
}
export declare const enum PlumbPart {
    size = 0,
    flags = 4,
    userData = 8,
    shape = 16,
    position = 20,
    rotation = 32,
    density = 48,
    friction = 52,
    restitution = 56,
    frictionRule = 60,
    restitutionRule = 64,
    layer = 68,
    mask = 72,
    rollingResistance = 76,
    surfaceVelocity = 80,
    sizeof = 96
}
export declare const enum PlumbBodyDesc {
    size = 0,
    flags = 4,
    position = 8,
    userData = 32,
    type = 40,
    rotation = 44,
    linearVelocity = 60,
    angularVelocity = 72,
    mass = 84,
    density = 88,
    friction = 92,
    restitution = 96,
    frictionRule = 100,
    restitutionRule = 104,
    linearDamping = 108,
    angularDamping = 112,
    gravityScale = 116,
    layer = 120,
    mask = 124,
    centerOfMass = 128,
    inertia = 140,
    id = 152,
    rollingResistance = 156,
    surfaceVelocity = 160,
    group = 172,
    sizeof = 176
}
export declare const enum PlumbBodyState {
    size = 0,
    sleeping = 4,
    position = 8,
    rotation = 32,
    linearVelocity = 48,
    angularVelocity = 60,
    sizeof = 72
}
export declare const enum PlumbBodySettings {
    size = 0,
    flags = 4,
    userData = 8,
    mass = 16,
    linearDamping = 20,
    angularDamping = 24,
    gravityScale = 28,
    centerOfMass = 32,
    inertia = 44,
    group = 56,
    reserved = 60,
    sizeof = 64
}
export declare const enum PlumbContact {
    other = 0,
    collider = 4,
    otherCollider = 8,
    separation = 12,
    point = 16,
    normal = 40,
    impulse = 52,
    sizeof = 56
}
export declare const enum PlumbMaterialChange {
    size = 0,
    flags = 4,
    density = 8,
    friction = 12,
    restitution = 16,
    frictionRule = 20,
    restitutionRule = 24,
    rollingResistance = 28,
    surfaceVelocity = 32,
    sizeof = 44
}
export declare const enum PlumbColliderChange {
    size = 0,
    flags = 4,
    userData = 8,
    shape = 16,
    position = 20,
    rotation = 32,
    density = 48,
    friction = 52,
    restitution = 56,
    frictionRule = 60,
    restitutionRule = 64,
    layer = 68,
    mask = 72,
    rollingResistance = 76,
    surfaceVelocity = 80,
    sizeof = 96
}
export declare const enum PlumbCharacterDesc {
    size = 0,
    flags = 4,
    position = 8,
    userData = 32,
    radius = 40,
    halfHeight = 44,
    offset = 48,
    layer = 52,
    mask = 56,
    maxSlopeClimb = 60,
    minSlopeSlide = 64,
    stepHeight = 68,
    stepWidth = 72,
    snapToGround = 76,
    mass = 80,
    pushForce = 84,
    maxSpeed = 88,
    groundAccel = 92,
    groundDecel = 96,
    airAccel = 100,
    airDecel = 104,
    jumpVelocity = 108,
    jumpCut = 112,
    gravityScale = 116,
    terminalVelocity = 120,
    coyoteTicks = 124,
    jumpBufferTicks = 128,
    dashTicks = 132,
    dashSpeed = 136,
    dashCooldownTicks = 140,
    dashBufferTicks = 144,
    id = 148,
    sizeof = 152
}
export declare const enum PlumbCharacterMove {
    size = 0,
    grounded = 4,
    hitCeiling = 8,
    groundBody = 12,
    moved = 16,
    groundNormal = 28,
    hitCount = 40,
    sizeof = 44
}
export declare const enum PlumbCharacterHit {
    body = 0,
    collider = 4,
    triangle = 8,
    unused0 = 12,
    point = 16,
    normal = 40,
    unused1 = 52,
    sizeof = 56
}
export declare const enum PlumbCharacterInput {
    id = 0,
    moveX = 4,
    moveZ = 8,
    buttons = 12,
    sizeof = 16
}
export declare const enum PlumbCharacterReport {
    id = 0,
    grounded = 4,
    landed = 5,
    jumped = 6,
    dashed = 7,
    hitCeiling = 8,
    unused = 9,
    groundNormal = 12,
    sizeof = 24
}
export declare const enum PlumbCharacterState {
    size = 0,
    flags = 4,
    position = 8,
    groundPosition = 32,
    velocity = 56,
    coyote = 68,
    jumpBuffer = 72,
    dashTicks = 76,
    dashCooldown = 80,
    dashBuffer = 84,
    dashX = 88,
    dashZ = 92,
    facingX = 96,
    facingZ = 100,
    buttons = 104,
    groundNormal = 108,
    groundBody = 120,
    groundRotation = 124,
    platformVelocity = 140,
    sizeof = 152
}
export declare const enum PlumbJointLimits {
    min = 0,
    max = 4,
    sizeof = 8
}
export declare const enum PlumbJointMotor {
    size = 0,
    flags = 4,
    velocity = 8,
    maxForce = 12,
    position = 16,
    stiffness = 20,
    damping = 24,
    angularVelocity = 28,
    rotation = 40,
    sizeof = 56
}
export declare const enum PlumbJointDesc {
    size = 0,
    flags = 4,
    at = 8,
    kind = 32,
    a = 36,
    b = 40,
    anchorA = 44,
    anchorB = 56,
    axis = 68,
    frameA = 80,
    frameB = 96,
    limits = 112,
    coneLimit = 120,
    friction = 124,
    length = 128,
    stiffness = 132,
    damping = 136,
    breakForce = 140,
    breakTorque = 144,
    id = 148,
    sizeof = 152
}
export declare const enum PlumbJointState {
    size = 0,
    kind = 4,
    a = 8,
    b = 12,
    position = 16,
    velocity = 20,
    swing = 24,
    force = 28,
    torque = 40,
    sizeof = 52
}
export declare const enum PlumbQueryOptions {
    size = 0,
    flags = 4,
    mask = 8,
    excludeCount = 12,
    rotation = 16,
    exclude = 32,
    at = 36,
    sizeof = 40
}
export declare const enum PlumbHit {
    body = 0,
    distance = 4,
    point = 8,
    normal = 32,
    collider = 44,
    triangle = 48,
    reserved = 52,
    sizeof = 56
}
export declare const enum PlumbDebugLine {
    from = 0,
    to = 24,
    kind = 48,
    body = 52,
    sizeof = 56
}
export declare const enum PlumbDifference {
    body = 0,
    subject = 4,
    field = 64,
    first = 128,
    second = 320,
    sizeof = 512
}
