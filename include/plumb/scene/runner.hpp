#pragma once

#include <cstdint>
#include <entt/entity/entity.hpp>
#include <entt/entity/fwd.hpp>
#include <entt/signal/sigh.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "plumb/backend/backend.hpp"
#include "plumb/scene/body_registry.hpp"
#include "plumb/scene/components.hpp"
#include "plumb/scene/script.hpp"

namespace plumb::scene {

struct TransformAccess;

struct RunnerSettings {
  // <generated RunnerSettings>
  /// Whether a frame steps physics on each fixed tick, or once by the frame's own time.
  bool fixed_clock = false;
  int fixed_rate = 60;  ///< Hz. Fixed ticks a second. From 1 to 240.
  /// The most fixed ticks that a frame runs. Beyond them the game slows down. From 1.
  int max_steps_per_frame = 5;
  bool two_d = false;  ///< Dynamic bodies and characters keep their z, and turn only about z.
  Vec3 gravity{0, -9.81f, 0};  ///< m/s².
  bool sleep = true;           ///< Whether bodies at rest go to sleep.
  int substep_rate = 240;      ///< Hz. A higher rate buys stiffer stacks and chains. From 1.

  // </generated>

  // As in `WorldSettings`.
  int threads = 1;
  TaskSystem* tasks = nullptr;
  Simd simd = Simd::Auto;

  /// Must outlive the runner. If null, `core_backend()`.
  const PhysicsBackend* backend = nullptr;
  /// Told of each entity in error, once all the others have their bodies, and of each script that
  /// throws. The message names the entity. If empty, messages go to standard error.
  std::function<void(entt::entity, const Error&)> on_error{};

  // <generated RunnerSettings of frames>
  double time_scale = 1;    ///< Multiplies the time of each frame. 0 pauses.
  bool interpolate = true;  ///< With the fixed clock, a frame leaves poses blended between ticks.
  bool brief_contacts = false;  ///< A pair that starts and stops in one frame enters, then exits.

  // </generated>
  bool list_writes = false;  ///< Whether to keep the list for `PhysicsRunner::take_written`.
  /// `traits_of<YourTraits>()`, for a game with its own transform and parent components.
  const TransformAccess* traits = nullptr;
};

struct EntityEvent {
  entt::entity a = entt::null;  ///< Null for a body that was added through `world()`.
  entt::entity b = entt::null;
  Event event{};
  entt::entity joint = entt::null;  ///< The entity whose `Joint` broke.
};

/// Around every physics step. The step itself comes at the end of `Physics`.
enum class Phase : std::uint8_t { PrePhysics, Physics, PostPhysics };

struct PhaseInfo {
  float dt = 0;                           ///< Of the step.
  std::span<const EntityEvent> events{};  ///< Every raw event of the step, in `PostPhysics` alone.
};

struct ColoredLine {
  Position from{};
  Position to{};
  std::uint32_t color = 0;  ///< 0xRRGGBB.
};

/// A past state of one runner and its world. Copies share it.
class RunnerCheckpoint {
 public:
  bool empty() const { return saved_ == nullptr; }

 private:
  friend class PhysicsRunner;
  struct Saved;

  std::shared_ptr<const Saved> saved_;
};

template <class... Arguments>
using Sink = entt::sink<entt::sigh<void(Arguments...)>>;
using UpdateSink = Sink<ScriptApi&, float>;
using ContactSink = Sink<ScriptApi&, entt::entity, const Contact&>;

/// Simulates the entities of a registry, which must outlive it. Entities and components may come,
/// go and change at any time, inside hooks too.
class PhysicsRunner {
 public:
  explicit PhysicsRunner(entt::registry& registry, RunnerSettings settings = {});
  /// A runner that was moved from may only be assigned to or destroyed.
  PhysicsRunner(PhysicsRunner&& other) noexcept;
  PhysicsRunner& operator=(PhysicsRunner&& other) noexcept;
  ~PhysicsRunner();

  // Lifecycle

