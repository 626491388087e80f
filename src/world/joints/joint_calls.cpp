// Making, changing, reading and removing joints.

#include <array>
#include <bit>

#include "base/text.hpp"
#include "dynamics/joints/angles.hpp"
#include "dynamics/joints/links.hpp"
#include "simd/float_mode.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/joints/joint_edits.hpp"
#include "world/joints/joint_plan.hpp"

namespace plumb {
namespace {

Error no_such_joint(JointId id) { return {ErrorCode::UnknownId, fill_in("no joint {}", {id})}; }

JointState state_of(const Tables& tables, Slot slot) {
  const Joint& joint = tables.joints.joint[slot];
  const JointSetup& setup = tables.joints.setup[slot];
  const JointLoad& load = tables.joints.load[slot];
  const auto [body_a, body_b] = tables.joints.links[slot].body;
  const BodyPose& a = tables.bodies.pose[body_a];
  const BodyPose& b = tables.bodies.pose[body_b];
  const BodyMotion& motion_a = tables.bodies.motion[body_a];
  const BodyMotion& motion_b = tables.bodies.motion[body_b];

  const Quat frame = a.rotation * setup.frame_a;
  const dynamics::SwingTwist<float> turn(conjugate(frame) * b.rotation * setup.frame_b);
  const Vec3 arm_b = rotate(b.rotation, setup.arm_b);
  const Vec3 reach = (b.center - a.center) + arm_b;
  const Vec3 gap = reach - rotate(a.rotation, setup.arm_a);
  const Vec3 drift = (motion_b.velocity + cross(motion_b.angular_velocity, arm_b)) -
                     (motion_a.velocity + cross(motion_a.angular_velocity, reach));
  const Vec3 spin = unrotate(frame, motion_b.angular_velocity - motion_a.angular_velocity);

  float position = 0;
  float velocity = 0;
  if (joint.kind == JointKind::Ball || joint.kind == JointKind::Hinge) {
    position = dynamics::nearest_turn(turn.twist, load.angle);
    velocity = dot(turn.twist_gradient(), spin);
  } else if (joint.kind != JointKind::Fixed) {
    const Vec3 along = joint.kind == JointKind::Slider ? rotate(frame, Vec3{1, 0, 0})
                                                       : gap * inverse_or_zero(length(gap));
    position = dot(along, gap);
    velocity = dot(along, drift);
  }
  return {joint.kind,         joint.a,    joint.b,    flushed(position), flushed(velocity),
          turn.swing_angle(), load.force, load.torque};
}

/// Of the angles that a new hinge's pose allows, it starts from the one that suits its limits.
void count_first_turns(Tables& tables, Slot slot) {
  const Joint& joint = tables.joints.joint[slot];
  if (joint.kind != JointKind::Hinge) return;
  const float angle = state_of(tables, slot).position;
  const float near = joint.has_limits ? clamp(angle, joint.limits.min, joint.limits.max) : angle;
  tables.joints.load.edit(slot).angle = flushed(dynamics::nearest_turn(angle, near));
}

Status change_joint(WorldParts& world, Slot slot, const JointDesc& desc) {
  const FloatMode mode;
  Check check;
  check_joint(check, desc);
  if (check.failed()) return check.error();

  Tables& tables = world.state.tables;
  const Joint joint = record_joint(desc);
  using Bytes = std::array<std::byte, sizeof(Joint)>;
  // A game may set the same motor in every tick, and its machine should still get to sleep.
  if (std::bit_cast<Bytes>(joint) == std::bit_cast<Bytes>(tables.joints.joint[slot])) return {};
  tables.joints.joint.edit(slot) = joint;
  dynamics::derive_joint(tables, slot);
  wake_jointed(world, slot);
  return {};
}

}  // namespace

Result<JointId> World::add_joint(const JointDesc& desc) {
  const FloatMode mode;
  Tables& tables = parts_->state.tables;
  const Result<Joint> joint = plan_joint(tables, desc);
  if (!joint) return joint.error();
  const Slot slot = dynamics::link_joint(tables, joint.value());
  dynamics::hold_joint_color(tables.joints, slot,
                             dynamics::first_free_joint_color(tables.joints, slot));
  count_first_turns(tables, slot);
  wake_jointed(*parts_, slot);
  const auto [a, b] = tables.joints.links[slot].body;
  if (!desc.collide) bar_pair(parts_->state, a, b);
  return joint->id;
}

bool World::remove_joint(JointId id) {
  const FloatMode mode;
  const Slot slot = parts_->state.tables.joints.find(id);
  if (slot != no_slot) erase_joint(*parts_, slot);
  return slot != no_slot;
}

bool World::has_joint(JointId id) const { return parts_->state.tables.joints.find(id) != no_slot; }

std::uint32_t World::joint_count() const { return parts_->state.tables.joints.slot_by_id.size(); }

std::vector<JointId> World::joint_ids() const {
  const Joints& joints = parts_->state.tables.joints;
  std::vector<JointId> ids;
  for (const Slot slot : dynamics::joints_by_id(joints)) ids.push_back(joints.joint[slot].id);
  return ids;
}

Result<JointState> World::joint_state(JointId id) const {
  const FloatMode mode;
  const Slot slot = parts_->state.tables.joints.find(id);
  if (slot == no_slot) return no_such_joint(id);
  return state_of(parts_->state.tables, slot);
}

Status World::set_joint_motor(JointId id, const std::optional<JointMotor>& motor) {
  const Joints& joints = parts_->state.tables.joints;
  const Slot slot = joints.find(id);
  if (slot == no_slot) return no_such_joint(id);
  JointDesc desc = describe_joint(joints.joint[slot]);
  desc.motor = motor;
  return change_joint(*parts_, slot, desc);
}

Status World::set_joint_limits(JointId id, const std::optional<JointLimits>& limits) {
  const Joints& joints = parts_->state.tables.joints;
  const Slot slot = joints.find(id);
  if (slot == no_slot) return no_such_joint(id);
  JointDesc desc = describe_joint(joints.joint[slot]);
  desc.limits = limits;
  return change_joint(*parts_, slot, desc);
}

}  // namespace plumb
