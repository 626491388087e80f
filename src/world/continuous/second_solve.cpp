#include "world/continuous/second_solve.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "collision/continuous/shielding.hpp"
#include "collision/narrow/narrow_phase.hpp"
#include "collision/narrow/tolerances.hpp"
#include "dynamics/sleep.hpp"
#include "state/pair_edits.hpp"

namespace plumb {
namespace {

/// Takes kinematic bodies to the start of the step, or from there to its end again.
void swap_ends(const SecondSolve::Job& job) {
  Bodies& bodies = job.tables.bodies;
  for (const Slot body : job.awake_kinematic) {
    std::swap(bodies.pose.edit(body), job.starts.poses[body]);
    std::swap(bodies.motion.edit(body), job.starts.motions[body]);
  }
}

// A contact's plane acts all through the step. One that the bodies start behind would hold them
// from the first, though they came round to it only later.
bool is_ahead(const Tables& tables, Slot slot) {
  const Pair& pair = tables.pairs.pair[slot];
  const auto& poses = tables.bodies.pose;
  const Vec3 offset = poses[pair.body_b].center - poses[pair.body_a].center;
  return pair.foreseen && collision::separation_at(tables.pairs.manifold[slot], offset) >
                              -collision::slop_of(tables.colliders.shape[pair.collider_b]);
}

/// Puts `newer` in place of the items that are `stale`.
template <class Item, class Stale>
void replace_stale(Buffer<Item>& items, const Stale& stale, std::span<const Item> newer) {
  items.resize(
      static_cast<std::size_t>(std::remove_if(items.begin(), items.end(), stale) - items.begin()));
  for (const Item& item : newer) items.push_back(item);
}

}  // namespace

void SecondSolve::begin_step(const Tables& tables, Team& team, const dynamics::Islands& islands) {
  first_islands_ = &islands;
  standing_.resize(tables.bodies.moving_size(), {});
  responses_.clear();
  loads_.clear();
  keep(tables, team, islands);
}

void SecondSolve::keep(const Tables& tables, Team& team, const dynamics::Islands& islands) {
  for (const dynamics::IslandGroup& group : islands.groups()) {
    const Standing standing{.kept = !group.effort.is_heap, .redone = &islands == &islands_};
    for (const Slot body : group.bodies) standing_[body] = standing;
    if (!standing.kept) continue;
    for (const dynamics::JointConstraint& joint : group.joints) {
      loads_.push_back({joint.joint, tables.joints.load[joint.joint]});
    }
  }
  // The contacts of the groups lie end to end, so each run of kept ones is one loop.
  for (std::span<const dynamics::IslandGroup> rest = islands.groups(); !rest.empty();) {
    const bool kept = !rest[0].effort.is_heap;
    const dynamics::Constraint* const constraints = rest[0].unsorted.data();
    std::size_t count = 0;
    for (; !rest.empty() && rest[0].effort.is_heap != kept; rest = rest.subspan(1)) {
      count += rest[0].unsorted.size();
    }
    if (!kept) continue;
    const std::size_t first = responses_.size();
    responses_.resize(first + count);
    team.for_each(count, 128, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
      for (Slot index = begin; index < end; ++index) {
        const Slot slot = constraints[index].pair;
        responses_[first + index] = {slot, tables.pairs.response[slot]};
      }
    });
  }
}

void SecondSolve::list_island(const Tables& tables, Slot body) {
  const auto list = [&](Slot member) {
    if (tables.bodies.info[member].type != BodyType::Dynamic || standing_[member].listed) return;
    standing_[member].listed = true;
    bodies_.push_back(member);
  };
  std::size_t next = bodies_.size();
  for (list(body); next < bodies_.size(); ++next) {
    const Slot member = bodies_[next];
    tables.for_each_pair_of_body(member, [&](Slot slot) {
      const Pair& pair = tables.pairs.pair[slot];
      if (pair.point_count > 0) list(pair.body_a == member ? pair.body_b : pair.body_a);
    });
    tables.joints.for_each_of_body(member, [&](Slot slot, Slot other) {
      if (!tables.joints.links[slot].inert()) list(other);
    });
  }
}

void SecondSolve::go_back(const Job& job) {
  Tables& tables = job.tables;
  for (const Slot body : bodies_) {
    if (tables.bodies.status[body].awake) {
      tables.bodies.pose.edit(body) = job.starts.poses[body];
      tables.bodies.motion.edit(body) = job.starts.motions[body];
    } else {
      woken_.push_back(body);
    }
  }
  for (const Slot body : woken_) dynamics::wake_body(tables, body, pairs_);
  for (const Slot body : woken_) job.starts.take(tables.bodies, body);
  for (const auto& [slot, response] : responses_) {
    if (standing_[tables.pairs.pair[slot].body_b].listed)
      tables.pairs.response.edit(slot) = response;
  }
  for (const auto& [slot, load] : loads_) {
    if (standing_[tables.joints.links[slot].dynamic_body()].listed) {
      tables.joints.load.edit(slot) = load;
    }
  }
}

