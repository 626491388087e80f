#include "dynamics/joints/setup.hpp"

#include "dynamics/joints/algebra.hpp"

namespace plumb::dynamics {
namespace {

/// m/s or rad/s. Far below the speed at which bodies sleep, so that a slow motor arrives.
constexpr float max_busy_speed = 0.005f;
constexpr float never = 1e18f;

/// A rotation that takes x to ± `axis`, by the shorter way, and then to `axis` by a half turn. One
/// along an axis of the world or in its XY plane keeps an axis along z.
float busy_speed(const Joint& joint, const Vec3& velocity) {
  if (joint.has_motor_target) return max_busy_speed;
  return velocity == Vec3{} ? never : min(0.5f * length(velocity), max_busy_speed);
}

float leverage(const Vec3& arm, const BodyMass& mass) {
  const Sym3 inverse_inertia{mass.inverse_inertia_diagonal, mass.inverse_inertia_mixed};
  const Vec3 along = arm * inverse_or_zero(length(arm));
  const float across = trace(inverse_inertia) - dot(along, inverse_inertia * along);
  return 0.5f * max(across, 0.0f) * length(arm);
}

}  // namespace

JointLayout layout_of(const Joint& joint) {
  return JointLayout{.kind = joint.kind,
                     .limit = joint.has_limits || joint.kind == JointKind::Rope,
                     .cone = joint.has_cone_limit,
                     .motor = joint.has_motor || joint.kind == JointKind::Spring,
                     .friction = joint.friction > 0};
}

JointSetup setup_of(const Joint& joint, const BodyMass& a, const BodyMass& b) {
  const Quat basis = turn_from_x(joint.axis);
  const Vec3 velocity =
      unrotate(basis, joint.motor_angular_velocity) + Vec3{joint.motor_velocity, 0, 0};
  JointSetup setup{
      .arm_a = joint.anchor_a - a.local_center,
      .lower = joint.limits.min,
      .arm_b = joint.anchor_b - b.local_center,
      .upper = joint.limits.max,
      .frame_a = joint.frame_a * basis,
      .frame_b = joint.frame_b * basis,
      .motor_velocity = velocity,
      .motor_position = joint.motor_position,
      .motor_rotation = conjugate(basis) * joint.motor_rotation * basis,
      .stiffness = joint.stiffness,
      .damping = joint.has_motor_target ? joint.damping : -1,
      .motor_force = joint.motor_max_force,
      .busy_speed = busy_speed(joint, velocity),
      .cone = joint.cone_limit,
      .friction = joint.friction,
      .id = joint.id,
  };
  setup.leverage[0] = leverage(setup.arm_a, a);
  setup.leverage[1] = leverage(setup.arm_b, b);
  setup.arm_length[0] = length(setup.arm_a);
  setup.arm_length[1] = length(setup.arm_b);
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

}  // namespace plumb::dynamics
