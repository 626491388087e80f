#include "world/joints/joint_edits.hpp"

#include <algorithm>
#include <vector>

#include "dynamics/joints/links.hpp"
#include "world/bodies/table_edits.hpp"

namespace plumb {
namespace {

void wake_if_dynamic(WorldParts& world, Slot body) {
  if (world.state.tables.bodies.info[body].type == BodyType::Dynamic) wake_island(world, body);
}

/// In doubles, which hold the square of any force.
bool exceeds(const Vec3& load, double most) {
  return length_squared(Vector3<double>{load.x, load.y, load.z}) > most * most;
}

}  // namespace

void wake_jointed(WorldParts& world, Slot slot) {
  for (const Slot body : world.state.tables.joints.links[slot].body) wake_if_dynamic(world, body);
}

void erase_joint(WorldParts& world, Slot slot) {
  Tables& tables = world.state.tables;
  const auto [a, b] = tables.joints.links[slot].body;
  wake_jointed(world, slot);
  if (!tables.joints.joint[slot].collide) unbar_pair(world.state, a, b);
  dynamics::unlink_joint(tables, slot);
}

void remove_joints_of(WorldParts& world, Slot body) {
  world.state.tables.joints.for_each_of_body(
      body, [&](Slot slot, Slot /*other*/) { erase_joint(world, slot); });
}

void refresh_joints_of(WorldParts& world, Slot body) {
  Tables& tables = world.state.tables;
  Joints& joints = tables.joints;
  std::vector<Slot> slots;
  joints.for_each_of_body(body, [&](Slot slot, Slot /*other*/) {
    dynamics::release_joint_color(joints, slot);
    dynamics::derive_joint(tables, slot);
    slots.push_back(slot);
  });
  dynamics::sort_by_id(joints, slots);
  for (const Slot slot : slots) {
    dynamics::hold_joint_color(joints, slot, dynamics::first_free_joint_color(joints, slot));
    if (joints.links[slot].inert()) joints.load.edit(slot) = {.angle = joints.load[slot].angle};
  }
  wake_joint_partners(world, body);
}

void wake_joint_partners(WorldParts& world, Slot body) {
  world.state.tables.joints.for_each_of_body(
      body, [&](Slot /*slot*/, Slot other) { wake_if_dynamic(world, other); });
}

void break_joints(WorldParts& world, std::span<const dynamics::JointConstraint> solved,
                  EventReport& events) {
  const Joints& joints = world.state.tables.joints;
  for (const dynamics::JointConstraint& constraint : solved) {
    if (!constraint.breakable) continue;
    const Joint& joint = joints.joint[constraint.joint];
    const JointLoad& load = joints.load[constraint.joint];
    if ((joint.has_break_force && exceeds(load.force, joint.break_force)) ||
        (joint.has_break_torque && exceeds(load.torque, joint.break_torque))) {
      events.add({.type = EventType::JointBreak,
                  .a = std::min(joint.a, joint.b),
                  .b = std::max(joint.a, joint.b),
                  .joint = joint.id});
      erase_joint(world, constraint.joint);
    }
  }
}

}  // namespace plumb
