// The whole of Plumb's core for C99, and for any language that can call C. It is what plumb.wasm
// exports. Each name has the meaning, units and limits of its namesake in the C++ headers.
//
// - A call that can fail returns a status, and takes a `PlumbError*` last, which may be null. A
//   call that fails has changed nothing, its outputs included. docs/c-interface.md gives the
//   exceptions, which are all for `PLUMB_OUT_OF_MEMORY`.
// - Other pointers may be null only where a comment says so. Input is copied during the call.
// - Set a struct's `size` to its `sizeof`, for input and output alike. Name the fields that you
// set:
//   their order may change. A field with a `HAS` flag counts only with it. No struct has padding.
// - A list is copied into the caller's array of `capacity` items. `count` gets the length of the
//   whole list, so a capacity of 0 with a null array asks for that alone.

#ifndef PLUMB_PLUMB_H
#define PLUMB_PLUMB_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Rises whenever this header changes. Compile against the header of the library that you link.
#define PLUMB_INTERFACE_VERSION 5

uint32_t plumb_interface_version(void);
uint32_t plumb_simulation_revision(void);

// Errors

typedef uint32_t PlumbStatus;
enum { PLUMB_OK, PLUMB_BAD_ARGUMENT, PLUMB_UNKNOWN_ID, PLUMB_UNSUPPORTED, PLUMB_OUT_OF_MEMORY };

/// Written only by a call that fails.
typedef struct PlumbError {
  PlumbStatus code;
  char message[252];  ///< Ends with a 0.
} PlumbError;

/// For a binding that refuses an unknown key: the place in `names`, which have a space between each
/// two, of the one that `word` likely means. `UINT32_MAX` if it is like none.
PlumbStatus plumb_likely_meant(const char* word, const char* names, uint32_t* place,
                               PlumbError* error);

// Memory, for a host that has no allocator of its own inside WebAssembly

/// Aligned for any struct here. Null if there is no room.
void* plumb_allocate(size_t size);
/// Frees what `plumb_allocate` or `plumb_world_snapshot` gave. Null is ignored.
void plumb_free(void* memory);

// Values. A boolean is a flag, or a word that is 0 for false.

typedef struct PlumbVec3 {
  float x, y, z;
} PlumbVec3;

/// A point in the world.
typedef struct PlumbPosition {
  double x, y, z;
} PlumbPosition;

typedef struct PlumbQuat {
  float x, y, z, w;
} PlumbQuat;

typedef struct PlumbPose {
  PlumbPosition position;
  PlumbQuat rotation;
} PlumbPose;

/// 0 is no body.
typedef uint32_t PlumbBodyId;
/// 0 is no joint.
typedef uint32_t PlumbJointId;

double plumb_sin(double radians);
double plumb_cos(double radians);
double plumb_atan2(double y, double x);
PlumbStatus plumb_rotation_about(const PlumbVec3* axis, float radians, PlumbQuat* rotation,
                                 PlumbError* error);

/// A mask is any of these, joined with `|`.
enum {
  // <generated Layer>
  PLUMB_LAYER_LEVEL = 1 << 0,
  PLUMB_LAYER_PLAYER = 1 << 1,
  PLUMB_LAYER_ENEMY = 1 << 2,
  PLUMB_LAYER_PROJECTILE = 1 << 3,
  PLUMB_LAYER_PICKUP = 1 << 4,
  PLUMB_LAYER_PROP = 1 << 5,
  PLUMB_LAYER_TRIGGER = 1 << 6,
  PLUMB_LAYER_DEBRIS = 1 << 7,
  PLUMB_LAYER_USER1 = 1 << 8,
  PLUMB_LAYER_USER2 = 1 << 9,
  PLUMB_LAYER_USER3 = 1 << 10,
  PLUMB_LAYER_USER4 = 1 << 11,
  PLUMB_LAYER_USER5 = 1 << 12,
  PLUMB_LAYER_USER6 = 1 << 13,
  PLUMB_LAYER_USER7 = 1 << 14,
  PLUMB_LAYER_USER8 = 1 << 15,
  // </generated>
  PLUMB_ALL_LAYERS = 0xFFFF
};

uint32_t plumb_collision_groups(uint16_t layer, uint16_t mask);
uint32_t plumb_layers_collide(uint16_t layer_a, uint16_t mask_a, uint16_t layer_b, uint16_t mask_b);

typedef struct PlumbLimits {
  uint32_t size;
  // <generated limits>
  float max_position;        ///< m along each axis of the world; what falls for ever stops here.
  float max_coordinate;      ///< m; sizes, lengths, and points in a body's frame.
  float min_size;            ///< m; radii and half extents.
  float max_speed;           ///< m/s; the simulation caps speeds here too.
  float max_spin;            ///< rad/s; the simulation caps spins here too.
  float max_acceleration;    ///< m/s², for gravity.
  float min_mass;            ///< kg, given or computed from the density.
  float max_mass;            ///< kg, likewise.
  float min_inertia;         ///< kg·m², when given.
  float max_inertia;         ///< kg·m², when given.
  float max_force;           ///< Forces, torques and impulses, in SI units.
  float max_coefficient;     ///< Friction, damping and gravity scale.
  float max_step;            ///< s.
  int32_t max_tick_rate;     ///< Hz.
  int32_t max_substep_rate;  ///< Hz.
  int32_t max_threads;
  uint32_t max_bodies;
  uint32_t max_compound_parts;
  uint32_t max_hull_points;     ///< Given to the hull builder.
  uint32_t max_hull_vertices;   ///< Kept by it.
  uint32_t max_mesh_triangles;  ///< A height field's too.
  uint32_t max_mesh_vertices;   ///< Three for each triangle.
  uint32_t max_mesh_materials;
  float min_scale;  ///< Of a cooked shape.
  float max_scale;
  uint32_t max_joints;
  int32_t max_character_ticks;  ///< Buffers, dashes and their cooldown.

  // </generated>
} PlumbLimits;

PlumbStatus plumb_limits(PlumbLimits* limits, PlumbError* error);

// How a step is run. Nothing here changes a result.

enum {
  PLUMB_SIMD_AUTO,
  PLUMB_SIMD_SCALAR,
  PLUMB_SIMD_SSE2,
  PLUMB_SIMD_AVX2,
  PLUMB_SIMD_AVX512,
  PLUMB_SIMD_NEON,
  PLUMB_SIMD_WASM
};

uint32_t plumb_simd_is_supported(uint32_t simd);
uint32_t plumb_simd_widest(void);
/// A string literal.
const char* plumb_simd_name(uint32_t simd);
PlumbStatus plumb_simd_named(const char* name, uint32_t* simd, PlumbError* error);

typedef void (*PlumbTask)(void* task_context);

typedef struct PlumbExecution {
  uint32_t size;
  uint32_t simd;
  int32_t threads;    ///< 1 in WebAssembly. With `run_tasks`, how many are worth running at once.
  uint32_t reserved;  ///< 0.
  /// Null, or a job system: calls `task(task_context)` `count` times, and returns when all have.
  void (*run_tasks)(void* context, int32_t count, PlumbTask task, void* task_context);
  /// Null, or told as each stage of a step finishes. `name` is a string literal.
  void (*stage_finished)(void* context, const char* name);
  void* context;  ///< Given to both.
} PlumbExecution;

