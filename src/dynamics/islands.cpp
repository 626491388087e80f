#include "dynamics/islands.hpp"

#include <algorithm>

namespace plumb {
namespace {

/// Bodies plus constraints. Their rows then take about 250 KB, which any second-level cache holds.
constexpr std::uint32_t group_size = 640;

}  // namespace

Slot Islands::root_of(Slot body) {
  while (members_[body].parent != body) {
    const Slot grandparent = members_[members_[body].parent].parent;
    members_[body].parent = grandparent;
    body = grandparent;
  }
  return body;
}

inline void Islands::join(Slot a, Slot b) {
  const Slot root_a = root_of(a);
  const Slot root_b = root_of(b);
  members_[std::max(root_a, root_b)].parent = std::min(root_a, root_b);
}

void Islands::find(const Tables& tables, std::span<const Slot> bodies,
                   std::span<const Slot> pairs) {
  tables.joints.active.list(active_joints_);
  find(tables, bodies, pairs, active_joints_);
}

void Islands::find(const Tables& tables, std::span<const Slot> bodies, std::span<const Slot> pairs,
                   std::span<const Slot> joints) {
  members_.resize(tables.bodies.size());
  for (const Slot body : bodies) members_[body] = {body, 0, 0};
  for (const Slot slot : pairs) {
    const Pair& pair = tables.pairs.pair[slot];
    ++members_[pair.body_b].constraint_count;
    if (pair.type_a == BodyType::Dynamic) join(pair.body_a, pair.body_b);
  }
  for (const Slot slot : joints) {
    const JointLinks& links = tables.joints.links[slot];
    if (links.dynamic[0] && links.dynamic[1]) join(links.body[0], links.body[1]);
  }
  number_islands(bodies);
  for (const Slot slot : joints) {
    ++islands_[members_[tables.joints.links[slot].dynamic_body()].parent].joint_count;
  }

  bodies_.resize(bodies.size());
  constraints_.resize(pairs.size());
  joints_.resize(joints.size());
  pack_groups();
  for (const Slot body : bodies) {
    Island& island = islands_[members_[body].parent];
    members_[body].index = island.next_body - island.group_first_body;
    bodies_[island.next_body++] = body;
  }
  for (const Slot slot : pairs) {
    const Pair& pair = tables.pairs.pair[slot];
    const Member& b = members_[pair.body_b];
    constraints_[islands_[b.parent].next_constraint++] = {
        .pair = slot,
        .index_a = pair.type_a == BodyType::Dynamic ? members_[pair.body_a].index : pair.body_a,
        .index_b = b.index,
        .color = pair.color,
        .point_count = pair.point_count,
        .bounces = pair.bounces,
        .touching = pair.touching,
        .has_traits = pair.has_traits,
        .change = TouchChange::None,
        .approach_speed = 0,
    };
  }
  place_joints(tables.joints, joints);
}

void Islands::place_joints(const Joints& tables, std::span<const Slot> joints) {
  for (const Slot slot : joints) {
    const JointLinks& links = tables.links[slot];
    const auto index = [&](int side) {
      return links.dynamic[side] ? members_[links.body[side]].index : no_slot;
    };
    joints_[islands_[members_[links.dynamic_body()].parent].next_joint++] = {
        .joint = slot,
        .index = {index(0), index(1)},
        .color = tables.color[slot],
        .layout = links.layout,
        .breakable = links.breakable,
        .busy = false,
    };
  }
}

// A parent always has the lower slot, so going up the slots meets it first, already numbered.
void Islands::number_islands(std::span<const Slot> bodies) {
  islands_.clear();
  islands_.reserve(bodies.size());
  for (const Slot body : bodies) {
    Member& member = members_[body];
    if (member.parent == body) {
      member.parent = static_cast<Slot>(islands_.size());
      islands_.push_back({});
    } else {
      member.parent = members_[member.parent].parent;
    }
    ++islands_[member.parent].body_count;
    islands_[member.parent].constraint_count += member.constraint_count;
  }
}

void Islands::pack_groups() {
  groups_.clear();
  std::uint32_t first_body = 0;
  std::uint32_t first_constraint = 0;
  std::uint32_t first_joint = 0;
  std::uint32_t body_end = 0;
  std::uint32_t joint_end = 0;
  std::uint32_t constraint_end = 0;
  for (Island& island : islands_) {
    island.next_body = body_end;
    island.next_constraint = constraint_end;
    island.next_joint = joint_end;
    island.group_first_body = first_body;
    body_end += island.body_count;
    joint_end += island.joint_count;
    constraint_end += island.constraint_count;

    const std::uint32_t body_count = body_end - first_body;
    const std::uint32_t constraint_count = constraint_end - first_constraint;
    const std::uint32_t joint_count = joint_end - first_joint;
    const std::uint32_t size = body_count + constraint_count + joint_count;
    if (size < group_size && body_end < bodies_.size()) continue;
    groups_.push_back({{bodies_.data() + first_body, body_count},
                       {constraints_.data() + first_constraint, constraint_count},
                       {joints_.data() + first_joint, joint_count}});
    first_joint = joint_end;
    first_body = body_end;
    first_constraint = constraint_end;
  }
}

}  // namespace plumb
