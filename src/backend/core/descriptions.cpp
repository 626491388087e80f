#include "backend/core/descriptions.hpp"

#include <variant>

namespace plumb::scene {
namespace {

template <class To>
To convert(const ShapeDesc& shape) {
  return std::visit([](const auto& alternative) { return To{alternative}; }, shape);
}

// A part and a whole body name these fields alike.
template <class Target>
void copy_material(const ColliderDesc& collider, Target& target) {
  target.density = collider.density;
  target.friction = collider.friction;
  target.restitution = collider.restitution;
  target.friction_rule = collider.friction_rule;
  target.restitution_rule = collider.restitution_rule;
  target.layer = collider.layer;
  target.mask = collider.mask;
  target.sensor = collider.sensor;
  target.rolling_resistance = collider.rolling_resistance;
  target.surface_velocity = collider.surface_velocity;
}

}  // namespace

Shape core_shape(const ShapeDesc& shape) { return convert<Shape>(shape); }

Compound compound_of(std::span<const ColliderDesc> colliders) {
  Compound compound;
  compound.parts.reserve(colliders.size());
  for (const ColliderDesc& collider : colliders) {
    compound.parts.push_back({.shape = convert<PartShape>(collider.shape),
                              .position = collider.pose.position,
                              .rotation = collider.pose.rotation});
    copy_material(collider, compound.parts.back());
  }
  return compound;
}

plumb::BodyDesc core_body(const BodyDesc& body, std::span<const ColliderDesc> colliders) {
  const bool is_plain = colliders.size() == 1 && colliders.front().pose == Pose{};
  plumb::BodyDesc desc{
      .type = body.type,
      .shape = is_plain ? core_shape(colliders.front().shape) : compound_of(colliders),
      .position = body.pose.position,
      .rotation = body.pose.rotation,
      .linear_velocity = body.linear_velocity,
      .angular_velocity = body.angular_velocity,
      .mass = body.mass,
      .linear_damping = body.linear_damping,
      .angular_damping = body.angular_damping,
      .gravity_scale = body.gravity_scale,
      .ccd = body.ccd,
      .lock_translation = body.lock_translation,
      .lock_rotation = body.lock_rotation,
      .can_sleep = body.can_sleep,
      .center_of_mass = body.center_of_mass,
      .inertia = body.inertia,
      .user_data = body.user_data,
      .id = body.id,
      .one_way = body.one_way,
      .enabled = body.enabled};
  if (!colliders.empty()) copy_material(colliders.front(), desc);
  return desc;
}

plumb::JointDesc core_joint(const JointDesc& joint) {
  return {.kind = joint.kind,
          .a = joint.a,
          .b = joint.b,
          .anchor_a = joint.frame_a.position,
          .anchor_b = joint.frame_b.position,
          .axis = joint.axis,
          .frame_a = joint.frame_a.rotation,
          .frame_b = joint.frame_b.rotation,
          .collide = joint.collide,
          .limits = joint.limits,
          .cone_limit = joint.cone_limit,
          .motor = joint.motor,
          .friction = joint.friction,
          .length = joint.length,
          .stiffness = joint.stiffness,
          .damping = joint.damping,
          .break_force = joint.break_force,
          .break_torque = joint.break_torque,
          .id = joint.id};
}

}  // namespace plumb::scene