/// Each `_init` fills in the defaults. `size` is the struct's `sizeof`.
PlumbStatus plumb_execution_init(PlumbExecution* execution, uint32_t size, PlumbError* error);

// Worlds

typedef struct PlumbWorld PlumbWorld;

// <generated PlumbWorldSettings>
typedef struct PlumbWorldSettings {
  uint32_t size;
  int32_t tick_rate;     ///< Hz. From 1 to 240.
  PlumbVec3 gravity;     ///< m/s².
  uint32_t sleep;        ///< Whether bodies at rest go to sleep.
  int32_t substep_rate;  ///< Hz. A higher rate buys stiffer stacks and chains. From 1.
} PlumbWorldSettings;

PlumbStatus plumb_world_settings_init(PlumbWorldSettings* settings, uint32_t size,
                                      PlumbError* error);
// </generated>

/// `settings` and `execution` may be null, for the defaults.
PlumbStatus plumb_world_create(const PlumbWorldSettings* settings, const PlumbExecution* execution,
                               PlumbWorld** world, PlumbError* error);
/// Sets `*world` to null. If it is already, nothing happens.
PlumbStatus plumb_world_destroy(PlumbWorld** world, PlumbError* error);

typedef struct PlumbWorldInfo {
  uint32_t size;
  int32_t tick_rate;
  uint64_t tick;
  float dt;
  PlumbVec3 gravity;
  uint32_t simd;
  uint32_t body_count;
  uint32_t awake_bodies;
  uint32_t contacts;
} PlumbWorldInfo;

PlumbStatus plumb_world_info(const PlumbWorld* world, PlumbWorldInfo* info, PlumbError* error);
PlumbStatus plumb_world_set_gravity(PlumbWorld* world, const PlumbVec3* gravity, PlumbError* error);

// Stepping

PlumbStatus plumb_world_step(PlumbWorld* world, PlumbError* error);
PlumbStatus plumb_world_step_by(PlumbWorld* world, float dt, PlumbError* error);

/// More will be added: skip a type that you do not know.
enum {
  PLUMB_EVENT_CONTACT_START,
  PLUMB_EVENT_CONTACT_END,
  PLUMB_EVENT_TRIGGER_ENTER,
  PLUMB_EVENT_TRIGGER_EXIT,
  PLUMB_EVENT_JOINT_BREAK
};

typedef struct PlumbEvent {
  uint32_t type;
  PlumbBodyId a, b;
  PlumbJointId joint;
  PlumbPosition point;
  PlumbVec3 normal;
  float speed;
  float impulse;
  uint32_t collider_a, collider_b;
  uint32_t reserved;  ///< 0.
} PlumbEvent;

/// Those of the last step, or none after a restore or a load. `item_size` is `sizeof *events`.
PlumbStatus plumb_world_events(const PlumbWorld* world, PlumbEvent* events, uint32_t item_size,
                               uint32_t capacity, uint32_t* count, PlumbError* error);

/// Copies and allocates nothing: the two arrays are the world's, until its next step, restore or
/// load.
PlumbStatus plumb_world_moved_bodies(const PlumbWorld* world, const PlumbBodyId** ids,
                                     const PlumbPose** poses, uint32_t* count, PlumbError* error);

// Making and removing bodies

enum {
  PLUMB_SHAPE_BOX,
  PLUMB_SHAPE_SPHERE,
  PLUMB_SHAPE_CAPSULE,
  PLUMB_SHAPE_CONVEX_HULL,
  PLUMB_SHAPE_COMPOUND,
  PLUMB_SHAPE_ROUND_BOX,
  PLUMB_SHAPE_CYLINDER,
  PLUMB_SHAPE_TRIANGLE_MESH,
  PLUMB_SHAPE_HEIGHT_FIELD,
  PLUMB_SHAPE_CONE,
  PLUMB_SHAPE_COOKED,
  PLUMB_SHAPE_NONE,  ///< For a body with no parts.
};

/// If two shapes' rules differ, the one that is later in this list wins.
// <generated CombineRule>
enum {
  PLUMB_COMBINE_AVERAGE,
  PLUMB_COMBINE_MIN,
  PLUMB_COMBINE_MULTIPLY,
  PLUMB_COMBINE_MAX,
};
// </generated>

typedef struct PlumbCookedShape PlumbCookedShape;

/// Its defaults are all 0. What a kind does not use is ignored.
typedef struct PlumbShape {
  uint32_t size;
  uint32_t kind;
  PlumbVec3 half_extents;   ///< Of a box or a round box.
  float radius;             ///< Of a sphere, a capsule, a round box, a cylinder or a cone.
  float half_height;        ///< Of a capsule, a cylinder or a cone.
  uint32_t count;           ///< Of `points`, `parts` or `heights`, whichever the kind has.
  const PlumbVec3* points;  ///< Of a hull, or a mesh's vertices.
  const struct PlumbPart* parts;
  const uint32_t* indices;  ///< Of a mesh. Null if `index_count` is 0.
  const float* heights;
  uint32_t index_count;
  uint32_t rows, columns;
  PlumbVec3 field_size;  ///< A height field's `size`.
  uint32_t material_count, material_index_count, hole_count;
  uint32_t reserved;                            ///< Ignored.
  const struct PlumbMaterialChange* materials;  ///< Of a mesh or a height field.
  const uint8_t* material_indices;              ///< One for each triangle or cell.
  const uint32_t* holes;                        ///< The numbers of a height field's cells.
  const PlumbCookedShape* cooked;
  const PlumbVec3* scale;  ///< Of a cooked shape. It may be null.
} PlumbShape;

enum { PLUMB_COOK_DYNAMIC = 1 << 0 };

// These four need no world, and may run on any thread.
PlumbStatus plumb_cook_shape(const PlumbShape* shape, uint32_t flags, PlumbCookedShape** cooked,
                             PlumbError* error);
PlumbStatus plumb_load_shape(const uint8_t* bytes, size_t size, PlumbCookedShape** cooked,
                             PlumbError* error);
/// The caller frees `*bytes` with `plumb_free`.
PlumbStatus plumb_cooked_shape_bytes(const PlumbCookedShape* cooked, uint8_t** bytes, size_t* size,
                                     PlumbError* error);
/// Sets `*cooked` to null. Bodies that have the shape keep it.
PlumbStatus plumb_cooked_shape_destroy(PlumbCookedShape** cooked, PlumbError* error);

// <generated PlumbPart>
enum {
  PLUMB_PART_HAS_DENSITY = 1 << 0,
  PLUMB_PART_HAS_FRICTION = 1 << 1,
  PLUMB_PART_HAS_RESTITUTION = 1 << 2,
  PLUMB_PART_HAS_FRICTION_RULE = 1 << 3,
  PLUMB_PART_HAS_RESTITUTION_RULE = 1 << 4,
  PLUMB_PART_HAS_LAYER = 1 << 5,
  PLUMB_PART_HAS_MASK = 1 << 6,
  PLUMB_PART_SENSOR = 1 << 7,  ///< A trigger: it reports what overlaps it, and blocks nothing.
  PLUMB_PART_SOLID = 1 << 8,   ///< `sensor` is false.
  PLUMB_PART_HAS_ROLLING_RESISTANCE = 1 << 9,
  PLUMB_PART_HAS_SURFACE_VELOCITY = 1 << 10,
  PLUMB_PART_DISABLED = 1 << 11,  ///< `enabled` is false.
};

