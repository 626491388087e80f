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

  static void list(auto& field, auto&... each) {
    // <generated joint>
    field("id", JointId::None, each.joint.id...);
    field("a", BodyId::None, each.joint.a...);
    field("b", BodyId::None, each.joint.b...);
    field("kind", JointKind::Fixed, each.joint.kind...);
    field("anchor_a", {}, each.joint.anchor_a...);
    field("anchor_b", {}, each.joint.anchor_b...);
    field("collide", true, each.joint.collide...);
    field("axis", {0, 1, 0}, each.joint.axis...);
    field("frame_a", {}, each.joint.frame_a...);
    field("frame_b", {}, each.joint.frame_b...);
    field("angle", 0, each.angle...);
    field("has_limits", false, each.joint.has_limits...);
    field("limits_min", 0, each.joint.limits.min...);
    field("limits_max", 0, each.joint.limits.max...);
    field("has_cone_limit", false, each.joint.has_cone_limit...);
    field("cone_limit", 0, each.joint.cone_limit...);
    field("friction", 0, each.joint.friction...);
    field("length", 0, each.joint.length...);
    field("stiffness", 0, each.joint.stiffness...);
    field("damping", 0, each.joint.damping...);
    field("has_motor", false, each.joint.has_motor...);
    field("motor_max_force", 0, each.joint.motor_max_force...);
    field("motor_velocity", 0, each.joint.motor_velocity...);
    field("motor_angular_velocity", {}, each.joint.motor_angular_velocity...);
    field("has_motor_target", false, each.joint.has_motor_target...);
    field("motor_position", 0, each.joint.motor_position...);
    field("motor_rotation", {}, each.joint.motor_rotation...);
    field("has_break_force", false, each.joint.has_break_force...);
    field("break_force", 0, each.joint.break_force...);
    field("has_break_torque", false, each.joint.has_break_torque...);
    field("break_torque", 0, each.joint.break_torque...);
    // </generated>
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
