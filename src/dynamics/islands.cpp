#include "dynamics/islands.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/disjoint_sets.hpp"

namespace plumb::dynamics {
namespace {

/// Bodies plus constraints. Their rows then take about 250 KB, which any second-level cache holds.
constexpr std::uint32_t most_group_size = 640;
/// Groups are smaller if that gives each worker some. Below this, too many lanes would be empty.
constexpr std::uint32_t least_group_size = 96;
/// A mechanism takes one lane, so a group grows a little to fill its last batch.
constexpr std::uint32_t mechanisms_per_batch = 8;
/// A joint's rows take as much room as this many contacts'.
constexpr std::uint32_t room_of_joint = 4;

}  // namespace

void Islands::find(Tables& tables, Team& team, const StepTiming& timing,
                   std::span<const Slot> bodies, std::span<const Slot> pairs) {
  tables.joints.active.list(active_joints_);
  find(tables, team, timing, bodies, pairs, active_joints_);
}

void Islands::find(Tables& tables, Team& team, const StepTiming& timing,
                   std::span<const Slot> bodies, std::span<const Slot> pairs,
                   std::span<const Slot> joints) {
  const std::span<const Slot> touching =
      std::exchange(pairs, without_welded(tables, pairs, joints));
  link_contacts(tables, team, bodies, pairs);
  const auto parent = [this](Slot body) -> Slot& { return nodes_[body].parent; };
  // Welded bodies that touch wake each other, so they must also sleep together.
  for (const Slot slot : touching.size() > pairs.size() ? touching : std::span<const Slot>{}) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.type_a == BodyType::Dynamic) join_sets(parent, pair.body_a, pair.body_b);
  }
  for (const Slot slot : joints) {
    const JointLinks& links = tables.joints.links[slot];
    ++members_[links.dynamic_body()].joint_count;
    if (links.dynamic[0] && links.dynamic[1]) join_sets(parent, links.body[0], links.body[1]);
  }
  number_islands(bodies);
  gauge_efforts(tables, team, timing, bodies, pairs, joints);
  add_ballast(tables, timing, pairs);

  bodies_.resize(bodies.size());
  unsorted_.resize(pairs.size());
  constraints_.resize(pairs.size());
  joints_.resize(joints.size());
  pack_groups(team);
  for (const Slot body : bodies) {
    Island& island = islands_[nodes_[body].parent];
    nodes_[body].index = island.next_body - island.group_first_body;
    bodies_[island.next_body++] = body;
    std::uint32_t& constraints = members_[body].constraints;
    constraints = std::exchange(island.next_constraint, island.next_constraint + constraints);
  }
  place_contacts(tables, team);
  place_joints(tables.joints, joints);
}

void Islands::link_contacts(const Tables& tables, Team& team, std::span<const Slot> bodies,
                            std::span<const Slot> pairs) {
  nodes_.resize(tables.bodies.moving_size());
  members_.resize(tables.bodies.moving_size());
  team.for_each(bodies.size(), 256, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
    for (Slot index = begin; index < end; ++index) {
      const Slot body = bodies[index];
      nodes_[body] = {body, index};
      members_[body] = {0, 0, 0, tables.bodies.info[body].collider_count > 1 ? 1U : 0U,
                        tables.bodies.mass[body].mass};
    }
  });
  pairs_by_body_.fill(team, pairs, bodies.size(),
                      [&](Slot slot) { return nodes_[tables.pairs.pair[slot].body_b].index; });

  const auto parent = [nodes = nodes_.data()](Slot body) -> Slot& { return nodes[body].parent; };
  const bool shared = pairs_by_body_.are_shared();
  pairs_by_body_.for_each(team, [&](std::span<const Slot> own) {
    for (const Slot slot : own) {
      const Pair& pair = tables.pairs.pair[slot];
      ++members_[pair.body_b].constraints;
      if (pair.type_a != BodyType::Dynamic) {
        members_[pair.body_b].grounded = 1;
      } else if (shared) {
        join_sets_atomically(parent, pair.body_a, pair.body_b);
      } else {
        join_sets(parent, pair.body_a, pair.body_b);
      }
    }
  });
}