/// What is unset comes from the body.
typedef struct PlumbPart {
  uint32_t size;
  uint32_t flags;           ///< Of `PLUMB_PART_`.
  double user_data;         ///< Yours: any finite number. It does not come from the body.
  const PlumbShape* shape;  ///< Not a compound.
  PlumbVec3 position;       ///< In the body's frame.
  PlumbQuat rotation;
  float density;              ///< kg/m³. Above 0.
  float friction;             ///< From 0.
  float restitution;          ///< The share of its speed that a bounce keeps. From 0 to 1.
  uint32_t friction_rule;     ///< How two shapes' friction makes the pair's.
  uint32_t restitution_rule;  ///< How two shapes' restitution makes the pair's.
  uint32_t layer;
  uint32_t mask;  ///< The layers that it meets.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  float rolling_resistance;
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  PlumbVec3 surface_velocity;
} PlumbPart;

PlumbStatus plumb_part_init(PlumbPart* part, uint32_t size, PlumbError* error);
// </generated>

// <generated BodyType>
enum {
  PLUMB_BODY_DYNAMIC,  ///< Moved by gravity, forces and contacts.
  /// Moved by its velocity or target alone. It pushes, and nothing pushes it.
  PLUMB_BODY_KINEMATIC,
  PLUMB_BODY_STATIC,  ///< The level. It costs nothing until something comes near.
};
// </generated>

// <generated PlumbBodyDesc>
enum {
  PLUMB_BODY_HAS_MASS = 1 << 0,
  /// Take more care against tunnelling into dynamic bodies. Few bodies need it.
  PLUMB_BODY_CCD = 1 << 1,
  PLUMB_BODY_LOCK_ROTATIONS = 7 << 5,  ///< Short for locking all three axes of rotation.
  PLUMB_BODY_LOCK_TRANSLATION_X = 1 << 2,
  PLUMB_BODY_LOCK_TRANSLATION_Y = 1 << 3,
  PLUMB_BODY_LOCK_TRANSLATION_Z = 1 << 4,
  PLUMB_BODY_LOCK_ROTATION_X = 1 << 5,
  PLUMB_BODY_LOCK_ROTATION_Y = 1 << 6,
  PLUMB_BODY_LOCK_ROTATION_Z = 1 << 7,
  PLUMB_BODY_NEVER_SLEEPS = 1 << 8,  ///< `can_sleep` is false.
  PLUMB_BODY_HAS_CENTER_OF_MASS = 1 << 9,
  PLUMB_BODY_HAS_INERTIA = 1 << 10,
  PLUMB_BODY_SENSOR = 1 << 11,    ///< A trigger: it reports what overlaps it, and blocks nothing.
  PLUMB_BODY_ONE_WAY = 1 << 12,   ///< Solid only to what comes from the body's own +y.
  PLUMB_BODY_DISABLED = 1 << 13,  ///< `enabled` is false.
};

typedef struct PlumbBodyDesc {
  uint32_t size;
  uint32_t flags;  ///< Of `PLUMB_BODY_`.
  PlumbPosition position;
  double user_data;  ///< Yours: any finite number.
  uint32_t type;
  PlumbQuat rotation;
  PlumbVec3 linear_velocity;   ///< m/s. Of the centre of mass.
  PlumbVec3 angular_velocity;  ///< rad/s.
  float mass;              ///< kg. It wins over `density`, which then only distributes it. Above 0.
  float density;           ///< kg/m³. Above 0.
  float friction;          ///< From 0.
  float restitution;       ///< The share of its speed that a bounce keeps. From 0 to 1.
  uint32_t friction_rule;  ///< How two shapes' friction makes the pair's.
  uint32_t restitution_rule;  ///< How two shapes' restitution makes the pair's.
  float linear_damping;       ///< 1/s. Speed decays as e^(−damping × time). From 0.
  float angular_damping;      ///< 1/s. From 0.
  float gravity_scale;
  uint32_t layer;
  uint32_t mask;             ///< The layers that it meets.
  PlumbVec3 center_of_mass;  ///< In the body's frame.
  PlumbVec3 inertia;         ///< kg·m². About the body's axes through its centre of mass. Above 0.
  PlumbBodyId id;            ///< An unused id to take, so that a client can mirror a server.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  float rolling_resistance;
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  PlumbVec3 surface_velocity;
  uint32_t group;  ///< Bodies that share a group other than 0 never meet. From 0.
} PlumbBodyDesc;

PlumbStatus plumb_body_desc_init(PlumbBodyDesc* desc, uint32_t size, PlumbError* error);
// </generated>

/// `id` may be null.
PlumbStatus plumb_body_add(PlumbWorld* world, const PlumbBodyDesc* desc, const PlumbShape* shape,
                           PlumbBodyId* id, PlumbError* error);
/// On layer Level. For other options, use `plumb_body_add`. `id` may be null.
PlumbStatus plumb_body_add_static_box(PlumbWorld* world, const PlumbVec3* half_extents,
                                      const PlumbPosition* position, PlumbBodyId* id,
                                      PlumbError* error);
/// A static sensor on layer Trigger. For other options, use `plumb_body_add`. `id` may be null.
PlumbStatus plumb_body_add_trigger(PlumbWorld* world, const PlumbShape* shape,
                                   const PlumbPosition* position, PlumbBodyId* id,
                                   PlumbError* error);
PlumbStatus plumb_body_remove(PlumbWorld* world, PlumbBodyId id, PlumbError* error);
/// As one call for each, except that one refusal refuses all. `ids` has room for `count`, or is
/// null.
PlumbStatus plumb_bodies_add(PlumbWorld* world, const PlumbBodyDesc* descs,
                             const PlumbShape* const* shapes, uint32_t count, PlumbBodyId* ids,
                             PlumbError* error);
PlumbStatus plumb_bodies_remove(PlumbWorld* world, const PlumbBodyId* ids, uint32_t count,
                                PlumbError* error);

// Reading bodies

// <generated PlumbBodyState>
/// What a server sends to correct a body on a client.
typedef struct PlumbBodyState {
  uint32_t size;
  uint32_t sleeping;
  PlumbPosition position;
  PlumbQuat rotation;
  PlumbVec3 linear_velocity;
  PlumbVec3 angular_velocity;
} PlumbBodyState;
// </generated>

// <generated PlumbBodySettings>
enum {
  PLUMB_SETTING_HAS_MASS = 1 << 0,
  /// Take more care against tunnelling into dynamic bodies. Few bodies need it.
  PLUMB_SETTING_CCD = 1 << 1,
  PLUMB_SETTING_LOCK_TRANSLATION_X = 1 << 2,
  PLUMB_SETTING_LOCK_TRANSLATION_Y = 1 << 3,
  PLUMB_SETTING_LOCK_TRANSLATION_Z = 1 << 4,
  PLUMB_SETTING_LOCK_ROTATION_X = 1 << 5,
  PLUMB_SETTING_LOCK_ROTATION_Y = 1 << 6,
  PLUMB_SETTING_LOCK_ROTATION_Z = 1 << 7,
  PLUMB_SETTING_NEVER_SLEEPS = 1 << 8,  ///< `can_sleep` is false.
  PLUMB_SETTING_HAS_CENTER_OF_MASS = 1 << 9,
  PLUMB_SETTING_HAS_INERTIA = 1 << 10,
  PLUMB_SETTING_ONE_WAY = 1 << 11,  ///< Solid only to what comes from the body's own +y.
};

