#pragma once

// What to simulate, in terms that any engine can follow. Defaults, hierarchy and scale have all
// been resolved. Units are metres, kilograms, seconds and radians.

#include <optional>
#include <variant>

#include "plumb/body.hpp"
#include "plumb/character.hpp"
#include "plumb/joints.hpp"
#include "plumb/layers.hpp"
#include "plumb/math.hpp"
#include "plumb/shapes.hpp"

namespace plumb::scene {

/// Later releases add alternatives. A backend answers `Unsupported` to those it does not know.
using ShapeDesc =
    std::variant<Box, Sphere, Capsule, ConvexHull, RoundBox, Cylinder, TriangleMesh, HeightField>;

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
  bool sensor = false;
  float rolling_resistance = 0;
  Vec3 surface_velocity{};  ///< In the body's frame.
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
  bool one_way = false;
  bool enabled = true;

  friend bool operator==(const BodyDesc&, const BodyDesc&) = default;
};

/// The core's own says nothing that is particular to an engine.
using plumb::CharacterDesc;

/// Its fields mean what those of `plumb::JointDesc` do.
struct JointDesc {
  JointKind kind = JointKind::Fixed;
  BodyId a = BodyId::None;
  BodyId b = BodyId::None;
  Pose frame_a{};  ///< The anchor and the rotation, in the body's frame.
  Pose frame_b{};
  Vec3 axis{0, 1, 0};  ///< In those frames.
  bool collide = true;
  std::optional<JointLimits> limits{};
  std::optional<float> cone_limit{};
  std::optional<JointMotor> motor{};
  float friction = 0;
  std::optional<float> length{};
  float stiffness = 0;
  float damping = 0;
  std::optional<float> break_force{};
  std::optional<float> break_torque{};
  JointId id = JointId::None;

  friend bool operator==(const JointDesc&, const JointDesc&) = default;
};

}  // namespace plumb::scene
