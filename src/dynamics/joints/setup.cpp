#include "dynamics/joints/setup.hpp"

#include "math/rotation.hpp"

namespace plumb {
namespace {

/// m/s or rad/s. Far below the speed at which bodies sleep, so that a slow motor arrives.
constexpr float max_busy_speed = 0.005f;
constexpr float never = 1e18f;

/// A rotation that takes x to ± `axis`, by the shorter way, and then to `axis` by a half turn. One
/// along an axis of the world or in its XY plane keeps an axis along z.
Quat turn_from_x(const Vec3& axis) {
  if (axis.x >= 0) return normalized(Quat{0, -axis.z, axis.y, 1 + axis.x});
  return normalized(Quat{0, axis.z, -axis.y, 1 - axis.x}) * Quat{0, 0, 1, 0};
}

float busy_speed(const Joint& joint, const Vec3& velocity) {
  if (joint.has_target) return max_busy_speed;
  return velocity == Vec3{} ? never : min(0.5f * length(velocity), max_busy_speed);
}

}  // namespace

JointLayout layout_of(const Joint& joint, bool locked) {
  JointLayout layout{.kind = joint.kind,
                     .limit = joint.has_limits || joint.kind == JointKind::Rope,
                     .cone = joint.has_cone_limit,
                     .motor = joint.has_motor || joint.kind == JointKind::Spring,
                     .friction = joint.friction > 0};
  layout.point = joint.kind == JointKind::Ball &&
                 !(locked || layout.limit || layout.cone || layout.motor || layout.friction);
  return layout;
}

JointSetup setup_of(const Joint& joint, const Vec3& center_a, const Vec3& center_b) {
  const Quat basis = turn_from_x(joint.axis);
  const Vec3 velocity = unrotate(basis, joint.motor_spin) + Vec3{joint.motor_velocity, 0, 0};
  JointSetup setup{
      .arm_a = joint.anchor_a - center_a,
      .lower = joint.limits.min,
      .arm_b = joint.anchor_b - center_b,
      .upper = joint.limits.max,
      .frame_a = joint.frame_a * basis,
      .frame_b = joint.frame_b * basis,
      .motor_velocity = velocity,
      .motor_position = joint.motor_position,
      .motor_rotation = conjugate(basis) * joint.motor_rotation * basis,
      .stiffness = joint.stiffness,
      .damping = joint.has_target ? joint.damping : -1,
      .motor_force = joint.motor_force,
      .busy_speed = busy_speed(joint, velocity),
      .cone = joint.cone_limit,
      .friction = joint.friction,
  };
  if (joint.kind == JointKind::Spring) {
    setup.motor_position = joint.length;
    setup.damping = joint.damping;
    setup.motor_force = JointLoad::max_force;
  } else if (joint.kind == JointKind::Rope) {
    setup.lower = -limits::max_coordinate;
    setup.upper = joint.length;
  }
  return setup;
}

}  // namespace plumb