/// The options of a body that change in place.
typedef struct PlumbBodySettings {
  uint32_t size;
  uint32_t flags;         ///< Of `PLUMB_SETTING_`.
  double user_data;       ///< Yours: any finite number.
  float mass;             ///< kg. It wins over `density`, which then only distributes it. Above 0.
  float linear_damping;   ///< 1/s. Speed decays as e^(−damping × time). From 0.
  float angular_damping;  ///< 1/s. From 0.
  float gravity_scale;
  PlumbVec3 center_of_mass;  ///< In the body's frame.
  PlumbVec3 inertia;         ///< kg·m². About the body's axes through its centre of mass. Above 0.
  uint32_t group;            ///< Bodies that share a group other than 0 never meet. From 0.
  uint32_t reserved;         ///< Ignored.
} PlumbBodySettings;

PlumbStatus plumb_body_settings_init(PlumbBodySettings* settings, uint32_t size, PlumbError* error);
// </generated>

/// Holds a shape that was read from a body, and all that it points to.
typedef struct PlumbShapeCopy PlumbShapeCopy;

typedef struct PlumbContact {
  PlumbBodyId other;
  uint32_t collider, other_collider;
  float separation;
  PlumbPosition point;
  PlumbVec3 normal;
  float impulse;
} PlumbContact;

PlumbStatus plumb_world_body_ids(const PlumbWorld* world, PlumbBodyId* ids, uint32_t capacity,
                                 uint32_t* count, PlumbError* error);
PlumbStatus plumb_body_exists(const PlumbWorld* world, PlumbBodyId id, uint32_t* exists,
                              PlumbError* error);
PlumbStatus plumb_body_type(const PlumbWorld* world, PlumbBodyId id, uint32_t* type,
                            PlumbError* error);
PlumbStatus plumb_body_user_data(const PlumbWorld* world, PlumbBodyId id, double* user_data,
                                 PlumbError* error);
PlumbStatus plumb_body_position(const PlumbWorld* world, PlumbBodyId id, PlumbPosition* position,
                                PlumbError* error);
PlumbStatus plumb_body_rotation(const PlumbWorld* world, PlumbBodyId id, PlumbQuat* rotation,
                                PlumbError* error);
PlumbStatus plumb_body_velocity(const PlumbWorld* world, PlumbBodyId id, PlumbVec3* velocity,
                                PlumbError* error);
PlumbStatus plumb_body_angular_velocity(const PlumbWorld* world, PlumbBodyId id,
                                        PlumbVec3* velocity, PlumbError* error);
PlumbStatus plumb_body_center_of_mass(const PlumbWorld* world, PlumbBodyId id,
                                      PlumbPosition* center, PlumbError* error);
PlumbStatus plumb_body_mass(const PlumbWorld* world, PlumbBodyId id, float* mass,
                            PlumbError* error);
PlumbStatus plumb_body_is_sleeping(const PlumbWorld* world, PlumbBodyId id, uint32_t* sleeping,
                                   PlumbError* error);
PlumbStatus plumb_body_is_enabled(const PlumbWorld* world, PlumbBodyId id, uint32_t* enabled,
                                  PlumbError* error);
PlumbStatus plumb_body_state(const PlumbWorld* world, PlumbBodyId id, PlumbBodyState* state,
                             PlumbError* error);
PlumbStatus plumb_body_velocity_at(const PlumbWorld* world, PlumbBodyId id,
                                   const PlumbPosition* point, PlumbVec3* velocity,
                                   PlumbError* error);
PlumbStatus plumb_body_options(const PlumbWorld* world, PlumbBodyId id, PlumbBodySettings* options,
                               PlumbError* error);
PlumbStatus plumb_body_bounds(const PlumbWorld* world, PlumbBodyId id, PlumbPosition* min,
                              PlumbPosition* max, PlumbError* error);
/// The body's shape for `PLUMB_ALL_COLLIDERS`, and otherwise a compound of that one part, with
/// every field set. `*shape` lasts until `*copy` is destroyed.
PlumbStatus plumb_body_shape(const PlumbWorld* world, PlumbBodyId id, int32_t collider,
                             PlumbShapeCopy** copy, const PlumbShape** shape, PlumbError* error);
/// Sets `*copy` to null.
PlumbStatus plumb_shape_copy_destroy(PlumbShapeCopy** copy, PlumbError* error);
/// The numbers of its parts, ascending.
PlumbStatus plumb_body_colliders(const PlumbWorld* world, PlumbBodyId id, uint32_t* colliders,
                                 uint32_t capacity, uint32_t* count, PlumbError* error);
/// Of one part, or of the body itself for `PLUMB_ALL_COLLIDERS`.
PlumbStatus plumb_body_user_bits(const PlumbWorld* world, PlumbBodyId id, int32_t collider,
                                 uint64_t* bits, PlumbError* error);
/// `item_size` is `sizeof *contacts`.
PlumbStatus plumb_body_contacts(const PlumbWorld* world, PlumbBodyId id, PlumbContact* contacts,
                                uint32_t item_size, uint32_t capacity, uint32_t* count,
                                PlumbError* error);

// Changing bodies

PlumbStatus plumb_body_set_position(PlumbWorld* world, PlumbBodyId id,
                                    const PlumbPosition* position, PlumbError* error);
PlumbStatus plumb_body_set_rotation(PlumbWorld* world, PlumbBodyId id, const PlumbQuat* rotation,
                                    PlumbError* error);
PlumbStatus plumb_body_set_linear_velocity(PlumbWorld* world, PlumbBodyId id,
                                           const PlumbVec3* velocity, PlumbError* error);
PlumbStatus plumb_body_set_angular_velocity(PlumbWorld* world, PlumbBodyId id,
                                            const PlumbVec3* velocity, PlumbError* error);
PlumbStatus plumb_body_set_state(PlumbWorld* world, PlumbBodyId id, const PlumbBodyState* state,
                                 PlumbError* error);
/// `rotation` may be null.
PlumbStatus plumb_body_set_kinematic_target(PlumbWorld* world, PlumbBodyId id,
                                            const PlumbPosition* position,
                                            const PlumbQuat* rotation, PlumbError* error);
PlumbStatus plumb_body_wake(PlumbWorld* world, PlumbBodyId id, PlumbError* error);
PlumbStatus plumb_body_sleep(PlumbWorld* world, PlumbBodyId id, PlumbError* error);

// Changing what a body is. A `collider` is the number of one of its parts, or this:

enum { PLUMB_ALL_COLLIDERS = -1 };

// <generated PlumbMaterialChange>
enum {
  PLUMB_MATERIAL_HAS_DENSITY = 1 << 0,
  PLUMB_MATERIAL_HAS_FRICTION = 1 << 1,
  PLUMB_MATERIAL_HAS_RESTITUTION = 1 << 2,
  PLUMB_MATERIAL_HAS_FRICTION_RULE = 1 << 3,
  PLUMB_MATERIAL_HAS_RESTITUTION_RULE = 1 << 4,
  PLUMB_MATERIAL_HAS_ROLLING_RESISTANCE = 1 << 5,
  PLUMB_MATERIAL_HAS_SURFACE_VELOCITY = 1 << 6,
};

