#include "backend/core/descriptions.hpp"

#include <variant>

#include "backend/core/copies.hpp"
#include "world/record_functions.hpp"

namespace plumb::scene {

Shape core_shape(const ShapeDesc& shape) {
  return std::visit([](const auto& alternative) { return Shape{alternative}; }, shape);
}

Shape compound_of(std::span<const ColliderDesc> colliders) {
  if (colliders.empty()) return NoShape{};
  Compound compound;
  compound.parts.reserve(colliders.size());
  for (const ColliderDesc& collider : colliders) {
    compound.parts.push_back({.shape = collider.shape,
                              .position = static_cast<Vec3>(collider.pose.position),
                              .rotation = collider.pose.rotation});
    copy_fields(collider, compound.parts.back());
  }
  return compound;
}

plumb::BodyDesc core_body(const BodyDesc& body, std::span<const ColliderDesc> colliders) {
  const bool is_plain = colliders.size() == 1 && colliders.front().pose == Pose{} &&
                        colliders.front().enabled && colliders.front().user_data == 0;
  plumb::BodyDesc desc{
      .shape = is_plain ? core_shape(colliders.front().shape) : compound_of(colliders),
      .position = body.pose.position,
      .rotation = body.pose.rotation};
  copy_fields(body, desc);
  if (!colliders.empty()) copy_fields(colliders.front(), desc);
  return desc;
}

BodySettings core_settings(const BodyDesc& body) {
  BodySettings settings;
  recall(core_body(body, {}), settings);
  return settings;
}

plumb::JointDesc core_joint(const JointDesc& joint) {
  plumb::JointDesc desc{.anchor_a = static_cast<Vec3>(joint.frame_a.position),
                        .anchor_b = static_cast<Vec3>(joint.frame_b.position),
                        .frame_a = joint.frame_a.rotation,
                        .frame_b = joint.frame_b.rotation};
  copy_fields(joint, desc);
  return desc;
}

}  // namespace plumb::scene
