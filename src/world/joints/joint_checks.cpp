// What a joint's description may hold.

#include "world/joints/joint_plan.hpp"

namespace plumb {
namespace {

void check_amount(Check& check, std::string_view name, float value) {
  check.number(name, value, 0, limits::max_force);
}

void check_motor(Check& check, const JointMotor& motor, JointKind kind) {
  const float most = kind == JointKind::Slider ? limits::max_speed : limits::max_spin;
  check.number("motor velocity", motor.velocity, -most, most)
      .number("motor position", motor.position.value_or(0), -limits::max_coordinate,
              limits::max_coordinate)
      .vector("motor angular_velocity", motor.angular_velocity, most)
      .rotation("motor rotation", motor.rotation.value_or(Quat{}));
  check_amount(check, "motor max_force", motor.max_force);
  check_amount(check, "motor stiffness", motor.stiffness);
  check_amount(check, "motor damping", motor.damping);

  if (kind == JointKind::Ball) {
    check.that(motor.velocity == 0 && !motor.position, "motor velocity and position",
               "are for a hinge or a slider; a ball takes angular_velocity and rotation");
  } else {
    check.that(motor.angular_velocity == Vec3{} && !motor.rotation,
               "motor angular_velocity and rotation",
               "are for a ball; a hinge or a slider takes velocity and position");
  }
  const bool has_target = motor.position || motor.rotation;
  check.that(has_target == (flushed(max(motor.stiffness, motor.damping)) > 0),
             "motor stiffness and damping",
             has_target ? "are both 0, so nothing would pull towards the target"
                        : "need a target position or rotation");
}

void check_options_fit_kind(Check& check, const JointDesc& desc) {
  const JointKind kind = desc.kind;
  const bool moves = kind >= JointKind::Ball && kind <= JointKind::Slider;
  const std::string_view only_moving = "can only be set on a ball, a hinge or a slider";
  check.that(moves || !desc.limits, "limits", only_moving)
      .that(moves || !desc.motor, "motor", only_moving)
      .that(moves || desc.friction == 0, "friction", only_moving)
      .that(kind == JointKind::Ball || !desc.cone_limit, "cone_limit", "can only be set on a ball")
      .that(kind >= JointKind::Spring || !desc.length, "length",
            "can only be set on a spring or a rope")
      .that(kind == JointKind::Spring || (desc.stiffness == 0 && desc.damping == 0),
            "stiffness and damping", "can only be set on a spring, or in a motor");
}

}  // namespace

void check_joint(Check& check, const JointDesc& desc) {
  const JointLimits range = desc.limits.value_or(JointLimits{});
  const float most = desc.kind == JointKind::Ball ? pi : limits::max_coordinate;
  check.that(desc.kind <= JointKind::Rope, "kind", "is not a kind of joint")
      .that(desc.a != desc.b, "a and b", "must be two different bodies")
      .position("anchor_a", desc.anchor_a)
      .position("anchor_b", desc.anchor_b)
      .position("at", desc.at.value_or(Vec3{}))
      .vector("axis", desc.axis, FLT_MAX)
      .that(max_component(abs(desc.axis)) >= FLT_MIN, "axis", "must not be zero")
      .rotation("frame_a", desc.frame_a)
      .rotation("frame_b", desc.frame_b)
      .that(!desc.at || (desc.anchor_a == Vec3{} && desc.anchor_b == Vec3{} &&
                         desc.frame_a == Quat{} && desc.frame_b == Quat{}),
            "at", "gives the anchors and frames, so they must be left unset")
      .number("limits min", range.min, -most, most)
      .number("limits max", range.max, -most, most)
      .that(range.min <= range.max, "limits min", "must not be above max")
      .number("cone_limit", desc.cone_limit.value_or(0), 0, pi)
      .number("length", desc.length.value_or(0), 0, limits::max_coordinate);
  check_amount(check, "friction", desc.friction);
  check_amount(check, "stiffness", desc.stiffness);
  check_amount(check, "damping", desc.damping);
  check_amount(check, "break_force", desc.break_force.value_or(0));
  check_amount(check, "break_torque", desc.break_torque.value_or(0));
  check_options_fit_kind(check, desc);
  if (desc.motor) check_motor(check, *desc.motor, desc.kind);
}

}  // namespace plumb