/// What is unset stays as it is. Its defaults are all 0.
typedef struct PlumbMaterialChange {
  uint32_t size;
  uint32_t flags;             ///< Of `PLUMB_MATERIAL_`.
  float density;              ///< kg/m³. Above 0.
  float friction;             ///< From 0.
  float restitution;          ///< The share of its speed that a bounce keeps. From 0 to 1.
  uint32_t friction_rule;     ///< How two shapes' friction makes the pair's.
  uint32_t restitution_rule;  ///< How two shapes' restitution makes the pair's.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  float rolling_resistance;
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  PlumbVec3 surface_velocity;
} PlumbMaterialChange;
// </generated>

// <generated PlumbColliderChange>
enum {
  PLUMB_CHANGE_HAS_POSITION = 1 << 0,
  PLUMB_CHANGE_HAS_ROTATION = 1 << 1,
  PLUMB_CHANGE_HAS_DENSITY = 1 << 2,
  PLUMB_CHANGE_HAS_FRICTION = 1 << 3,
  PLUMB_CHANGE_HAS_RESTITUTION = 1 << 4,
  PLUMB_CHANGE_HAS_FRICTION_RULE = 1 << 5,
  PLUMB_CHANGE_HAS_RESTITUTION_RULE = 1 << 6,
  PLUMB_CHANGE_HAS_LAYER = 1 << 7,
  PLUMB_CHANGE_HAS_MASK = 1 << 8,
  PLUMB_CHANGE_SENSOR = 1 << 9,  ///< A trigger: it reports what overlaps it, and blocks nothing.
  PLUMB_CHANGE_SOLID = 1 << 10,  ///< `sensor` is false.
  PLUMB_CHANGE_HAS_ROLLING_RESISTANCE = 1 << 11,
  PLUMB_CHANGE_HAS_SURFACE_VELOCITY = 1 << 12,
  /// Nothing meets or finds a disabled part, and it weighs nothing.
  PLUMB_CHANGE_ENABLED = 1 << 13,
  PLUMB_CHANGE_DISABLED = 1 << 14,  ///< `enabled` is false.
  PLUMB_CHANGE_HAS_USER_DATA = 1 << 15,
};

/// What is unset stays as it is. Its defaults are all 0.
typedef struct PlumbColliderChange {
  uint32_t size;
  uint32_t flags;           ///< Of `PLUMB_CHANGE_`.
  double user_data;         ///< Yours: any finite number. It does not come from the body.
  const PlumbShape* shape;  ///< Not a compound. May be null.
  PlumbVec3 position;       ///< In the body's frame.
  PlumbQuat rotation;
  float density;              ///< kg/m³. Above 0.
  float friction;             ///< From 0.
  float restitution;          ///< The share of its speed that a bounce keeps. From 0 to 1.
  uint32_t friction_rule;     ///< How two shapes' friction makes the pair's.
  uint32_t restitution_rule;  ///< How two shapes' restitution makes the pair's.
  uint32_t layer;
  uint32_t mask;  ///< The layers that it meets.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  float rolling_resistance;
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  PlumbVec3 surface_velocity;
} PlumbColliderChange;
// </generated>

PlumbStatus plumb_body_set_options(PlumbWorld* world, PlumbBodyId id,
                                   const PlumbBodySettings* options, PlumbError* error);
/// `collider` may be null.
PlumbStatus plumb_body_add_collider(PlumbWorld* world, PlumbBodyId id, const PlumbPart* part,
                                    uint32_t* collider, PlumbError* error);
PlumbStatus plumb_body_set_collider(PlumbWorld* world, PlumbBodyId id, uint32_t collider,
                                    const PlumbColliderChange* change, PlumbError* error);
PlumbStatus plumb_body_remove_collider(PlumbWorld* world, PlumbBodyId id, uint32_t collider,
                                       PlumbError* error);
/// They are in checkpoints, but in no hash or snapshot.
PlumbStatus plumb_body_set_user_bits(PlumbWorld* world, PlumbBodyId id, int32_t collider,
                                     uint64_t bits, PlumbError* error);
PlumbStatus plumb_body_set_type(PlumbWorld* world, PlumbBodyId id, uint32_t type,
                                PlumbError* error);
PlumbStatus plumb_body_set_shape(PlumbWorld* world, PlumbBodyId id, const PlumbShape* shape,
                                 PlumbError* error);
/// `heights` has `rows` × `columns` numbers, for the samples from `row` and `column` on.
/// `PLUMB_ALL_COLLIDERS` here means the body's first height field.
PlumbStatus plumb_body_set_heights(PlumbWorld* world, PlumbBodyId id, uint32_t row, uint32_t column,
                                   uint32_t rows, uint32_t columns, const float* heights,
                                   int32_t collider, PlumbError* error);
PlumbStatus plumb_body_set_material(PlumbWorld* world, PlumbBodyId id,
                                    const PlumbMaterialChange* change, int32_t collider,
                                    PlumbError* error);
PlumbStatus plumb_body_set_layers(PlumbWorld* world, PlumbBodyId id, uint32_t layer, uint32_t mask,
                                  int32_t collider, PlumbError* error);
PlumbStatus plumb_body_set_enabled(PlumbWorld* world, PlumbBodyId id, uint32_t enabled,
                                   PlumbError* error);
PlumbStatus plumb_body_set_pair_ignored(PlumbWorld* world, PlumbBodyId a, PlumbBodyId b,
                                        uint32_t ignored, PlumbError* error);

// Pushing bodies. A `point` may be null, for the centre of mass.

/// What a push does with its vector.
enum {
  PLUMB_PUSH_VELOCITY,
  PLUMB_PUSH_ANGULAR_VELOCITY,
  PLUMB_PUSH_IMPULSE,
  PLUMB_PUSH_ANGULAR_IMPULSE,
  PLUMB_PUSH_FORCE,
  PLUMB_PUSH_TORQUE,
  /// Added to one of the last four: a sleeper ignores it, and a body may fall asleep under it.
  PLUMB_PUSH_WITHOUT_WAKING = 1 << 8,
};

/// `point` is read for an impulse or a force alone.
PlumbStatus plumb_body_push(PlumbWorld* world, PlumbBodyId id, uint32_t push,
                            const PlumbVec3* vector, const PlumbPosition* point, PlumbError* error);
PlumbStatus plumb_body_apply_impulse(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* impulse,
                                     const PlumbPosition* point, PlumbError* error);
PlumbStatus plumb_body_apply_angular_impulse(PlumbWorld* world, PlumbBodyId id,
                                             const PlumbVec3* impulse, PlumbError* error);
PlumbStatus plumb_body_apply_force(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* force,
                                   const PlumbPosition* point, PlumbError* error);
PlumbStatus plumb_body_apply_torque(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* torque,
                                    PlumbError* error);
PlumbStatus plumb_body_apply_knockback(PlumbWorld* world, PlumbBodyId id, const PlumbPosition* from,
                                       float strength, float lift, uint32_t by_mass,
                                       PlumbError* error);

// Characters. Each is a kinematic body too, which the calls above read, teleport and remove.

