#pragma once

// What to simulate, in terms that any engine can follow. Defaults, hierarchy and scale have all
// been resolved. Units are metres, kilograms, seconds and radians.

#include <optional>
#include <variant>

#include "plumb/body.hpp"
#include "plumb/layers.hpp"
#include "plumb/math.hpp"
#include "plumb/shapes.hpp"

namespace plumb::scene {

/// Later releases add alternatives. A backend answers `Unsupported` to those it does not know.
using ShapeDesc = std::variant<Box, Sphere, Capsule, ConvexHull>;

/// One shape of a body, placed in the body's frame.
struct ColliderDesc {
  ShapeDesc shape{};
  Pose pose{};
  float density = 1;
  float friction = 0.5f;
  float restitution = 0;
  CombineRule friction_rule = CombineRule::Average;
  CombineRule restitution_rule = CombineRule::Average;
  Layer layer = Layer::Prop;
  LayerMask mask = all_layers;
};

/// A body in world space. Its fields mean what those of `plumb::BodyDesc` do.
struct BodyDesc {
  BodyType type = BodyType::Dynamic;
  Pose pose{};
  Vec3 linear_velocity{};
  Vec3 angular_velocity{};
  std::optional<float> mass{};
  std::optional<Vec3> center_of_mass{};
  std::optional<Vec3> inertia{};
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  AxisLocks lock_translation{};
  AxisLocks lock_rotation{};
  bool ccd = false;
  bool can_sleep = true;
  double user_data = 0;
  BodyId id = BodyId::None;
};

}  // namespace plumb::scene
