#include "world/joints/joint_plan.hpp"
#include "base/text.hpp"
#include "world/record_functions.hpp"

namespace plumb {
namespace {

/// One that already has unit length keeps its bits.
Vec3 unit_axis(const Vec3& axis) { return vector_part(unit_rotation({axis.x, axis.y, axis.z, 0})); }

void fit_to_poses(JointDesc& desc, const Pose& a, const Pose& b) {
  if (desc.at) {
    const LocalPose in_a = relative_to(a, {*desc.at, {}});
    const LocalPose in_b = relative_to(b, {*desc.at, {}});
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

void check_motor(Check& check, const JointMotor& motor, JointKind kind) {
  if (kind == JointKind::Slider) {
    check.number("motor velocity", motor.velocity, -limits::max_speed, limits::max_speed);
  }
  check_fields(check, motor);
  check_kinds(check, motor, kind);
  const bool has_target = motor.position || motor.rotation;
  check.that(has_target == (flushed(max(motor.stiffness, motor.damping)) > 0),
             "motor stiffness and damping",
             has_target ? "are both 0, so nothing would pull towards the target"
                        : "need a target position or rotation");
}

}  // namespace

// Each field's own range, and the kinds that take it, are in the manifest. These rules join fields.
void check_joint(Check& check, const JointDesc& desc) {
  const JointLimits range = desc.limits.value_or(JointLimits{});
  if (desc.kind == JointKind::Ball) {
    check.number("limits min", range.min, -pi, pi).number("limits max", range.max, -pi, pi);
  }
  check_fields(check, desc);
  check.that(desc.a != desc.b, "a and b", "must be two different bodies")
      .that(max_component(abs(desc.axis)) >= FLT_MIN, "axis", "must not be zero")
      .that(!desc.at || (desc.anchor_a == Vec3{} && desc.anchor_b == Vec3{} &&
                         desc.frame_a == Quat{} && desc.frame_b == Quat{}),
            "at", "gives the anchors and frames, so they must be left unset")
      .that(range.min <= range.max, "limits min", "must not be above max");
  check_kinds(check, desc, desc.kind);
  if (desc.motor) check_motor(check, *desc.motor, desc.kind);
}

Joint record_joint(const JointDesc& desc) {
  Joint joint;
  keep(desc, joint);
  joint.axis = unit_axis(desc.axis);
  if (desc.motor) {
    keep(*desc.motor, joint);
    joint.has_motor = true;
    joint.has_motor_target = desc.motor->position || desc.motor->rotation;
  }
  return joint;
}

JointDesc describe_joint(const Joint& joint) {
  JointDesc desc;
  recall(joint, desc);
  if (joint.kind < JointKind::Spring) desc.length.reset();
  if (!joint.has_motor) return desc;
  desc.stiffness = desc.damping = 0;
  JointMotor& motor = desc.motor.emplace();
  recall(joint, motor);
  if (!joint.has_motor_target || joint.kind != JointKind::Ball) motor.rotation.reset();
  if (!joint.has_motor_target || joint.kind == JointKind::Ball) motor.position.reset();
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
