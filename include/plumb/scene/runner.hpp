#pragma once

#include <entt/entity/entity.hpp>
#include <entt/entity/fwd.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "plumb/backend/backend.hpp"
#include "plumb/scene/components.hpp"

namespace plumb::scene {

struct RunnerSettings {
  /// Whether the game's frames should step by `fixed_rate`. `step` does in either case.
  bool fixed_clock = false;
  int fixed_rate = 60;          ///< Hz, from 1 to 240.
  int max_steps_per_frame = 5;  ///< The most fixed steps that a frame should take.
  bool two_d = false;           ///< Dynamic bodies and characters stay in their XY plane.
  Vec3 gravity{0, -9.81f, 0};
  bool sleep = true;
  int substep_rate = 240;

  // As in `WorldSettings`.
  int threads = 1;
  TaskSystem* tasks = nullptr;
  Simd simd = Simd::Auto;

  /// Must outlive the runner. If null, `core_backend()`.
  const PhysicsBackend* backend = nullptr;
  /// Told of each entity in error, once all the others have their bodies. The message names the
  /// entity. If empty, messages go to standard error.
  std::function<void(entt::entity, const Error&)> on_error{};
};

struct EntityEvent {
  entt::entity a = entt::null;  ///< Null for a body that was added through `world()`.
  entt::entity b = entt::null;
  Event event{};
  entt::entity joint = entt::null;  ///< The entity whose `Joint` broke.
};

/// Simulates the entities of a registry, which must outlive it.
class PhysicsRunner {
 public:
  explicit PhysicsRunner(entt::registry& registry, RunnerSettings settings = {});
  /// A runner that was moved from may only be assigned to or destroyed.
  PhysicsRunner(PhysicsRunner&& other) noexcept;
  PhysicsRunner& operator=(PhysicsRunner&& other) noexcept;
  ~PhysicsRunner();

  /// Makes a world, with bodies and joints for the components as they are now, in the order of the
  /// entities' indices. Fails for bad settings, or if already started. An entity in error does not
  /// fail it: its body or joint is left out, `on_error` is told, and the rest runs.
  Status start();
  /// Advances by 1 / `fixed_rate`, and writes the position and rotation of each body that moved
  /// to its entity's `Transform`. The events are valid until the next `step` or `stop`.
  Result<std::span<const EntityEvent>> step();
  /// Frees the world. Transforms stay as they are. Harmless if not started.
  void stop();

  /// For the entity's `Character`, on every step until it is set again or the runner stops. At the
  /// start it is neutral.
  Status set_input(entt::entity entity, const CharacterInput& input);
  /// What the last step did to the entity's `Character`. Empty if it stepped no such character.
  std::optional<CharacterReport> report_of(entt::entity entity) const;

  /// The body that the entity has or that its collider joined, or `BodyId::None`.
  BodyId body_of(entt::entity entity) const;
  /// The entity whose `Transform` follows the body, or `entt::null`.
  entt::entity entity_of(BodyId body) const;
  /// The joint that the entity's `Joint` made, broken since or not, or `JointId::None`.
  JointId joint_of(entt::entity entity) const;
  /// For whatever components do not express. Null unless started, and on Plumb's own backend.
  World* world();

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// The entity's `Transform` composed with those of its ancestors.
Result<Pose> world_pose(const entt::registry& registry, entt::entity entity);

}  // namespace plumb::scene
