#include "dynamics/joints/links.hpp"

#include <algorithm>
#include <bit>

#include "base/sort.hpp"
#include "dynamics/joints/setup.hpp"

namespace plumb::dynamics {
namespace {

void flip_color(Joints& joints, Slot slot) {
  if (joints.color[slot] == joint_color::overflow) return;
  const JointLinks& links = joints.links[slot];
  for (const Slot side : {0U, 1U}) {
    if (!links.dynamic[side]) continue;
    joints.of_body.edit(links.body[side]).used_colors ^= 1U << joints.color[slot];
  }
}

}  // namespace

Slot link_joint(Tables& tables, const Joint& joint) {
  Joints& joints = tables.joints;
  const auto id = static_cast<std::uint32_t>(joint.id);
  joints.last_id.edit() = std::max(*joints.last_id, std::uint64_t{id});

  const Slot slot = joints.slots.take(joints);
  joints.slot_by_id.insert(id, slot);
  joints.joint.edit(slot) = joint;
  joints.load.edit(slot) = {};
  JointLinks& links = joints.links.edit(slot);
  links = {.body = {tables.bodies.find(joint.a), tables.bodies.find(joint.b)}};
  for (const Slot side : {0U, 1U}) {
    joints.of_body.grow_to(links.body[side] + 1);
    Slot& first = joints.of_body.edit(links.body[side]).first_link;
    links.next[side] = first;
    if (first != no_slot) joints.links.edit(first / 2).previous[first % 2] = 2 * slot + side;
    first = 2 * slot + side;
  }
  derive_joint(tables, slot);
  return slot;
}

void unlink_joint(Tables& tables, Slot slot) {
  Joints& joints = tables.joints;
  release_joint_color(joints, slot);
  JointLinks& links = joints.links.edit(slot);
  for (const Slot side : {0U, 1U}) {
    const Slot next = links.next[side];
    const Slot previous = links.previous[side];
    if (next != no_slot) joints.links.edit(next / 2).previous[next % 2] = previous;
    if (previous != no_slot) {
      joints.links.edit(previous / 2).next[previous % 2] = next;
    } else {
      joints.of_body.edit(links.body[side]).first_link = next;
    }
  }
  links = {};
  joints.active.erase(slot);
  joints.slot_by_id.erase(static_cast<std::uint32_t>(joints.joint[slot].id));
  joints.joint.edit(slot) = {};
  joints.load.edit(slot) = {};
  joints.slots.give_back(slot);
}

void derive_joint(Tables& tables, Slot slot) {
  const Bodies& bodies = tables.bodies;
  const Joint& joint = tables.joints.joint[slot];
  JointLinks& links = tables.joints.links.edit(slot);
  const auto [a, b] = links.body;
  const bool enabled = bodies.info[a].enabled && bodies.info[b].enabled;
  tables.joints.setup.edit(slot) = setup_of(joint, bodies.mass[a], bodies.mass[b]);
  links.dynamic[0] = enabled && bodies.info[a].type == BodyType::Dynamic;
  links.dynamic[1] = enabled && bodies.info[b].type == BodyType::Dynamic;
  links.layout = layout_of(joint);
  links.breakable = joint.has_break_force || joint.has_break_torque;
  update_joint_activity(tables, slot);
}

void update_joint_activity(Tables& tables, Slot slot) {
  const JointLinks& links = tables.joints.links[slot];
  const auto& status = tables.bodies.status;
  if (!links.inert() && (status[links.body[0]].awake || status[links.body[1]].awake)) {
    tables.joints.active.insert(slot);
  } else {
    tables.joints.active.erase(slot);
  }
}

void sort_by_id(const Joints& joints, std::span<Slot> slots) {
  sort_items(slots, [&](Slot slot) { return joints.joint[slot].id; });
}

std::vector<Slot> joints_by_id(const Joints& joints) {
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < joints.size(); ++slot) {
    if (joints.joint[slot].id != JointId::None) slots.push_back(slot);
  }
  sort_by_id(joints, slots);
  return slots;
}

std::uint8_t first_free_joint_color(const Joints& joints, Slot slot) {
  const JointLinks& links = joints.links[slot];
  if (links.inert()) return joint_color::overflow;
  std::uint32_t used = 1U << joint_color::overflow;
  for (const Slot side : {0U, 1U}) {
    if (links.dynamic[side]) used |= joints.of_body[links.body[side]].used_colors;
  }
  const int color = std::countr_one(used);
  return color < joint_color::count ? static_cast<std::uint8_t>(color) : joint_color::overflow;
}

void hold_joint_color(Joints& joints, Slot slot, std::uint8_t color) {
  joints.color.edit(slot) = color;
  flip_color(joints, slot);
}

void release_joint_color(Joints& joints, Slot slot) {
  flip_color(joints, slot);
  joints.color.edit(slot) = joint_color::overflow;
}

}  // namespace plumb::dynamics