void SecondSolve::add_contact(const Job& job, const collision::MissedContact& missed) {
  Tables& tables = job.tables;
  const Slot slot = find_pair(tables, missed.colliders[0], missed.colliders[1]);
  // A mesh's first patch may have been a ghost, and the others hold their colours.
  bool held = false;
  tables.for_each_patch(slot,
                        [&](Slot patch) { held |= tables.pairs.pair[patch].point_count > 0; });
  if (held) return;
  const bool in_order = tables.pairs.pair[slot].collider_a == missed.colliders[0];
  const collision::Travel& a = missed.travels[in_order ? 0 : 1];
  const collision::Travel& b = missed.travels[in_order ? 1 : 0];
  collision::renew_pair(tables, slot,
                        {.shift = b.shift - a.shift,
                         .turn_a = a.turn,
                         .turn_b = b.turn,
                         .most = FLT_MAX,
                         .dt = job.timing.dt,
                         .arrives = true});
  bool sound = true;
  tables.for_each_patch(slot, [&](Slot patch) {
    sound = sound && (tables.pairs.pair[patch].point_count == 0 || is_ahead(tables, patch));
  });
  tables.for_each_patch(slot, [&](Slot patch) {
    if (sound && tables.pairs.pair[patch].point_count > 0) return begun_.push_back(patch);
    clear_points(tables.pairs.pair.edit(patch));
  });
  tables.pairs.manifold.edit(slot).tolerance = 0;
}

void SecondSolve::find_islands(Tables& tables, Team& team, const dynamics::StepTiming& timing) {
  sort_items(bodies_);
  pairs_.clear();
  joint_slots_.clear();
  for (const Slot body : bodies_) {
    tables.for_each_pair_of_body(body, [&](Slot slot) {
      const Pair& pair = tables.pairs.pair[slot];
      if (pair.point_count > 0 && pair.body_b == body) pairs_.push_back(slot);
    });
    tables.joints.for_each_of_body(body, [&](Slot slot, Slot /*other*/) {
      const JointLinks& links = tables.joints.links[slot];
      if (!links.inert() && links.dynamic_body() == body) joint_slots_.push_back(slot);
    });
  }
  islands_.find(tables, team, timing, bodies_, pairs_, joint_slots_);
}

void SecondSolve::merge_results(const Tables& tables) {
  if (const dynamics::Islands* first = std::exchange(first_islands_, nullptr)) {
    const auto all = [](const auto& /*item*/) { return true; };
    replace_stale(constraints_, all, first->constraints());
    replace_stale(joints_, all, first->joints());
  }
  replace_stale(
      constraints_,
      [&](const dynamics::Constraint& constraint) {
        return standing_[tables.pairs.pair[constraint.pair].body_b].listed;
      },
      islands_.constraints());
  replace_stale(
      joints_,
      [&](const dynamics::JointConstraint& joint) {
        return standing_[tables.joints.links[joint.joint].dynamic_body()].listed;
      },
      islands_.joints());
}

std::span<const Slot> SecondSolve::solve(const Job& job,
                                         std::span<const collision::SweptBody> swept) {
  Tables& tables = job.tables;
  for (Buffer<Slot>* list : {&bodies_, &woken_, &begun_}) list->clear();
  missed_.clear();
  const auto can_go_back = [&](Slot collider) {
    const Proxy& proxy = tables.colliders.proxy[collider];
    return proxy.type != BodyType::Dynamic || !tables.bodies.status[proxy.body].awake ||
           standing_[proxy.body].kept;
  };
  for (const collision::SweptBody& one : swept) {
    const auto& colliders = one.missed.colliders;
    if (colliders[0] == no_slot || !std::ranges::all_of(colliders, can_go_back)) continue;
    missed_.push_back(one.missed);
    // Before any body goes back, since a part that gets its first pair takes its box from the pose.
    if (find_pair(tables, colliders[0], colliders[1]) == no_slot) {
      job.broad_phase.add_pair(tables, colliders[0], colliders[1]);
    }
    for (const Slot collider : colliders)
      list_island(tables, tables.colliders.proxy[collider].body);
  }
  if (missed_.empty()) return {};

  go_back(job);
  swap_ends(job);
  for (const collision::MissedContact& missed : missed_) add_contact(job, missed);
  dynamics::color_pairs(tables, begun_, keyed_pairs_);
  for (const collision::MissedContact& missed : missed_) {
    collision::drop_shielded_contacts(tables, tables.colliders.proxy[missed.colliders[0]].body);
  }
  find_islands(tables, job.team, job.timing);
  keep(tables, job.team, islands_);
  for (const Slot body : bodies_) standing_[body].listed = true;
  job.solver.solve(tables, job.kernels, job.timing, islands_.groups(), job.team);
  swap_ends(job);
  merge_results(tables);
  for (const Slot body : bodies_) standing_[body].listed = false;
  return bodies_;
}

std::span<const dynamics::Constraint> SecondSolve::constraints() const {
  if (first_islands_ != nullptr) return first_islands_->constraints();
  return constraints_;
}

std::span<const dynamics::JointConstraint> SecondSolve::joints() const {
  if (first_islands_ != nullptr) return first_islands_->joints();
  return joints_;
}

}  // namespace plumb