  /// Does the slow part of `start` ahead of it: makes the world and the bodies. Harmless if done.
  Status prewarm();
  /// Makes a world, with bodies and joints for the components as they are now, in the order of the
  /// entities' indices. Fails for bad settings, or if already started. An entity in error does not
  /// fail it: its body or joint is left out, `on_error` is told, and the rest runs.
  Status start();
  /// Runs one frame of `dt` seconds: the ticks that are due, physics, hooks, and the write-back.
  /// A negative `dt` counts as 0. It fails before `start`, and inside a hook.
  Status frame(double dt);
  /// A frame of exactly one tick and one physics step of 1 / `fixed_rate`, whatever the clock and
  /// the time scale, with no blending. The events are valid until the next step or `stop`.
  Result<std::span<const EntityEvent>> step();
  /// Frees the world. Transforms and scripts stay. Harmless if not started. Inside a hook, it ends
  /// the frame, and no other hook runs.
  void stop();
  bool is_started() const;

  // Time

  double time_scale() const;
  /// From 0, which pauses.
  Status set_time_scale(double scale);
  /// How far the clock is from the last fixed tick to the next, from 0 to below 1.
  float alpha() const;
  /// Fixed ticks, and physics steps, since `start`.
  std::uint64_t tick() const;
  std::uint64_t step_count() const;

  // Hooks of the whole scene. Those of contacts are called for each of a pair's two entities.

  Sink<float> on_fixed_update();
  Sink<float> on_update();
  Sink<const PhaseInfo&> on_phase(Phase phase);
  ContactSink on_collision_enter();
  ContactSink on_collision_exit();
  ContactSink on_trigger_enter();
  ContactSink on_trigger_exit();

  // Hooks of one entity, which then has a script. Entities take their turns in the order in which
  // they first got one, before the scene's hook. A sink is good while its entity has its scripts.

  UpdateSink on_fixed_update(entt::entity entity);
  UpdateSink on_update(entt::entity entity);
  ContactSink on_collision_enter(entt::entity entity);
  ContactSink on_collision_exit(entt::entity entity);
  ContactSink on_trigger_enter(entt::entity entity);
  ContactSink on_trigger_exit(entt::entity entity);
  /// The same hooks as functions that the runner keeps. An entity may have many scripts.
  Status add_script(entt::entity entity, Script script);
  void remove_scripts(entt::entity entity);
  /// What the entity's hooks are given. It works between frames too.
  ScriptApi api(entt::entity entity);

  // Transforms

  /// Says that the transform of a `Static` entity was written.
  void moved(entt::entity entity);
  /// Takes in every change to the registry now, and re-poses the fixed colliders that moved. Each
  /// frame ends with it.
  void sync_collider_poses();
  /// With `list_writes`: the entities whose transforms the runner has written since the last call,
  /// once each. Some may have been destroyed since. Valid until the next call.
  std::span<const entt::entity> take_written();

  // Characters

  /// For the entity's `Character`, on every step until it is set again or the runner stops. At the
  /// start it is neutral.
  Status set_input(entt::entity entity, const CharacterInput& input);
  /// What the last step did to the entity's `Character`. Empty if it stepped no such character.
  std::optional<CharacterReport> report_of(entt::entity entity) const;

  // Rollback, between frames, on a backend with `Feature::Rollback`

  /// The world, the clock, inputs, ragdolls, the map from entities to bodies, and their transforms.
  Result<RunnerCheckpoint> save();
  /// Any number of times, until `stop`. Entities and their other components are the game's to roll
  /// back: whatever differs from what was saved then counts as a change.
  Status restore(const RunnerCheckpoint& checkpoint);

  /// Replaces what `lines` holds: moving bodies in yellow, triggers in cyan and blockers in green,
  /// then what scripts have drawn since the last frame began.
  Status debug_lines(std::vector<ColoredLine>& lines);

  // The escape hatch. These see the bodies as of the last frame or `sync_collider_poses`.

  /// The body that the entity has or that its collider joined, or `BodyId::None`.
  BodyId body_of(entt::entity entity) const;
  /// The entity whose `Transform` follows the body, or `entt::null`.
  entt::entity entity_of(BodyId body) const;
  /// The joint that the entity's `Joint` made, broken since or not, or `JointId::None`.
  JointId joint_of(entt::entity entity) const;
  BodyRegistry bodies();
  /// For whatever components do not express. Null unless there is a world, and it is Plumb's.
  World* world();
  /// The same on any backend.
  PhysicsWorld* backend_world();

 private:
  std::unique_ptr<RunnerState> state_;
};

/// The entity's `Transform` composed with those of its ancestors.
Result<Pose> world_pose(const entt::registry& registry, entt::entity entity,
                        const TransformAccess* traits = nullptr);

}  // namespace plumb::scene
