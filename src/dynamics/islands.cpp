#include "dynamics/islands.hpp"

#include <utility>

namespace plumb::dynamics {
namespace {

/// Bodies plus constraints. Their rows then take about 250 KB, which any second-level cache holds.
constexpr std::uint32_t group_size = 640;

}  // namespace

// Rem's algorithm: it climbs from both bodies at once, and stops where their paths meet.
inline void Islands::join(Slot a, Slot b) {
  const auto parent = [this](Slot body) -> Slot& { return members_[body].parent; };
  // Two steps up without a branch mostly find that they are joined already.
  a = parent(a) = parent(parent(parent(a)));
  b = parent(b) = parent(parent(parent(b)));
  while (parent(a) != parent(b)) {
    if (parent(a) < parent(b)) std::swap(a, b);
    const Slot above = std::exchange(parent(a), parent(b));
    if (above == a) return;
    a = above;
  }
}

void Islands::find(const Tables& tables, std::span<const Slot> bodies,
                   std::span<const Slot> pairs) {
  tables.joints.active.list(active_joints_);
  find(tables, bodies, pairs, active_joints_);
}

void Islands::find(const Tables& tables, std::span<const Slot> bodies, std::span<const Slot> pairs,
                   std::span<const Slot> joints) {
  members_.resize(tables.bodies.size());
  for (const Slot body : bodies) members_[body] = {body, 0, 0, 0};
  for (const Slot slot : pairs) {
    const Pair& pair = tables.pairs.pair[slot];
    ++members_[pair.body_b].constraints;
    if (pair.type_a == BodyType::Dynamic) join(pair.body_a, pair.body_b);
  }
  for (const Slot slot : joints) {
    const JointLinks& links = tables.joints.links[slot];
    ++members_[links.dynamic_body()].joint_count;
    if (links.dynamic[0] && links.dynamic[1]) join(links.body[0], links.body[1]);
  }
  number_islands(bodies);

  bodies_.resize(bodies.size());
  unsorted_.resize(pairs.size());
  constraints_.resize(pairs.size());
  joints_.resize(joints.size());
  pack_groups();
  for (const Slot body : bodies) {
    Member& member = members_[body];
    Island& island = islands_[member.parent];
    member.index = island.next_body - island.group_first_body;
    bodies_[island.next_body++] = body;
    member.constraints =
        std::exchange(island.next_constraint, island.next_constraint + member.constraints);
  }
  // In the order of their bodies, so that each pass of the solver goes through those in order too.
  for (const Slot slot : pairs) {
    const Pair& pair = tables.pairs.pair[slot];
    Member& b = members_[pair.body_b];
    unsorted_[b.constraints++] = {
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
    islands_[member.parent].constraint_count += member.constraints;
    islands_[member.parent].joint_count += member.joint_count;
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
                       {unsorted_.data() + first_constraint, constraint_count},
                       {constraints_.data() + first_constraint, constraint_count},
                       {joints_.data() + first_joint, joint_count}});
    first_joint = joint_end;
    first_body = body_end;
    first_constraint = constraint_end;
  }
}

}  // namespace plumb::dynamics
