#pragma once

#include <cstdint>
#include <entt/entity/entity.hpp>
#include <functional>
#include <optional>

#include "plumb/character.hpp"
#include "plumb/queries.hpp"
#include "plumb/result.hpp"

namespace plumb::scene {

struct RunnerState;

/// A pair of bodies, as one of the two sees it.
struct Contact {
  BodyId body = BodyId::None;
  BodyId other_body = BodyId::None;

  // Set when a collision is entered, as in `Event`.
  Position point{};
  Vec3 normal{};  ///< From this body to the other.
  float speed = 0;
  float impulse = 0;
  std::uint32_t collider = 0;
  std::uint32_t other_collider = 0;
};

struct EntityHit : RayHit {
  entt::entity object = entt::null;  ///< Null for a body that no entity has.
};

/// The blow that fells a ragdoll. It goes to the limb nearest the point, or else to all by mass.
struct RagdollBlow {
  Vec3 impulse{};
  std::optional<Position> point{};
};

/// Acts on one entity, in world space. It is a handle, good for as long as its runner. A call first
/// takes in new components and any write to this entity's transform. Errors name the entity.
class ScriptApi {
 public:
  ScriptApi(RunnerState& runner, entt::entity entity) : runner_(&runner), entity_(entity) {}

  entt::entity entity() const { return entity_; }

  /// The mover. The first call makes the entity a character with no motor, if it is not one: the
  /// size of its capsule, or else of its colliders' bounds, or else of its `Bounds`.
  Result<CharacterMove> move_and_slide(Vec3 displacement);
  /// For the motor, until it is set again.
  Status set_input(const CharacterInput& input);
  /// Skips this entity's body and ragdoll.
  Result<std::optional<EntityHit>> raycast(Position origin, Vec3 direction, float max_distance,
                                           const QueryOptions& options = {});

  // While the entity is a ragdoll, these act on its hips.

  Result<Vec3> velocity();
  Result<Vec3> angular_velocity();
  Status set_velocity(Vec3 velocity);
  Status set_angular_velocity(Vec3 velocity);
  Status apply_impulse(Vec3 impulse, std::optional<Position> point = {}, PushOptions options = {});
  Status apply_angular_impulse(Vec3 impulse, PushOptions options = {});
  /// Lasts one physics step, as does a torque.
  Status apply_force(Vec3 force, std::optional<Position> point = {}, PushOptions options = {});
  Status apply_torque(Vec3 torque, PushOptions options = {});

  /// On, it builds the `Ragdoll`'s capsules at the bones' present poses and velocities, disables
  /// the entity's own body, and drives the bones. Off, it removes them and puts the entity at the
  /// hips.
  Status ragdoll(bool on, const RagdollBlow& blow = {});
  bool is_ragdoll() const;

  /// Lasts until the next frame begins. The colour is 0xRRGGBB.
  void debug_line(Position from, Position to, std::uint32_t color = 0xFFFFFF);
  double time_scale() const;
  Status set_time_scale(double scale);

 private:
  RunnerState* runner_;
  entt::entity entity_;
};

/// Any hook may be left empty. `other` is null for a body that no entity has, and it may be an
/// entity that has been destroyed: on an exit, or by an earlier hook of the frame.
struct Script {
  using Update = std::function<void(ScriptApi& api, float dt)>;
  using Touch = std::function<void(ScriptApi& api, entt::entity other, const Contact& contact)>;

  Update on_fixed_update{};
  Update on_update{};
  Touch on_collision_enter{};
  Touch on_collision_exit{};
  Touch on_trigger_enter{};
  Touch on_trigger_exit{};
};

}  // namespace plumb::scene
