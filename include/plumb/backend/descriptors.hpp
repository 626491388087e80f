#pragma once

// What to simulate, in terms that any engine can follow. Defaults, hierarchy and scale have all
// been resolved. Units are metres, kilograms, seconds and radians.

#include <optional>

#include "plumb/body.hpp"
#include "plumb/character.hpp"
#include "plumb/joints.hpp"
#include "plumb/layers.hpp"
#include "plumb/math.hpp"
#include "plumb/shapes.hpp"

namespace plumb::scene {

/// Later releases add alternatives. A backend answers `Unsupported` to those it does not know.
using ShapeDesc = PartShape;

/// One shape of a body, placed in the body's frame.
struct ColliderDesc {
  // <generated ColliderDesc>
  ShapeDesc shape{};
  Pose pose{};
  float density = 1;      ///< kg/m³. Above 0.
  float friction = 0.5f;  ///< From 0.
  float restitution = 0;  ///< The share of its speed that a bounce keeps. From 0 to 1.
  CombineRule friction_rule = CombineRule::Average;  ///< How two shapes' friction makes the pair's.
  /// How two shapes' restitution makes the pair's.
  CombineRule restitution_rule = CombineRule::Average;
  Layer layer = Layer::Prop;
  LayerMask mask = all_layers;  ///< The layers that it meets.
  bool sensor = false;          ///< A trigger: it reports what overlaps it, and blocks nothing.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  float rolling_resistance = 0;
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  Vec3 surface_velocity{};
  bool enabled = true;   ///< Nothing meets or finds a disabled part, and it weighs nothing.
  double user_data = 0;  ///< Yours: any finite number. It does not come from the body.

  // </generated>
};

/// A body in world space.
struct BodyDesc {
  // <generated BodyDesc>
  BodyType type = BodyType::Dynamic;
  Pose pose{};
  Vec3 linear_velocity{};   ///< m/s. Of the centre of mass.
  Vec3 angular_velocity{};  ///< rad/s.
  /// kg. It wins over `density`, which then only distributes it. Above 0.
  std::optional<float> mass{};
  std::optional<Vec3> center_of_mass{};  ///< In the body's frame.
  /// kg·m². About the body's axes through its centre of mass. Above 0.
  std::optional<Vec3> inertia{};
  float linear_damping = 0;   ///< 1/s. Speed decays as e^(−damping × time). From 0.
  float angular_damping = 0;  ///< 1/s. From 0.
  float gravity_scale = 1;
  AxisLocks lock_translation{};
  AxisLocks lock_rotation{};
  bool ccd = false;  ///< Take more care against tunnelling into dynamic bodies. Few bodies need it.
  bool can_sleep = true;
  double user_data = 0;      ///< Yours: any finite number.
  BodyId id = BodyId::None;  ///< An unused id to take, so that a client can mirror a server.
  bool one_way = false;      ///< Solid only to what comes from the body's own +y.
  bool enabled = true;  ///< A disabled body does not move, and nothing meets it. See `set_enabled`.
  std::uint32_t group = 0;  ///< Bodies that share a group other than 0 never meet. From 0.

  // </generated>

  friend bool operator==(const BodyDesc&, const BodyDesc&) = default;
};

/// The core's own says nothing that is particular to an engine.
using plumb::CharacterDesc;

/// An option that the kind does not take is refused.
struct JointDesc {
  // <generated JointDesc>
  JointKind kind = JointKind::Fixed;
  BodyId a = BodyId::None;
  BodyId b = BodyId::None;
  Pose frame_a{};  ///< The anchor and the rotation, in the body's frame.
  Pose frame_b{};
  Vec3 axis{0, 1, 0};                   ///< In those frames.
  bool collide = true;                  ///< Whether the two bodies still collide with each other.
  std::optional<JointLimits> limits{};  ///< Of a hinge or a slider; of a ball, its twist.
  /// rad. Of a ball: the most angle between the two axes. From 0 to π.
  std::optional<float> cone_limit{};
  std::optional<JointMotor> motor{};
  float friction = 0;  ///< N·m or N. What a ball, a hinge or a slider resists motion with. From 0.
  /// m. A spring's rest length or a rope's greatest. If unset, the anchors' present distance. From
  /// 0.
  std::optional<float> length{};
  float stiffness = 0;  ///< N/m. Of a spring. From 0.
  float damping = 0;    ///< N·s/m. Of a spring. From 0.
  /// N. Beyond it the joint is removed, with an event. From 0.
  std::optional<float> break_force{};
  /// N·m. Beyond it the joint is removed, with an event. From 0.
  std::optional<float> break_torque{};
  JointId id = JointId::None;  ///< An unused id to take.

  // </generated>

  friend bool operator==(const JointDesc&, const JointDesc&) = default;
};

}  // namespace plumb::scene