// <generated PlumbCharacterDesc>
enum {
  /// Whether it steps onto dynamic bodies, or pushes them.
  PLUMB_CHARACTER_STEP_OVER_DYNAMIC = 1 << 0,
  PLUMB_CHARACTER_NEVER_PUSHES = 1 << 1,  ///< `push_bodies` is false.
  PLUMB_CHARACTER_LOCK_Z = 1 << 2,        ///< For 2D: nothing but a teleport changes its z.
  /// Contact events with all bodies, not only dynamic ones.
  PLUMB_CHARACTER_REPORT_CONTACTS = 1 << 3,
  PLUMB_CHARACTER_WITHOUT_MOTOR = 1 << 4,    ///< `motor` is false.
  PLUMB_CHARACTER_DASH_VULNERABLE = 1 << 5,  ///< `dash_invulnerable` is false.
};

/// An upright capsule that walks.
typedef struct PlumbCharacterDesc {
  uint32_t size;
  uint32_t flags;          ///< Of `PLUMB_CHARACTER_`.
  PlumbPosition position;  ///< Of the capsule's centre.
  double user_data;        ///< Yours: any finite number.
  float radius;            ///< Above 0.
  float half_height;       ///< It is 2 × (this + `radius`) tall. Above 0.
  float offset;            ///< The skin: the gap that it keeps to everything. From 0.
  uint32_t layer;
  uint32_t mask;          ///< The layers that it meets. Add Pickup or Projectile to meet those.
  float max_slope_climb;  ///< Degrees. What is steeper is not ground. From 0 to 90.
  /// Degrees. It slides down what is steeper than both this and `max_slope_climb`. From 0 to 90.
  float min_slope_slide;
  float step_height;     ///< The highest step that it walks up. 0 is off. From 0.
  float step_width;      ///< The room that it needs on top of a step. From 0.
  float snap_to_ground;  ///< The deepest drop that it follows on foot. 0 is off. From 0.
  float mass;           ///< kg. What it pushes and weighs with, and what an impulse meets. Above 0.
  float push_force;     ///< N. The most that it pushes any one body with. From 0.
  float max_speed;      ///< m/s. From 0.
  float ground_accel;   ///< m/s². While the stick is held. From 0.
  float ground_decel;   ///< m/s². While the stick is let go. From 0.
  float air_accel;      ///< m/s². From 0.
  float air_decel;      ///< m/s². From 0.
  float jump_velocity;  ///< m/s. From 0.
  float jump_cut;       ///< What a release leaves of the upward speed. 1 is off. From 0 to 1.
  float gravity_scale;  ///< Of the y of the world's gravity. It may be negative.
  float terminal_velocity;      ///< m/s. From 0.
  int32_t coyote_ticks;         ///< How long after leaving the ground it can still jump. From 0.
  int32_t jump_buffer_ticks;    ///< How long a press waits for the ground. From 0.
  int32_t dash_ticks;           ///< How long a dash lasts. 0 is off. From 0.
  float dash_speed;             ///< m/s. From 0.
  int32_t dash_cooldown_ticks;  ///< Counted from the end of a dash. From 0.
  int32_t dash_buffer_ticks;    ///< How long a press waits for the cooldown. From 0.
  PlumbBodyId id;               ///< An unused id to take, so that a client can mirror a server.
} PlumbCharacterDesc;

PlumbStatus plumb_character_desc_init(PlumbCharacterDesc* desc, uint32_t size, PlumbError* error);
// </generated>

/// Whether `plumb_character_add` would take these options.
PlumbStatus plumb_character_check(const PlumbCharacterDesc* desc, PlumbError* error);
/// `id` may be null.
PlumbStatus plumb_character_add(PlumbWorld* world, const PlumbCharacterDesc* desc, PlumbBodyId* id,
                                PlumbError* error);
/// `is_character`: 0 for any other body, and for an unknown id.
PlumbStatus plumb_character_exists(const PlumbWorld* world, PlumbBodyId id, uint32_t* exists,
                                   PlumbError* error);
PlumbStatus plumb_character_options(const PlumbWorld* world, PlumbBodyId id,
                                    PlumbCharacterDesc* options, PlumbError* error);
PlumbStatus plumb_character_set_options(PlumbWorld* world, PlumbBodyId id,
                                        const PlumbCharacterDesc* options, PlumbError* error);
/// A null `half_height` or `radius` stays as it is. `resized`, which may be null, gets 0 if there
/// was no room.
PlumbStatus plumb_character_resize(PlumbWorld* world, PlumbBodyId id, const float* half_height,
                                   const float* radius, uint32_t* resized, PlumbError* error);

typedef struct PlumbCharacterMove {
  uint32_t size;
  uint32_t grounded, hit_ceiling;
  PlumbBodyId ground_body;
  PlumbVec3 moved, ground_normal;
  uint32_t hit_count;
} PlumbCharacterMove;

typedef struct PlumbCharacterHit {
  PlumbBodyId body;
  uint32_t collider, triangle;
  uint32_t unused_0;  ///< May hold anything.
  PlumbPosition point;
  PlumbVec3 normal;
  uint32_t unused_1;  ///< Likewise.
} PlumbCharacterHit;

/// `hits`, which may be null, gets the world's own array of `hit_count`. It lasts until the next
/// call that takes the world without `const`.
PlumbStatus plumb_character_move_and_slide(PlumbWorld* world, PlumbBodyId id,
                                           const PlumbVec3* displacement, PlumbCharacterMove* move,
                                           const PlumbCharacterHit** hits, PlumbError* error);
PlumbStatus plumb_character_drop_through(PlumbWorld* world, PlumbBodyId id, PlumbError* error);

enum { PLUMB_BUTTON_JUMP = 1 << 0, PLUMB_BUTTON_DASH = 1 << 1, PLUMB_BUTTON_DROP = 1 << 2 };

/// A `CharacterCommand`. In each call, `item_size` is its `sizeof`.
typedef struct PlumbCharacterInput {
  PlumbBodyId id;
  float move_x, move_z;
  uint32_t buttons;  ///< Those that are held.
} PlumbCharacterInput;

typedef struct PlumbCharacterReport {
  PlumbBodyId id;
  uint8_t grounded, landed, jumped, dashed, hit_ceiling;
  uint8_t unused[3];  ///< May hold anything.
  PlumbVec3 ground_normal;
} PlumbCharacterReport;

/// A step with `count` inputs, at most `max_bodies`. `dt` may be null, for the world's own, and
/// `inputs` if `count` is 0.
PlumbStatus plumb_world_step_with(PlumbWorld* world, const float* dt,
                                  const PlumbCharacterInput* inputs, uint32_t item_size,
                                  uint32_t count, PlumbError* error);
/// Those of the last step, or none after a restore or a load. Copies and allocates nothing: the
/// array is the world's, until its next step, restore or load.
PlumbStatus plumb_world_character_reports(const PlumbWorld* world,
                                          const PlumbCharacterReport** reports, uint32_t* count,
                                          PlumbError* error);
/// `step_character`, for the one that `input` names. `report` may be null.
PlumbStatus plumb_character_step(PlumbWorld* world, const PlumbCharacterInput* input,
                                 uint32_t item_size, PlumbCharacterReport* report,
                                 PlumbError* error);

