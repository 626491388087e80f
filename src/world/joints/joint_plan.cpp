#include "world/joints/joint_plan.hpp"
#include "base/text.hpp"

namespace plumb {
namespace {

/// One that already has unit length keeps its bits.
Vec3 unit_axis(const Vec3& axis) { return vector_part(unit_rotation({axis.x, axis.y, axis.z, 0})); }

void fit_to_poses(JointDesc& desc, const Pose& a, const Pose& b) {
  if (desc.at) {
    const Pose in_a = relative_to(a, {*desc.at, {}});
    const Pose in_b = relative_to(b, {*desc.at, {}});
    desc.anchor_a = in_a.position;
    desc.anchor_b = in_b.position;
    desc.frame_a = in_a.rotation;
    desc.frame_b = in_b.rotation;
    desc.at.reset();
  }
  if (desc.kind >= JointKind::Spring && !desc.length) {
    desc.length = length(transform(b, desc.anchor_b) - transform(a, desc.anchor_a));
  }
}

}  // namespace

Joint record_joint(const JointDesc& desc) {
  const JointLimits range = desc.limits.value_or(JointLimits{});
  const JointMotor motor = desc.motor.value_or(
      JointMotor{.max_force = 0, .stiffness = desc.stiffness, .damping = desc.damping});
  return {
      .id = desc.id,
      .a = desc.a,
      .b = desc.b,
      .kind = desc.kind,
      .collide = desc.collide,
      .has_limits = desc.limits.has_value(),
      .has_cone_limit = desc.cone_limit.has_value(),
      .has_motor = desc.motor.has_value(),
      .has_target = motor.position || motor.rotation,
      .has_break_force = desc.break_force.has_value(),
      .has_break_torque = desc.break_torque.has_value(),
      .anchor_a = flushed(desc.anchor_a),
      .anchor_b = flushed(desc.anchor_b),
      .axis = unit_axis(desc.axis),
      .frame_a = unit_rotation(desc.frame_a),
      .frame_b = unit_rotation(desc.frame_b),
      .limits = {flushed(range.min), flushed(range.max)},
      .cone_limit = flushed(desc.cone_limit.value_or(0)),
      .friction = flushed(desc.friction),
      .length = flushed(desc.length.value_or(0)),
      .stiffness = flushed(motor.stiffness),
      .damping = flushed(motor.damping),
      .motor_force = flushed(motor.max_force),
      .motor_velocity = flushed(motor.velocity),
      .motor_position = flushed(motor.position.value_or(0)),
      .motor_spin = flushed(motor.angular_velocity),
      .motor_rotation = unit_rotation(motor.rotation.value_or(Quat{})),
      .break_force = flushed(desc.break_force.value_or(0)),
      .break_torque = flushed(desc.break_torque.value_or(0)),
  };
}

JointDesc describe_joint(const Joint& joint) {
  JointDesc desc{.kind = joint.kind,
                 .a = joint.a,
                 .b = joint.b,
                 .anchor_a = joint.anchor_a,
                 .anchor_b = joint.anchor_b,
                 .axis = joint.axis,
                 .frame_a = joint.frame_a,
                 .frame_b = joint.frame_b,
                 .collide = joint.collide,
                 .friction = joint.friction,
                 .id = joint.id};
  if (joint.has_limits) desc.limits = joint.limits;
  if (joint.has_cone_limit) desc.cone_limit = joint.cone_limit;
  if (joint.kind >= JointKind::Spring) desc.length = joint.length;
  if (joint.has_break_force) desc.break_force = joint.break_force;
  if (joint.has_break_torque) desc.break_torque = joint.break_torque;
  if (!joint.has_motor) {
    desc.stiffness = joint.stiffness;
    desc.damping = joint.damping;
    return desc;
  }
  JointMotor motor{.velocity = joint.motor_velocity,
                   .max_force = joint.motor_force,
                   .stiffness = joint.stiffness,
                   .damping = joint.damping,
                   .angular_velocity = joint.motor_spin};
  if (joint.has_target && joint.kind == JointKind::Ball) motor.rotation = joint.motor_rotation;
  if (joint.has_target && joint.kind != JointKind::Ball) motor.position = joint.motor_position;
  desc.motor = motor;
  return desc;
}

Result<Joint> plan_joint(const Tables& tables, const JointDesc& desc) {
  const Joints& joints = tables.joints;
  const Slot a = tables.bodies.find(desc.a);
  const Slot b = tables.bodies.find(desc.b);
  if (a == no_slot || b == no_slot) return no_such_body(a == no_slot ? desc.a : desc.b);

  Check check;
  check_joint(check, desc);
  check.number("the count of joints", joints.slot_by_id.size() + 1, 1, limits::max_joints)
      .that(joints.find(desc.id) == no_slot, joint_name(desc.id), "exists, so its id is in use")
      .that(desc.id != JointId::None || *joints.last_id < 0xFFFFFFFF, "id",
            "must be given, since the highest has been used");
  if (check.failed()) return check.error();

  JointDesc fitted = desc;
  if (desc.id == JointId::None) fitted.id = static_cast<JointId>(*joints.last_id + 1);
  fit_to_poses(fitted, tables.bodies.origin_pose(a), tables.bodies.origin_pose(b));
  // Bodies may be so far apart that what was worked out is too large.
  check_joint(check, fitted);
  if (check.failed()) return check.error();
  return record_joint(fitted);
}

std::string joint_name(JointId id) { return fill_in("joint {}", {id}); }

}  // namespace plumb
