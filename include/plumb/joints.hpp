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
  // <generated JointKind>
  Fixed,
  Ball,
  Hinge,
  Slider,
  Spring,  ///< Pulls and pushes its anchors towards a distance.
  Rope,    ///< Keeps its anchors within a distance.
  Spherical = Ball,
  Revolute = Hinge,
  Prismatic = Slider,
  // </generated>
};

/// Radians about the axis, or metres along it.
struct JointLimits {
  float min = 0;
  float max = 0;

  friend bool operator==(const JointLimits&, const JointLimits&) = default;
};

/// Drives B against A. With no target it holds a velocity; with one it is a damped spring.
/// Of two units, the first is for what turns and the second for a slider.
struct JointMotor {
  // <generated JointMotor>
  float velocity = 0;                   ///< rad/s or m/s. Of a hinge or a slider.
  float max_force = limits::max_force;  ///< N·m or N. From 0.
  /// rad or m. The target of a hinge or a slider. It may be many turns.
  std::optional<float> position{};
  float stiffness = 0;             ///< N·m/rad or N/m. Towards the target. From 0.
  float damping = 0;               ///< N·m·s/rad or N·s/m. From 0.
  Vec3 angular_velocity{};         ///< rad/s. Of a ball, in A's joint frame.
  std::optional<Quat> rotation{};  ///< The target of a ball: B's joint frame as seen from A's.

  // </generated>

  friend bool operator==(const JointMotor&, const JointMotor&) = default;
};

/// An option that the kind does not take is refused.
struct JointDesc {
  // <generated JointDesc>
  JointKind kind = JointKind::Fixed;
  BodyId a = BodyId::None;
  BodyId b = BodyId::None;
  Vec3 anchor_a{};     ///< In A's frame.
  Vec3 anchor_b{};     ///< In B's frame.
  Vec3 axis{0, 1, 0};  ///< In the joint's frames, which are the bodies' own unless turned.
  Quat frame_a{};      ///< A rotation in A's frame, which coincides with `frame_b` at rest.
  Quat frame_b{};
  /// A point in world space. The anchors and frames then follow from the present poses, and `axis`
  /// is in world space.
  std::optional<Position> at{};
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
};

struct JointState {
  // <generated JointState>
  JointKind kind = JointKind::Fixed;
  BodyId a = BodyId::None;
  BodyId b = BodyId::None;
  /// A hinge's angle, which counts whole turns; a slider's travel; a ball's twist; the length of a
  /// spring or a rope.
  float position = 0;
  float velocity = 0;  ///< The rate of `position`.
  float swing = 0;     ///< The angle between the two bodies' axes.
  Vec3 force{};        ///< N. On B in world space, over the last step that solved it.
  Vec3 torque{};       ///< N·m. On B about its anchor, likewise.

  // </generated>

  friend bool operator==(const JointState&, const JointState&) = default;
};

}  // namespace plumb
