// The scene runner for C99, and for any language that can call C. With plumb.h, whose conventions
// it keeps, it is what plumb-runner.wasm exports. Each name has the meaning of its namesake in
// runner.hpp and script.hpp.
//
// A runner has its own registry. The host keeps the real objects: it mirrors them here as entities,
// sends the transforms that it changed, and takes those that physics wrote.

#ifndef PLUMB_SCENE_RUNNER_H
#define PLUMB_SCENE_RUNNER_H

#include "plumb/plumb.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PlumbRunner PlumbRunner;
typedef struct PlumbRunnerCheckpoint PlumbRunnerCheckpoint;

/// An `entt::entity`.
typedef uint32_t PlumbEntity;
#define PLUMB_NO_ENTITY 0xFFFFFFFFU

// Hooks

enum {
  PLUMB_HOOK_FIXED_UPDATE,
  PLUMB_HOOK_UPDATE,
  PLUMB_HOOK_COLLISION_ENTER,
  PLUMB_HOOK_COLLISION_EXIT,
  PLUMB_HOOK_TRIGGER_ENTER,
  PLUMB_HOOK_TRIGGER_EXIT,
  PLUMB_HOOK_PRE_PHYSICS,
  PLUMB_HOOK_PHYSICS,
  PLUMB_HOOK_POST_PHYSICS,
  PLUMB_HOOK_ERROR
};

typedef struct PlumbEntityEvent {
  PlumbEntity a, b;
  PlumbEvent event;
} PlumbEntityEvent;

/// Good until the hook returns.
typedef struct PlumbHookCall {
  uint32_t hook;
  /// None for a phase, and for the scene's two updates, which follow those of its entities.
  PlumbEntity entity;
  PlumbEntity other;
  float dt;
  PlumbEvent contact;  ///< `a` is the entity's body. `type` and `joint` are not set.
  uint32_t event_count;
  uint32_t message_size;
  const PlumbEntityEvent* events;
  const char* message;  ///< Of an error.
} PlumbHookCall;

/// It may call anything but `plumb_runner_destroy` and `plumb_runner_configure`.
typedef void (*PlumbHook)(void* context, const PlumbHookCall* call);

// Lifecycle

typedef struct PlumbRunnerSettings {
  uint32_t size;
  // <generated PlumbRunnerSettings>
  /// Whether a frame steps physics on each fixed tick, or once by the frame's own time.
  uint32_t fixed_clock;
  int32_t fixed_rate;  ///< Hz. Fixed ticks a second. From 1 to 240.
  /// The most fixed ticks that a frame runs. Beyond them the game slows down. From 1.
  int32_t max_steps_per_frame;
  uint32_t two_d;           ///< Dynamic bodies and characters keep their z, and turn only about z.
  PlumbVec3 gravity;        ///< m/s².
  uint32_t sleep;           ///< Whether bodies at rest go to sleep.
  int32_t substep_rate;     ///< Hz. A higher rate buys stiffer stacks and chains. From 1.
  uint32_t interpolate;     ///< With the fixed clock, a frame leaves poses blended between ticks.
  uint32_t brief_contacts;  ///< A pair that starts and stops in one frame enters, then exits.

  // </generated>
} PlumbRunnerSettings;

typedef struct PlumbRunnerInfo {
  uint32_t size;
  float alpha;
  uint64_t tick, step_count;
  double time_scale;
} PlumbRunnerInfo;

PlumbStatus plumb_runner_settings_init(PlumbRunnerSettings* settings, uint32_t size,
                                       PlumbError* error);
/// With the default settings.
PlumbStatus plumb_runner_create(PlumbHook hook, void* context, PlumbRunner** runner,
                                PlumbError* error);
PlumbStatus plumb_runner_destroy(PlumbRunner** runner, PlumbError* error);
/// Starts afresh with the same entities: stopped, with no scripts, all hooks and a time scale of 1.
PlumbStatus plumb_runner_configure(PlumbRunner* runner, const PlumbRunnerSettings* settings,
                                   PlumbError* error);
/// Which of the scene's two updates and three phases the hook is called for, as a sum of
/// `1 << PLUMB_HOOK_UPDATE` and the like. At first it is all five. Leave out those that you do not
/// use: before each, the transforms of all moving bodies are brought up to date.
PlumbStatus plumb_runner_set_hooks(PlumbRunner* runner, uint32_t mask, PlumbError* error);
/// The whole of the last refusal from the runner or a reader, which a `PlumbError` may cut short.
/// It ends with a 0, and is good until the next call.
const char* plumb_runner_message(const PlumbRunner* runner);