// <generated PlumbCharacterState>
enum {
  PLUMB_CHARACTER_IS_GROUNDED = 1 << 0,
  PLUMB_CHARACTER_IS_JUMPING = 1 << 1,  ///< It rises from a jump that a release would still cut.
  PLUMB_CHARACTER_IS_INVULNERABLE = 1 << 2,  ///< For the game to read. Physics ignores it.
  PLUMB_CHARACTER_IS_DROPPING = 1 << 3,      ///< It has begun to fall through a one-way platform.
};

typedef struct PlumbCharacterState {
  uint32_t size;
  uint32_t flags;  ///< Of `PLUMB_CHARACTER_IS_`.
  PlumbPosition position;
  PlumbPosition ground_position;  ///< The pose of `ground_body` when it last carried the character.
  PlumbVec3 velocity;   ///< On the ground, horizontal and relative to it. In the air, in the world.
  int32_t coyote;       ///< Ticks left, as are the other counts. From 0.
  int32_t jump_buffer;  ///< From 0.
  int32_t dash_ticks;   ///< From 0.
  int32_t dash_cooldown;  ///< From 0.
  int32_t dash_buffer;    ///< From 0.
  float dash_x;           ///< The direction of the last dash.
  float dash_z;
  float facing_x;  ///< Of unit length.
  float facing_z;
  uint32_t buttons;  ///< Those held on the last tick: 1 for jump, 2 for dash. From 0 to 3.
  PlumbVec3 ground_normal;
  PlumbBodyId ground_body;  ///< 0 for none.
  PlumbQuat ground_rotation;
  PlumbVec3 platform_velocity;  ///< Of the ground underfoot, or of the one that it left.
} PlumbCharacterState;

PlumbStatus plumb_character_state_init(PlumbCharacterState* state, uint32_t size,
                                       PlumbError* error);
// </generated>

PlumbStatus plumb_character_state(const PlumbWorld* world, PlumbBodyId id,
                                  PlumbCharacterState* state, PlumbError* error);
PlumbStatus plumb_character_set_state(PlumbWorld* world, PlumbBodyId id,
                                      const PlumbCharacterState* state, PlumbError* error);

// Joints

// <generated JointKind>
enum {
  PLUMB_JOINT_FIXED,
  PLUMB_JOINT_BALL,
  PLUMB_JOINT_HINGE,
  PLUMB_JOINT_SLIDER,
  PLUMB_JOINT_SPRING,  ///< Pulls and pushes its anchors towards a distance.
  PLUMB_JOINT_ROPE,    ///< Keeps its anchors within a distance.
};
// </generated>

typedef struct PlumbJointLimits {
  float min, max;
} PlumbJointLimits;

// <generated PlumbJointMotor>
enum {
  PLUMB_MOTOR_HAS_POSITION = 1 << 0,
  PLUMB_MOTOR_HAS_ROTATION = 1 << 1,
};

/// Drives B against A. With no target it holds a velocity, and with one it is a damped spring.
typedef struct PlumbJointMotor {
  uint32_t size;
  uint32_t flags;   ///< Of `PLUMB_MOTOR_`.
  float velocity;   ///< rad/s or m/s. Of a hinge or a slider.
  float max_force;  ///< N·m or N. From 0.
  float position;   ///< rad or m. The target of a hinge or a slider. It may be many turns.
  float stiffness;  ///< N·m/rad or N/m. Towards the target. From 0.
  float damping;    ///< N·m·s/rad or N·s/m. From 0.
  PlumbVec3 angular_velocity;  ///< rad/s. Of a ball, in A's joint frame.
  PlumbQuat rotation;          ///< The target of a ball: B's joint frame as seen from A's.
} PlumbJointMotor;

PlumbStatus plumb_joint_motor_init(PlumbJointMotor* motor, uint32_t size, PlumbError* error);
// </generated>

// <generated PlumbJointDesc>
enum {
  PLUMB_JOINT_HAS_AT = 1 << 0,
  PLUMB_JOINT_NEVER_COLLIDES = 1 << 1,  ///< `collide` is false.
  PLUMB_JOINT_HAS_LIMITS = 1 << 2,
  PLUMB_JOINT_HAS_CONE_LIMIT = 1 << 3,
  PLUMB_JOINT_HAS_LENGTH = 1 << 4,
  PLUMB_JOINT_HAS_BREAK_FORCE = 1 << 5,
  PLUMB_JOINT_HAS_BREAK_TORQUE = 1 << 6,
};

/// An option that the kind does not take is refused.
typedef struct PlumbJointDesc {
  uint32_t size;
  uint32_t flags;  ///< Of `PLUMB_JOINT_`.
  /// A point in world space. The anchors and frames then follow from the present poses, and `axis`
  /// is in world space.
  PlumbPosition at;
  uint32_t kind;
  PlumbBodyId a;
  PlumbBodyId b;
  PlumbVec3 anchor_a;  ///< In A's frame.
  PlumbVec3 anchor_b;  ///< In B's frame.
  PlumbVec3 axis;      ///< In the joint's frames, which are the bodies' own unless turned.
  PlumbQuat frame_a;   ///< A rotation in A's frame, which coincides with `frame_b` at rest.
  PlumbQuat frame_b;
  PlumbJointLimits limits;  ///< Of a hinge or a slider; of a ball, its twist.
  float cone_limit;         ///< rad. Of a ball: the most angle between the two axes. From 0 to π.
  float friction;  ///< N·m or N. What a ball, a hinge or a slider resists motion with. From 0.
  /// m. A spring's rest length or a rope's greatest. If unset, the anchors' present distance. From
  /// 0.
  float length;
  float stiffness;     ///< N/m. Of a spring. From 0.
  float damping;       ///< N·s/m. Of a spring. From 0.
  float break_force;   ///< N. Beyond it the joint is removed, with an event. From 0.
  float break_torque;  ///< N·m. Beyond it the joint is removed, with an event. From 0.
  PlumbJointId id;     ///< An unused id to take.
} PlumbJointDesc;

PlumbStatus plumb_joint_desc_init(PlumbJointDesc* desc, uint32_t size, PlumbError* error);
// </generated>

// <generated PlumbJointState>
typedef struct PlumbJointState {
  uint32_t size;
  uint32_t kind;
  PlumbBodyId a;
  PlumbBodyId b;
  /// A hinge's angle, which counts whole turns; a slider's travel; a ball's twist; the length of a
  /// spring or a rope.
  float position;
  float velocity;    ///< The rate of `position`.
  float swing;       ///< The angle between the two bodies' axes.
  PlumbVec3 force;   ///< N. On B in world space, over the last step that solved it.
  PlumbVec3 torque;  ///< N·m. On B about its anchor, likewise.
} PlumbJointState;
// </generated>

/// `motor` may be null, for none. So may `id`.
PlumbStatus plumb_joint_add(PlumbWorld* world, const PlumbJointDesc* desc,
                            const PlumbJointMotor* motor, PlumbJointId* id, PlumbError* error);
/// `removed`, which may be null, gets 0 if there was no such joint.
PlumbStatus plumb_joint_remove(PlumbWorld* world, PlumbJointId id, uint32_t* removed,
                               PlumbError* error);
