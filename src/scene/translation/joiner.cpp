#include "scene/translation/joiner.hpp"

#include <string>

#include "scene/misuse.hpp"
#include "scene/translation/copies.hpp"
#include "world/validation.hpp"

namespace plumb::scene {
namespace {

// These fields never reach the engine as they were written, so it could not name them.
Status check_placement(const Joint& joint) {
  const bool has_frames = joint.anchor_a != Vec3{} || joint.anchor_b != Vec3{} ||
                          joint.frame_a != Quat{} || joint.frame_b != Quat{};
  Check check;
  check.point("at", joint.at.value_or(Position{}))
      .vector("anchor_a", joint.anchor_a, limits::max_coordinate)
      .vector("anchor_b", joint.anchor_b, limits::max_coordinate)
      .rotation("frame_a", joint.frame_a)
      .rotation("frame_b", joint.frame_b)
      .that(!joint.at || !has_frames, "at", "gives the anchors and frames, so leave them unset");
  return check.status();
}

// So that a mirrored machine moves as its mirror image would.
void mirror_motion(JointDesc& joint, const Vec3& mirror) {
  joint.axis = joint.kind == JointKind::Slider ? scaled(joint.axis, mirror)
                                               : mirrored_spin(joint.axis, mirror);
  if (!joint.motor) return;
  JointMotor& motor = *joint.motor;
  motor.angular_velocity = mirrored_spin(motor.angular_velocity, mirror);
  if (motor.rotation) motor.rotation = mirrored(*motor.rotation, mirror);
}

}  // namespace

Result<Joiner::Attachments> Joiner::attach(const Ends& ends) const {
  Attachments found;
  for (std::size_t side = 0; side < ends.size(); ++side) {
    const std::string which = side == 0 ? "its first entity, a, " : "its second entity, b, ";
    if (ends[side] == no_index) return misuse(which + "does not exist, or has lost its parent");
    const std::optional<Attachment> attachment = translation_->attachment(ends[side]);
    if (!attachment) return misuse(which + "has no body: it or an ancestor needs a collider");
    if (bodies_[attachment->owner] == BodyId::None) return misuse(which + "is in error");
    found[side] = *attachment;
  }
  if (found[0].owner == found[1].owner) {
    return misuse("its two entities are of the same body: each needs a rigid body of its own");
  }
  return found;
}

Result<JointDesc> Joiner::describe(const Joint& joint, const Ends& ends) const {
  if (const Status placed = check_placement(joint); !placed) return placed.error();
  const Result<Attachments> attached = attach(ends);
  if (!attached) return attached.error();
  const auto& [a, b] = attached.value();
  const auto frame_on = [&](const Attachment& end, const Vec3& anchor, const Quat& rotation) {
    return joint.at ? as_pose(relative_to(translation_->body_pose(end.owner), {*joint.at, {}}))
                    : (end.in_body * Transform{static_cast<Position>(anchor), rotation}).pose;
  };
  JointDesc desc{.a = bodies_[a.owner],
                 .b = bodies_[b.owner],
                 .frame_a = frame_on(a, joint.anchor_a, joint.frame_a),
                 .frame_b = frame_on(b, joint.anchor_b, joint.frame_b)};
  copy_fields(joint, desc);
  if (!joint.at) mirror_motion(desc, a.in_body.mirror);
  return desc;
}

Result<std::array<BodyId, 2>> Joiner::bodies_of(const Ends& ends) const {
  const Result<Attachments> attached = attach(ends);
  if (!attached) return attached.error();
  const auto& [a, b] = attached.value();
  return std::array{bodies_[a.owner], bodies_[b.owner]};
}

}  // namespace plumb::scene