PlumbStatus plumb_runner_prewarm(PlumbRunner* runner, PlumbError* error);
PlumbStatus plumb_runner_start(PlumbRunner* runner, PlumbError* error);
PlumbStatus plumb_runner_frame(PlumbRunner* runner, double dt, PlumbError* error);
PlumbStatus plumb_runner_step(PlumbRunner* runner, PlumbError* error);
PlumbStatus plumb_runner_stop(PlumbRunner* runner, PlumbError* error);
PlumbStatus plumb_runner_sync_collider_poses(PlumbRunner* runner, PlumbError* error);
PlumbStatus plumb_runner_info(PlumbRunner* runner, PlumbRunnerInfo* info, PlumbError* error);
PlumbStatus plumb_runner_set_time_scale(PlumbRunner* runner, double scale, PlumbError* error);
/// For the calls of plumb.h, until the runner stops. Never destroy it. Null if there is none.
PlumbStatus plumb_runner_world(PlumbRunner* runner, PlumbWorld** world, PlumbError* error);

/// Always makes a new checkpoint, unlike `plumb_world_save`.
PlumbStatus plumb_runner_save(PlumbRunner* runner, PlumbRunnerCheckpoint** checkpoint,
                              PlumbError* error);
PlumbStatus plumb_runner_restore(PlumbRunner* runner, const PlumbRunnerCheckpoint* checkpoint,
                                 PlumbError* error);
PlumbStatus plumb_runner_checkpoint_destroy(PlumbRunnerCheckpoint** checkpoint, PlumbError* error);

typedef struct PlumbColoredLine {
  PlumbPosition from, to;
  uint32_t color;
  uint32_t unused;  ///< May hold anything.
} PlumbColoredLine;

/// The lines are good until the next call for them.
PlumbStatus plumb_runner_debug_lines(PlumbRunner* runner, const PlumbColoredLine** lines,
                                     uint32_t* count, PlumbError* error);

/// A scene file's bytes as the UTF-8 that its reader sees. `text` is for `plumb_free`.
PlumbStatus plumb_scene_text(const uint8_t* bytes, uint32_t size, char** text, uint32_t* text_size,
                             PlumbError* error);

// Entities

typedef struct PlumbPlacement {
  PlumbPosition position;
  PlumbQuat rotation;
  PlumbVec3 scale;
  PlumbEntity entity;
} PlumbPlacement;

/// A packed value holds what JSON does, for a host that has objects and no text. It starts with one
/// of these as a byte. A number's `double` follows that. From `TEXT` on, a `uint32_t` follows, and
/// then that many bytes. Nothing is aligned, and the byte order is the machine's.
enum {
  PLUMB_PACKED_NULL,
  PLUMB_PACKED_FALSE,
  PLUMB_PACKED_TRUE,
  PLUMB_PACKED_NUMBER,
  PLUMB_PACKED_TEXT,     ///< UTF-8.
  PLUMB_PACKED_LIST,     ///< Packed values.
  PLUMB_PACKED_OBJECT,   ///< Packed values in pairs: a key, which is a `TEXT`, and its value.
  PLUMB_PACKED_DOUBLES,  ///< A list of numbers, as an array of `double`.
  PLUMB_PACKED_FLOATS,   ///< The same, of `float`.
  PLUMB_PACKED_WORDS,    ///< The same, of `uint32_t`.
  PLUMB_PACKED_OTHER,    ///< What JSON cannot hold, named in UTF-8. It is refused, with its path.
  PLUMB_PACKED_BYTES     ///< Those of a cooked shape, for the key `cooked`.
};

/// Adds a scene file's entities to a runner that has never had one. They are 0, 1, 2 and so on in
/// the file's order. `packed` gets the whole file as a packed value, for `plumb_free`.
PlumbStatus plumb_runner_load(PlumbRunner* runner, const uint8_t* bytes, uint32_t size,
                              const char* name, uint8_t** packed, uint32_t* packed_size,
                              PlumbError* error);
/// The same for a scene that is a packed value already.
PlumbStatus plumb_runner_load_packed(PlumbRunner* runner, const uint8_t* packed, uint32_t size,
                                     const char* name, PlumbError* error);
/// `former` is an entity that was destroyed, to be had again if its index is free, or none.
PlumbStatus plumb_entity_create(PlumbRunner* runner, PlumbEntity former, PlumbEntity* entity,
                                PlumbError* error);
PlumbStatus plumb_entity_destroy(PlumbRunner* runner, PlumbEntity entity, PlumbError* error);
PlumbStatus plumb_entity_set_parent(PlumbRunner* runner, PlumbEntity entity, PlumbEntity parent,
                                    PlumbError* error);
PlumbStatus plumb_entity_set_name(PlumbRunner* runner, PlumbEntity entity, const char* name,
                                  PlumbError* error);
PlumbStatus plumb_entity_set_bounds(PlumbRunner* runner, PlumbEntity entity,
                                    const PlumbVec3* center, const PlumbVec3* half_extents,
                                    PlumbError* error);
