#include "world/joints/joint_edits.hpp"

#include <algorithm>

#include "dynamics/joints/links.hpp"
#include "dynamics/sleep.hpp"
#include "world/bodies/table_edits.hpp"

namespace plumb {
namespace {

void wake_if_dynamic(Tables& tables, Scratch& scratch, Slot body) {
  if (tables.bodies.info[body].type == BodyType::Dynamic)
    dynamics::wake_body(tables, body, scratch.flood);
}

/// In doubles, which hold the square of any force.
bool exceeds(const Vec3& load, double most) {
  return length_squared(Vector3<double>{load.x, load.y, load.z}) > most * most;
}

}  // namespace

void wake_jointed(Tables& tables, Scratch& scratch, Slot slot) {
  for (const Slot body : tables.joints.links[slot].body) wake_if_dynamic(tables, scratch, body);
}

void erase_joint(State& state, Scratch& scratch, Slot slot) {
  Tables& tables = state.tables;
  const auto [a, b] = tables.joints.links[slot].body;
  wake_jointed(tables, scratch, slot);
  if (!tables.joints.joint[slot].collide) unbar_pair(state, a, b);
  dynamics::unlink_joint(tables, slot);
}

void remove_joints_of(State& state, Scratch& scratch, Slot body) {
  state.tables.joints.for_each_of_body(
      body, [&](Slot slot, Slot /*other*/) { erase_joint(state, scratch, slot); });
}

void refresh_joints_of(State& state, Scratch& scratch, Slot body) {
  Tables& tables = state.tables;
  Joints& joints = tables.joints;
  Buffer<Slot>& slots = scratch.neighbours;
  slots.clear();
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
  wake_joint_partners(tables, scratch, body);
}

void wake_joint_partners(Tables& tables, Scratch& scratch, Slot body) {
  tables.joints.for_each_of_body(
      body, [&](Slot /*slot*/, Slot other) { wake_if_dynamic(tables, scratch, other); });
}

void break_joints(State& state, Scratch& scratch) {
  const Joints& joints = state.tables.joints;
  for (const dynamics::JointConstraint& solved : scratch.islands.joints()) {
    if (!solved.breakable) continue;
    const Joint& joint = joints.joint[solved.joint];
    const JointLoad& load = joints.load[solved.joint];
    if ((joint.has_break_force && exceeds(load.force, joint.break_force)) ||
        (joint.has_break_torque && exceeds(load.torque, joint.break_torque))) {
      scratch.events.add({.type = EventType::JointBreak,
                          .a = std::min(joint.a, joint.b),
                          .b = std::max(joint.a, joint.b),
                          .joint = joint.id});
      erase_joint(state, scratch, solved.joint);
    }
  }
}

}  // namespace plumb