// In the order of their bodies, so that each pass of the solver goes through those in order too.
void Islands::place_contacts(const Tables& tables, Team& team) {
  pairs_by_body_.for_each(team, [&](std::span<const Slot> own) {
    for (const Slot slot : own) {
      const Pair& pair = tables.pairs.pair[slot];
      unsorted_[members_[pair.body_b].constraints++] = Constraint{
          .pair = slot,
          .index_a = pair.type_a == BodyType::Dynamic ? nodes_[pair.body_a].index : pair.body_a,
          .index_b = nodes_[pair.body_b].index,
          .color = pair.color,
          .point_count = pair.point_count,
          .bounces = pair.bounces,
          .touching = pair.touching,
          .has_traits = pair.has_traits,
          .change = TouchChange::None,
          .approach_speed = 0,
      };
    }
  });
}

// Bodies that fixed joints make into one cannot move against each other, so a contact between them
// could only fight those joints. Its pair stays, and acts again in the step after a weld breaks.
std::span<const Slot> Islands::without_welded(Tables& tables, std::span<const Slot> pairs,
                                              std::span<const Slot> joints) {
  const auto is_weld = [&](Slot slot) {
    return tables.joints.links[slot].layout.kind == JointKind::Fixed;
  };
  if (std::ranges::none_of(joints, is_weld)) return pairs;
  while (welded_to_.size() < tables.bodies.size())
    welded_to_.push_back(static_cast<Slot>(welded_to_.size()));
  const auto parent = [this](Slot body) -> Slot& { return welded_to_[body]; };
  for (const Slot slot : joints) {
    const JointLinks& links = tables.joints.links[slot];
    if (is_weld(slot)) join_sets(parent, links.body[0], links.body[1]);
  }
  unwelded_pairs_.clear();
  for (const Slot slot : pairs) {
    const Pair& pair = tables.pairs.pair[slot];
    if (root_of(parent, pair.body_a) != root_of(parent, pair.body_b)) {
      unwelded_pairs_.push_back(slot);
    } else if (std::ranges::max(tables.pairs.response[slot].normal_forces) > 0) {
      forget_forces(tables.pairs, slot);
    }
  }
  for (const Slot slot : joints) {
    for (const Slot body : tables.joints.links[slot].body) welded_to_[body] = body;
  }
  return unwelded_pairs_;
}

void Islands::place_joints(const Joints& tables, std::span<const Slot> joints) {
  for (const Slot slot : joints) {
    const JointLinks& links = tables.links[slot];
    const auto index = [&](int side) {
      return links.dynamic[side] ? nodes_[links.body[side]].index : no_slot;
    };
    joints_[islands_[nodes_[links.dynamic_body()].parent].next_joint++] = {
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
    Slot& parent = nodes_[body].parent;
    if (parent == body) {
      parent = static_cast<Slot>(islands_.size());
      islands_.push_back({});
      islands_[parent].lightest = FLT_MAX;
    } else {
      parent = nodes_[parent].parent;
    }
    Island& island = islands_[parent];
    const Member member = members_[body];
    ++island.body_count;
    island.constraint_count += member.constraints;
    island.joint_count += member.joint_count;
    island.lightest = min(member.mass, island.lightest);
    island.heaviest = max(member.mass, island.heaviest);
    island.has_compound |= member.is_compound != 0;
    island.grounded |= member.grounded != 0;
  }
}

void Islands::gauge_efforts(Tables& tables, Team& team, const StepTiming& timing,
                            std::span<const Slot> bodies, std::span<const Slot> pairs,
                            std::span<const Slot> joints) {
  team.for_each(islands_.size(), 256, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
    for (Island& island : std::span(islands_).subspan(begin, end - begin)) {
      island.gauge = {island.constraint_count, island.joint_count, timing};
      island.gauge.survey(island.lightest, island.has_compound);
      island.gauge.survey(island.heaviest, island.has_compound);
    }
  });
  const auto gauge_of = [&](Slot body) -> EffortGauge& {
    return islands_[nodes_[body].parent].gauge;
  };
  if (std::ranges::none_of(islands_, &EffortGauge::has_choice, &Island::gauge)) return;
  bodies_by_island_.fill(team, bodies, islands_.size(),
                         [&](Slot body) { return nodes_[body].parent; });
  bodies_by_island_.for_each(team, [&](std::span<const Slot> own) {
    for (const Slot body : own) {
      EffortGauge& gauge = gauge_of(body);
      if (gauge.has_choice()) gauge.add_body(tables, body, timing);
    }
  });
  for (const Slot slot : joints) {
    EffortGauge& gauge = gauge_of(tables.joints.links[slot].dynamic_body());
    if (gauge.has_choice()) gauge.add_joint(tables, slot);
  }
  const auto gauge = [&](Slot begin, Slot end, std::uint32_t /*worker*/, Buffer<Request>& found) {
    gauge_contacts(tables, timing, pairs.subspan(begin, end - begin), found);
  };
  for (const Request& request : requests_.collect(team, pairs.size(), 64, gauge)) {
    islands_[request.island].gauge.absorb(request.gauge);
  }
}