/// `json` is an object with any of a scene file's `rigidBody`, `collider`, `character`, `static`
/// and `ragdoll`. A null removes one. If it is refused, the entity loses all five.
///
/// Unless `numbers` is null, it has the value of each number in the text, in order. So a large mesh
/// can be written as zeros, and need not pass through decimals.
PlumbStatus plumb_entity_set(PlumbRunner* runner, PlumbEntity entity, const char* json,
                             const double* numbers, uint32_t count, PlumbError* error);
/// The same with a packed value.
PlumbStatus plumb_entity_set_packed(PlumbRunner* runner, PlumbEntity entity, const uint8_t* packed,
                                    uint32_t size, PlumbError* error);
/// Whether the entity's six hooks are called.
PlumbStatus plumb_entity_set_scripted(PlumbRunner* runner, PlumbEntity entity, uint32_t scripted,
                                      PlumbError* error);
/// Writes transforms, of `Static` entities too.
PlumbStatus plumb_runner_place(PlumbRunner* runner, const PlumbPlacement* placements,
                               uint32_t count, PlumbError* error);
/// The transforms that the runner has written since the last such call, until the next.
PlumbStatus plumb_runner_take_written(PlumbRunner* runner, const PlumbPlacement** placements,
                                      uint32_t* count, PlumbError* error);

// The map between entities and bodies

typedef struct PlumbBodyEntry {
  PlumbEntity entity;  ///< None if there is no such entry.
  PlumbBodyId body;
  uint32_t collider;  ///< Its index in the body.
} PlumbBodyEntry;

PlumbStatus plumb_registry_add(PlumbRunner* runner, PlumbEntity entity, PlumbBodyId body,
                               uint32_t collider, PlumbError* error);
PlumbStatus plumb_registry_get(PlumbRunner* runner, PlumbEntity entity, PlumbBodyEntry* entry,
                               PlumbError* error);
PlumbStatus plumb_registry_get_by_collider(PlumbRunner* runner, PlumbBodyId body, uint32_t collider,
                                           PlumbBodyEntry* entry, PlumbError* error);
PlumbStatus plumb_registry_entity_of(PlumbRunner* runner, PlumbBodyId body, PlumbEntity* entity,
                                     PlumbError* error);
PlumbStatus plumb_registry_remove(PlumbRunner* runner, PlumbEntity entity, uint32_t* had_body,
                                  PlumbError* error);
PlumbStatus plumb_registry_entries(PlumbRunner* runner, PlumbBodyEntry* entries, uint32_t capacity,
                                   uint32_t* count, PlumbError* error);
PlumbStatus plumb_registry_clear(PlumbRunner* runner, PlumbError* error);

// The script API

/// As `plumb_body_push`.
PlumbStatus plumb_script_push(PlumbRunner* runner, PlumbEntity entity, uint32_t push,
                              const PlumbVec3* vector, const PlumbPosition* point,
                              PlumbError* error);
PlumbStatus plumb_script_velocity(PlumbRunner* runner, PlumbEntity entity, uint32_t angular,
                                  PlumbVec3* velocity, PlumbError* error);
PlumbStatus plumb_script_move_and_slide(PlumbRunner* runner, PlumbEntity entity,
                                        const PlumbVec3* displacement, PlumbCharacterMove* move,
                                        const PlumbCharacterHit** hits, PlumbError* error);
/// The input's `id` is not read.
PlumbStatus plumb_script_set_input(PlumbRunner* runner, PlumbEntity entity,
                                   const PlumbCharacterInput* input, PlumbError* error);
/// Its `id` is 0 if the last step had no such character.
PlumbStatus plumb_script_report(PlumbRunner* runner, PlumbEntity entity,
                                PlumbCharacterReport* report, PlumbError* error);
/// `options` may be null. The hit's `body` is 0 for a miss.
PlumbStatus plumb_script_raycast(PlumbRunner* runner, PlumbEntity entity,
                                 const PlumbPosition* origin, const PlumbVec3* direction,
                                 float max_distance, const PlumbQueryOptions* options,
                                 PlumbHit* hit, PlumbEntity* object, PlumbError* error);
/// `impulse` and `point` may be null.
PlumbStatus plumb_script_ragdoll(PlumbRunner* runner, PlumbEntity entity, uint32_t on,
                                 const PlumbVec3* impulse, const PlumbPosition* point,
                                 PlumbError* error);
PlumbStatus plumb_script_is_ragdoll(PlumbRunner* runner, PlumbEntity entity, uint32_t* on,
                                    PlumbError* error);
PlumbStatus plumb_script_debug_line(PlumbRunner* runner, PlumbEntity entity,
                                    const PlumbPosition* from, const PlumbPosition* to,
                                    uint32_t color, PlumbError* error);

#ifdef __cplusplus
}
#endif

#endif
