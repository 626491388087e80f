#pragma once

// What an author sets on the entities of an `entt::registry`.
//
// A `Collider` with a `RigidBody` and no `Static` is a body of the `RigidBody`'s type. A
// `Collider` with neither joins the body of its nearest ancestor that has a `RigidBody`. Any other
// `Collider` is a fixed body.

#include <entt/entity/entity.hpp>
#include <optional>
#include <string>
#include <vector>

#include "plumb/backend/descriptors.hpp"

namespace plumb::scene {

/// Relative to the parent: scale, then rotation, then position. Without one, an entity is where
/// its parent is.
struct Transform {
  Vec3 position{};
  Quat rotation{};
  Vec3 scale{1, 1, 1};  ///< A negative factor mirrors.

  friend bool operator==(const Transform&, const Transform&) = default;
};

struct Parent {
  entt::entity entity = entt::null;
};

/// What messages call the entity. UTF-8.
struct Name {
  std::string text{};
};

/// A scene file's `data`, which physics ignores.
struct Data {
  std::string json{};  ///< Strict JSON, with no comments or white space.
};

/// Scenery: the entity's body is fixed, whatever its `RigidBody` says.
struct Static {};

/// The fields mean what those of `plumb::BodyDesc` do. Velocities and locks are in world space.
/// Those from `density` to `mask` are defaults for the body's shapes.
struct RigidBody {
  BodyType type = BodyType::Dynamic;
  Vec3 linear_velocity{};
  Vec3 angular_velocity{};
  std::optional<float> mass{};
  float density = 1;
  float friction = 0.5f;
  float restitution = 0;
  CombineRule friction_rule = CombineRule::Average;
  CombineRule restitution_rule = CombineRule::Average;
  std::optional<Layer> layer{};  ///< If unset, `Level` for a fixed body and `Prop` for any other.
  LayerMask mask = all_layers;
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  bool ccd = false;
  bool lock_rotations = false;
  AxisLocks lock_translation{};
  AxisLocks lock_rotation{};
  bool can_sleep = true;
  std::optional<Vec3> center_of_mass{};  ///< In the entity's frame, so scaled with its shapes.
  std::optional<Vec3> inertia{};         ///< Not scaled.
  double user_data = 0;
  BodyId id = BodyId::None;
};

/// Placed in its entity's frame, and scaled with it. What is unset comes from the `RigidBody`.
struct ColliderShape {
  ShapeDesc shape{};
  Vec3 position{};
  Quat rotation{};
  std::optional<float> density{};
  std::optional<float> friction{};
  std::optional<float> restitution{};
  std::optional<CombineRule> friction_rule{};
  std::optional<CombineRule> restitution_rule{};
  std::optional<Layer> layer{};
  std::optional<LayerMask> mask{};
};

struct Collider {
  std::vector<ColliderShape> shapes{};
};

}  // namespace plumb::scene
