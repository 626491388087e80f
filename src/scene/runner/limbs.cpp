#include "scene/runner/limbs.hpp"

#include <algorithm>
#include <variant>

namespace plumb::scene {
namespace {

constexpr float least_half_height = 0.005f;
constexpr float clearance = 0.005f;

Quat turning_y_to(const Vec3& direction) {
  if (direction.y < -0.9999f) return {1, 0, 0, 0};
  return normalized(Quat{direction.z, 0, -direction.x, 1 + direction.y});
}

Vec3 nearest_on_axis(const ColliderDesc& capsule, const Vec3& point) {
  const float reach = std::get<Capsule>(capsule.shape).half_height;
  const Vec3 along = rotate(capsule.pose.rotation, Vec3{0, 1, 0});
  const float offset = dot(point - capsule.pose.position, along);
  return capsule.pose.position + along * std::clamp(offset, -reach, reach);
}

}  // namespace

ColliderDesc capsule_of(const Limb& limb, float scale) {
  const float growth = scale / limb.scale;
  const float radius = limb.radius * growth;
  const Vec3 middle = limb.tip * (growth / 2);
  // The caps reach a little past the joints, so that a bent limb has no notch.
  return {.shape = Capsule{std::max(length(middle) - radius / 2, least_half_height), radius},
          .pose = {middle, turning_y_to(direction_of(limb.tip))},
          .friction = 0.6f};
}

JointDesc joint_of(const Limb& limb, const Pose& parent, const Pose& own) {
  const Pose now = relative_to(parent, own);
  JointDesc joint{.kind = limb.joint, .frame_a = now, .collide = false};
  if (limb.joint == JointKind::Fixed) return joint;

  // The turn from the rest pose is a twist about the axis, and then a swing of the axis.
  const Quat turn = conjugate(limb.rest) * now.rotation;
  const float sign = turn.w < 0 ? -1.0f : 1.0f;
  const float twist = 2 * angle_of(dot(vector_part(turn), limb.axis) * sign, turn.w * sign);
  joint.axis = limb.axis;
  joint.limits = {std::min(limb.limits.min, twist), std::max(limb.limits.max, twist)};
  if (limb.joint == JointKind::Hinge) {
    joint.frame_a.rotation = now.rotation * rotation_about(limb.axis, -twist);
  } else {
    const Vec3 swung = rotate(turn, limb.axis);
    const float swing = angle_of(length(cross(limb.axis, swung)), dot(limb.axis, swung));
    joint.frame_a.rotation = limb.rest;
    joint.cone_limit = std::max(limb.cone_limit, swing);
  }
  return joint;
}

// Going back and forth between two segments converges on their nearest points.
bool are_close(const ColliderDesc& a, const ColliderDesc& b) {
  Vec3 on_a = a.pose.position;
  Vec3 on_b{};
  for (int round = 0; round < 8; ++round) {
    on_b = nearest_on_axis(b, on_a);
    on_a = nearest_on_axis(a, on_b);
  }
  return length(on_a - on_b) <
         std::get<Capsule>(a.shape).radius + std::get<Capsule>(b.shape).radius + clearance;
}

}  // namespace plumb::scene
