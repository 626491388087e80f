#pragma once

// The joints' records in a snapshot, by the rules of world/snapshot/fields.hpp.

#include <cstddef>

#include "world/joints/joint_image.hpp"

namespace plumb::snapshot {

template <class Record>
struct Fields;

template <>
struct Fields<JointImage> {
  static constexpr std::size_t least_bytes = 4;

  static void list(auto& field, auto&... image) {
    field("id", JointId::None, image.joint.id...);
    field("a", BodyId::None, image.joint.a...);
    field("b", BodyId::None, image.joint.b...);
    field("kind", JointKind::Fixed, image.joint.kind...);
    field("anchor_a", {}, image.joint.anchor_a...);
    field("anchor_b", {}, image.joint.anchor_b...);
    field("collide", true, image.joint.collide...);
    field("axis", Vec3{0, 1, 0}, image.joint.axis...);
    field("frame_a", {}, image.joint.frame_a...);
    field("frame_b", {}, image.joint.frame_b...);
    field("angle", 0, image.angle...);
    field("has_limits", false, image.joint.has_limits...);
    field("limits_min", 0, image.joint.limits.min...);
    field("limits_max", 0, image.joint.limits.max...);
    field("has_cone_limit", false, image.joint.has_cone_limit...);
    field("cone_limit", 0, image.joint.cone_limit...);
    field("friction", 0, image.joint.friction...);
    field("length", 0, image.joint.length...);
    field("stiffness", 0, image.joint.stiffness...);
    field("damping", 0, image.joint.damping...);
    field("has_motor", false, image.joint.has_motor...);
    field("motor_max_force", 0, image.joint.motor_force...);
    field("motor_velocity", 0, image.joint.motor_velocity...);
    field("motor_angular_velocity", {}, image.joint.motor_spin...);
    field("has_motor_target", false, image.joint.has_target...);
    field("motor_position", 0, image.joint.motor_position...);
    field("motor_rotation", {}, image.joint.motor_rotation...);
    field("has_break_force", false, image.joint.has_break_force...);
    field("break_force", 0, image.joint.break_force...);
    field("has_break_torque", false, image.joint.has_break_torque...);
    field("break_torque", 0, image.joint.break_torque...);
  }
};

/// Only the revision that wrote these reads them.
template <>
struct Fields<JointLoadImage> {
  static constexpr std::size_t least_bytes = 2;

  static void list(auto& field, auto&... image) {
    field("id", JointId::None, image.id...);
    field("color", 0, image.color...);
    field("force", {}, image.load.force...);
    field("torque", {}, image.load.torque...);
    field("first_held_forces", {}, image.load.first_held...);
    field("second_held_forces", {}, image.load.second_held...);
    field("limit_force", 0, image.load.limit...);
    field("cone_force", 0, image.load.cone...);
    field("motor_force", {}, image.load.motor...);
    field("friction_force", {}, image.load.friction...);
  }
};

}  // namespace plumb::snapshot