// Other workers have contacts of the same islands, so these go to copies of their gauges.
void Islands::gauge_contacts(Tables& tables, const StepTiming& timing, std::span<const Slot> pairs,
                             Buffer<Request>& requests) const {
  Request request{no_slot, {}};
  const auto hand_in = [&] {
    if (request.island != no_slot && request.gauge.asks_more_than(islands_[request.island].gauge)) {
      requests.push_back(request);
    }
  };
  for (const Slot slot : pairs) {
    const std::uint32_t island = nodes_[tables.pairs.pair[slot].body_b].parent;
    if (!islands_[island].gauge.has_choice()) continue;
    if (island != request.island) {
      hand_in();
      request = {island, islands_[island].gauge};
    }
    request.gauge.add_contact(tables, slot, timing);
  }
  hand_in();
}

void Islands::add_ballast(const Tables& tables, const StepTiming& timing,
                          std::span<const Slot> pairs) {
  ballast_.clear(tables.bodies.moving_size());
  if (std::ranges::none_of(islands_, &EffortGauge::needs_ballast, &Island::gauge)) return;
  const Vec3 up = timing.gravity * -inverse_or_zero(length(timing.gravity));
  for (const Slot slot : pairs) {
    const Pair& pair = tables.pairs.pair[slot];
    const EffortGauge& gauge = islands_[nodes_[pair.body_b].parent].gauge;
    if (gauge.needs_ballast())
      ballast_.add_contact(tables, slot, gauge.lacking(pair.effort), gauge.heaviest(), up);
  }
}

void Islands::pack_groups(const Team& team) {
  const auto total = static_cast<std::uint32_t>(bodies_.size() + unsorted_.size() + joints_.size());
  const std::uint32_t group_size =
      team.size() == 1 ? most_group_size
                       : std::clamp(total / (2 * team.size()), least_group_size, most_group_size);
  groups_.clear();
  groups_.reserve(Effort{tuning::max_doublings + 1}.rank() + room_of_joint * total / group_size);
  std::uint64_t wanted = 0;
  for (Island& island : islands_) {
    island.rank = static_cast<std::uint8_t>(island.gauge.effort().rank());
    wanted |= std::uint64_t{1} << island.rank;
  }
  Cursor end;
  // The dearest first, so that no worker is left with one when the others are done.
  for (; wanted != 0; wanted -= std::bit_floor(wanted)) {
    pack_groups_of(static_cast<unsigned>(std::bit_width(wanted)) - 1, group_size, end);
  }
}

void Islands::pack_groups_of(unsigned rank, std::uint32_t group_size, Cursor& end) {
  Effort effort;
  Cursor first = end;
  std::uint32_t jointed = 0;
  const auto close_group = [&] {
    const std::uint32_t constraint_count = end.constraint - first.constraint;
    groups_.push_back({{bodies_.data() + first.body, end.body - first.body},
                       {unsorted_.data() + first.constraint, constraint_count},
                       {constraints_.data() + first.constraint, constraint_count},
                       {joints_.data() + first.joint, end.joint - first.joint},
                       effort,
                       ballast_.shares()});
    first = end;
    jointed = 0;
  };
  for (Island& island : islands_) {
    if (island.rank != rank) continue;
    effort = island.gauge.effort();
    island.group_first_body = first.body;
    island.next_body = std::exchange(end.body, end.body + island.body_count);
    island.next_constraint =
        std::exchange(end.constraint, end.constraint + island.constraint_count);
    island.next_joint = std::exchange(end.joint, end.joint + island.joint_count);
    const std::uint32_t size =
        (end.body - first.body) + (end.constraint - first.constraint) + (end.joint - first.joint);
    if (island.joint_count > 0) ++jointed;
    const std::uint32_t room = size + (room_of_joint - 1) * (end.joint - first.joint);
    if (jointed % mechanisms_per_batch == 0 ? room >= group_size : size >= 2 * group_size)
      close_group();
  }
  if (end.body > first.body) close_group();
}

}  // namespace plumb::dynamics
