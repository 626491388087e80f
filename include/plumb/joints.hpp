#pragma once

#include <cstdint>
#include <optional>

#include "plumb/body.hpp"
#include "plumb/limits.hpp"
#include "plumb/math.hpp"

namespace plumb {

/// Joints count from 1 in creation order, and an id comes again only after a restore.
enum class JointId : std::uint32_t { None = 0 };

enum class JointKind : std::uint8_t {
  Fixed,
  Ball,
  Hinge,
  Slider,
  Spring,  ///< Pulls and pushes its anchors towards a distance.
  Rope,    ///< Keeps its anchors within a distance.
  Spherical = Ball,
  Revolute = Hinge,
  Prismatic = Slider,
};

/// Radians about the axis, or metres along it.
struct JointLimits {
  float min = 0;
  float max = 0;

  friend bool operator==(const JointLimits&, const JointLimits&) = default;
};

/// Drives B against A. With no target it holds a velocity; with one it is a damped spring.
/// For what turns, read radians for metres and N·m for N.
struct JointMotor {
  float velocity = 0;  ///< m/s, of a hinge or a slider.
  float max_force = limits::max_force;
  std::optional<float> position{};  ///< The target of a hinge or a slider. It may be many turns.
  float stiffness = 0;              ///< N/m.
  float damping = 0;                ///< N·s/m.
  Vec3 angular_velocity{};          ///< Of a ball, in A's joint frame.
  std::optional<Quat> rotation{};   ///< The target of a ball: B's joint frame as seen from A's.

  friend bool operator==(const JointMotor&, const JointMotor&) = default;
};

/// An option that the kind does not take is refused.
struct JointDesc {
  JointKind kind = JointKind::Fixed;
  BodyId a = BodyId::None;
  BodyId b = BodyId::None;
  Vec3 anchor_a{};  ///< In the body's frame.
  Vec3 anchor_b{};
  Vec3 axis{0, 1, 0};  ///< In the joint's frames, which are the bodies' own unless turned below.
  Quat frame_a{};      ///< Rotations in the bodies' frames that coincide at rest.
  Quat frame_b{};
  /// A point in world space. The anchors and frames then follow from the present poses, and
  /// `axis` is in world space.
  std::optional<Vec3> at{};
  bool collide = true;                  ///< Whether the two bodies still collide with each other.
  std::optional<JointLimits> limits{};  ///< Of a hinge or a slider; of a ball, its twist.
  std::optional<float> cone_limit{};    ///< Of a ball: the most angle between the two axes.
  std::optional<JointMotor> motor{};
  float friction = 0;  ///< N·m or N with which a ball, hinge or slider resists motion.
  /// A spring's rest length or a rope's greatest. Unset, it is the anchors' present distance.
  std::optional<float> length{};
  float stiffness = 0;                  ///< N/m, of a spring.
  float damping = 0;                    ///< N·s/m, of a spring.
  std::optional<float> break_force{};   ///< N. Beyond it the joint is removed, with an event.
  std::optional<float> break_torque{};  ///< N·m, likewise.
  JointId id = JointId::None;           ///< An unused id to take.
};

struct JointState {
  JointKind kind = JointKind::Fixed;
  BodyId a = BodyId::None;
  BodyId b = BodyId::None;
  /// A hinge's angle, which counts whole turns; a slider's travel; a ball's twist; the length of
  /// a spring or a rope.
  float position = 0;
  float velocity = 0;  ///< The rate of `position`.
  float swing = 0;     ///< The angle between the two bodies' axes.
  Vec3 force{};        ///< N on B in world space, over the last step that solved it.
  Vec3 torque{};       ///< N·m on B about its anchor, likewise.

  friend bool operator==(const JointState&, const JointState&) = default;
};

}  // namespace plumb