PlumbStatus plumb_world_joint_count(const PlumbWorld* world, uint32_t* count, PlumbError* error);
PlumbStatus plumb_world_joint_ids(const PlumbWorld* world, PlumbJointId* ids, uint32_t capacity,
                                  uint32_t* count, PlumbError* error);
PlumbStatus plumb_joint_exists(const PlumbWorld* world, PlumbJointId id, uint32_t* exists,
                               PlumbError* error);
PlumbStatus plumb_joint_state(const PlumbWorld* world, PlumbJointId id, PlumbJointState* state,
                              PlumbError* error);
/// `motor` may be null, for none.
PlumbStatus plumb_joint_set_motor(PlumbWorld* world, PlumbJointId id, const PlumbJointMotor* motor,
                                  PlumbError* error);
/// `limits` may be null, for none.
PlumbStatus plumb_joint_set_limits(PlumbWorld* world, PlumbJointId id,
                                   const PlumbJointLimits* limits, PlumbError* error);

// Checkpoints

typedef struct PlumbCheckpoint PlumbCheckpoint;

/// Makes a checkpoint if `*checkpoint` is null, and otherwise saves into that one.
PlumbStatus plumb_world_save(PlumbWorld* world, PlumbCheckpoint** checkpoint, PlumbError* error);
PlumbStatus plumb_world_restore(PlumbWorld* world, const PlumbCheckpoint* checkpoint,
                                PlumbError* error);
PlumbStatus plumb_checkpoint_tick(const PlumbCheckpoint* checkpoint, uint64_t* tick,
                                  PlumbError* error);
/// Needed once for each checkpoint, before or after its world is destroyed. Sets `*checkpoint` to
/// null. If it is already, nothing happens.
PlumbStatus plumb_checkpoint_destroy(PlumbCheckpoint** checkpoint, PlumbError* error);

// Queries. `options` may be null, for the defaults. Any number of threads may ask at once, each
// with outputs and an error of its own.

enum { PLUMB_QUERY_INCLUDE_SENSORS = 1 << 0 };

typedef struct PlumbQueryOptions {
  uint32_t size;
  uint32_t flags;
  uint32_t mask;
  uint32_t exclude_count;  ///< At most `max_bodies`.
  PlumbQuat rotation;
  const PlumbBodyId* exclude;  ///< May be null if `exclude_count` is 0.
  const PlumbCheckpoint* at;   ///< Null for the present.
} PlumbQueryOptions;

PlumbStatus plumb_query_options_init(PlumbQueryOptions* options, uint32_t size, PlumbError* error);

/// Of a ray or a shape. A miss is all zeros. In each call, `item_size` is its `sizeof`.
typedef struct PlumbHit {
  PlumbBodyId body;
  float distance;
  PlumbPosition point;
  PlumbVec3 normal;
  uint32_t collider, triangle;
  uint32_t reserved;  ///< 0.
} PlumbHit;

/// Allocates nothing.
PlumbStatus plumb_world_raycast(const PlumbWorld* world, const PlumbPosition* origin,
                                const PlumbVec3* direction, float max_distance,
                                const PlumbQueryOptions* options, PlumbHit* hit, uint32_t item_size,
                                PlumbError* error);
PlumbStatus plumb_world_raycast_all(const PlumbWorld* world, const PlumbPosition* origin,
                                    const PlumbVec3* direction, float max_distance,
                                    const PlumbQueryOptions* options, PlumbHit* hits,
                                    uint32_t item_size, uint32_t capacity, uint32_t* count,
                                    PlumbError* error);
PlumbStatus plumb_world_shape_cast(const PlumbWorld* world, const PlumbShape* shape,
                                   const PlumbPosition* from, const PlumbVec3* direction,
                                   float max_distance, const PlumbQueryOptions* options,
                                   PlumbHit* hit, uint32_t item_size, PlumbError* error);
PlumbStatus plumb_world_overlap(const PlumbWorld* world, const PlumbShape* shape,
                                const PlumbPosition* position, const PlumbQueryOptions* options,
                                PlumbBodyId* ids, uint32_t capacity, uint32_t* count,
                                PlumbError* error);

// Debug lines

enum {
  PLUMB_DEBUG_STATIC,
  PLUMB_DEBUG_MOVING,
  PLUMB_DEBUG_SLEEPING,
  PLUMB_DEBUG_TRIGGER,
  PLUMB_DEBUG_CONTACT,
  PLUMB_DEBUG_JOINT
};

typedef struct PlumbDebugLine {
  PlumbPosition from, to;
  uint32_t kind;
  PlumbBodyId body;
} PlumbDebugLine;

enum {
  PLUMB_DEBUG_WITHOUT_STATIC_COLLIDERS = 1 << 0,
  PLUMB_DEBUG_WITHOUT_MOVING_COLLIDERS = 1 << 1,
  PLUMB_DEBUG_WITHOUT_CONTACTS = 1 << 2,
  PLUMB_DEBUG_WITHOUT_JOINTS = 1 << 3
};

/// Each call draws them all, so keep an array that is large enough. `item_size` is `sizeof *lines`.
PlumbStatus plumb_world_debug_lines(const PlumbWorld* world, uint32_t flags, PlumbDebugLine* lines,
                                    uint32_t item_size, uint32_t capacity, uint32_t* count,
                                    PlumbError* error);
uint32_t plumb_debug_color(uint32_t kind);

// Hashes

PlumbStatus plumb_world_state_hash(const PlumbWorld* world, uint32_t* hash, PlumbError* error);
PlumbStatus plumb_world_state_hash64(const PlumbWorld* world, uint64_t* hash, PlumbError* error);
PlumbStatus plumb_world_snapshot_hash(const PlumbWorld* world, uint32_t* hash, PlumbError* error);

// Snapshots

enum { PLUMB_SNAPSHOT_WITHOUT_ASSETS = 1 << 0 };

/// The caller frees `*bytes` with `plumb_free`.
PlumbStatus plumb_world_snapshot(const PlumbWorld* world, uint32_t flags, uint8_t** bytes,
                                 size_t* size, PlumbError* error);
/// `exact`, which may be null, gets 0 if another simulation revision wrote the bytes.
PlumbStatus plumb_world_load(PlumbWorld* world, const uint8_t* bytes, size_t size, uint32_t* exact,
                             PlumbError* error);
/// `restore_physics`. `assets_from`, `execution` and `exact` may be null.
PlumbStatus plumb_world_from_snapshot(const uint8_t* bytes, size_t size,
                                      const PlumbWorld* assets_from,
                                      const PlumbExecution* execution, PlumbWorld** world,
                                      uint32_t* exact, PlumbError* error);
uint32_t plumb_is_snapshot(const uint8_t* bytes, size_t size);

/// Each text ends with a 0, and is cut short if it must be.
typedef struct PlumbDifference {
  PlumbBodyId body;
  char subject[60];
  char field[64];
  char first[192];
  char second[192];
} PlumbDifference;

/// Finds the first `capacity` differences and no more, so `count` is at most that. `item_size` is
/// `sizeof *differences`.
PlumbStatus plumb_diff_snapshots(const uint8_t* first, size_t first_size, const uint8_t* second,
                                 size_t second_size, PlumbDifference* differences,
                                 uint32_t item_size, uint32_t capacity, uint32_t* count,
                                 PlumbError* error);

#ifdef __cplusplus
}
#endif

#endif
