#include "collision/narrow/narrow_phase.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "collision/broad/box_path.hpp"
#include "collision/narrow/crushing.hpp"
#include "collision/narrow/manifold_update.hpp"
#include "collision/narrow/patch_update.hpp"
#include "state/pair_edits.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {
namespace {

/// What is left to do for a pair once the threads are done, since it touches shared records.
enum Outcome : std::uint8_t { Nothing, Renewed, LacksPatches, Parted, Obsolete };

/// Any of these may come with an outcome, in the bits above it.
enum Finding : std::uint8_t { ARides = 8, BRides = 16, LiftedOff = 32, MayCrush = 64 };
constexpr std::uint8_t outcome_bits = 7;

constexpr std::uint32_t block_size = 128;
constexpr std::size_t most_cached_pairs = 80000;

Travel travel_of(const Tables& tables, Slot body, const Forecast& forecast) {
  return tables.bodies.status[body].awake ? forecast.travel[body] : Travel{};
}

float slop_between(const Tables& tables, const Pair& pair) {
  const auto& shapes = tables.colliders.shape;
  return tolerances_of(shapes[pair.collider_a], pair.type_a, shapes[pair.collider_b]).slop;
}

// The solver ends a touch at the slop of ordinary shapes, which may be a small one's whole size.
bool has_lifted_off(const Tables& tables, Slot slot) {
  const Pair& pair = tables.pairs.pair[slot];
  if (!pair.touching || pair.foreseen || pair.point_count == 0) return false;
  const auto& [a, b, c, d] = tables.pairs.manifold[slot].points;
  const float gap = min(min(a.separation, b.separation), min(c.separation, d.separation));
  if (gap <= 0) return false;
  const float slop = slop_between(tables, pair);
  return slop < tuning::slop && gap > slop;
}

// How far a pair's shapes may move against each other before it needs a speculative contact. The
// sweep keeps a lone body out of the level for less, but would tear it from its joints.
float leeway_of(const Tables& tables, const Pair& pair) {
  if (pair.always_cast) return slop_between(tables, pair);
  float size = tables.colliders.shape[pair.collider_b].inner_radius;
  if (pair.type_a == BodyType::Dynamic) {
    size += tables.colliders.shape[pair.collider_a].inner_radius;
  } else if (!tables.joints.holds(pair.body_b)) {
    return FLT_MAX;
  }
  // The allowance keeps rounding from casting a pair that the screen might not have passed on.
  return max(1.01f * tuning::crossing_share_of_size * size, slop_between(tables, pair));
}

Approach approach_of(const Tables& tables, const Pair& pair, const Forecast& forecast) {
  if (!pair.always_cast) {
    if (forecast.fast.empty()) return {};
    if ((forecast.fast[pair.body_a] | forecast.fast[pair.body_b]) == 0)
      return {{}, {}, {}, 0, forecast.dt};
  }
  const Travel a = travel_of(tables, pair.body_a, forecast);
  const Travel b = travel_of(tables, pair.body_b, forecast);
  Approach approach{b.shift - a.shift, {}, {}, length(b.shift - a.shift), forecast.dt};
  const float swing = length(a.turn) * tables.colliders.shape[pair.collider_a].core_reach +
                      length(b.turn) * tables.colliders.shape[pair.collider_b].core_reach;
  if (swing > tuning::speculative_margin) {
    approach = {approach.shift, a.turn, b.turn, approach.most + swing, forecast.dt};
  }
  return approach.most > leeway_of(tables, pair) ? approach : Approach{{}, {}, {}, 0, forecast.dt};
}

bool may_be_on_seam(const Tables& tables, const Pair& pair) {
  return pair.type_a != BodyType::Dynamic && pair.point_count > 0 &&
         tables.bodies.status[pair.body_b].awake &&
         tables.colliders.pair_list[pair.collider_b].fixed_count > 1;
}

/// Clears the patches that had no points and have none. Returns whether any other has gained or
/// lost its points.
bool clear_idle_patches(Tables& tables, Slot leader) {
  bool changed = false;
  tables.for_each_patch(leader, [&](Slot slot) {
    const Pair& patch = tables.pairs.pair[slot];
    if (tables.pairs.with_points.contains(slot) != (patch.point_count > 0)) {
      changed = true;
    } else if (patch.point_count == 0 && patch.live) {
      clear_points(tables.pairs.pair.edit(slot));
    }
  });
  return changed;
}

std::uint8_t renew(Tables& tables, Slot slot, const Approach& approach) {
  const Pair& pair = tables.pairs.pair[slot];
  unsigned outcome = Renewed;
  if (!pair.on_mesh) {
    const bool had_points = pair.point_count > 0;
    const Riders riders = renew_manifold(tables, slot, approach);
    const bool has_points = pair.point_count > 0;
    if (has_points == had_points && !may_be_on_seam(tables, pair)) outcome = Nothing;
    outcome |= (riders.a ? ARides : 0) | (riders.b ? BRides : 0);
  } else if (renew_patches(tables, slot, approach) > 0) {
    return LacksPatches;
  } else if (!clear_idle_patches(tables, slot) && !may_be_on_seam(tables, pair)) {
    outcome = Nothing;
  }
  return static_cast<std::uint8_t>(outcome);
}

/// For a leading pair whose manifolds are up to date.
std::uint8_t findings_of(const Tables& tables, Slot slot, bool renewed, float dt) {
  unsigned findings = may_crush(tables, slot, dt) ? MayCrush : 0;
  if (renewed) {
    tables.for_each_patch(slot, [&](Slot patch) {
      if (has_lifted_off(tables, patch)) findings |= LiftedOff;
    });
  }
  return static_cast<std::uint8_t>(findings);
}

std::uint8_t examine(Tables& tables, Slot slot, const Screened& screened,
                     const Forecast& forecast) {
  const Pair& pair = tables.pairs.pair[slot];
  bool live = screened.tight_overlap;
  bool reusable = screened.reusable;
  const Approach approach = approach_of(tables, pair, forecast);
  if (approach.most > 0) {
    const auto path = [&](Slot collider, Slot body) {
      return box_path(tables.colliders.bounds[collider].box(), tables.colliders.shape[collider],
                      travel_of(tables, body, forecast));
    };
    live = paths_cross(path(pair.collider_a, pair.body_a), path(pair.collider_b, pair.body_b));
    reusable = reusable && pair.point_count > 0;
  }

  if (!live) return !screened.fat_overlap ? Obsolete : pair.live ? Parted : Nothing;
  const std::uint8_t outcome = reusable ? std::uint8_t{Nothing} : renew(tables, slot, approach);
  if (outcome == LacksPatches) return outcome;
  return outcome | findings_of(tables, slot, !reusable, forecast.dt);
}

}  // namespace

void renew_pair(Tables& tables, Slot slot, const Approach& approach) {
  if (!tables.pairs.pair[slot].on_mesh) {
    renew_manifold(tables, slot, approach);
    return;
  }
  while (const int lacking = renew_patches(tables, slot, approach)) {
    for (int count = 0; count < lacking; ++count) add_patch(tables, slot);
  }
}

void NarrowPhase::examine_pairs(Tables& tables, Team& team, ScreenPairs screen,
                                const Forecast& forecast) {
  tables.pairs.active.list_shared(tables.pairs.leading, active_, team);
  // A pair whose fat boxes have parted does little harm for a few steps, and looking costs much.
  // The golden ratio picks one tick in four, even if only every second or tenth is simulated.
  const bool prunes = (tables.globals->tick * 0x9E3779B97F4A7C15ULL) >> 62U == 0;
  const ScreenTables screen_tables{tables.pairs.pair.data(),
                                   tables.pairs.manifold.data(),
                                   tables.bodies.pose.data(),
                                   tables.colliders.bounds.data(),
                                   prunes ? tables.colliders.proxy.data() : nullptr,
                                   forecast.fast.empty() ? nullptr : forecast.fast.data(),
                                   active_.size() > most_cached_pairs};

  const auto look = [&](Slot begin, Slot end, std::uint32_t /*worker*/, Buffer<Note>& notes) {
    for (Slot first = begin; first < end; first += block_size) {
      Screened screened[block_size];
      const std::uint32_t count =
          screen(screen_tables, &active_[first], std::min(block_size, end - first), screened);
      for (const Screened& pair : std::span(screened, count)) {
        const Slot slot = active_[first + pair.index];
        __builtin_prefetch(&tables.pairs.manifold[slot].points);
        __builtin_prefetch(&tables.pairs.response[slot]);
        __builtin_prefetch(&tables.colliders.shape[tables.pairs.pair[slot].collider_a]);
        __builtin_prefetch(&tables.colliders.shape[tables.pairs.pair[slot].collider_b]);
      }
      for (const Screened& pair : std::span(screened, count)) {
        const Slot slot = active_[first + pair.index];
        const std::uint8_t outcome = examine(tables, slot, pair, forecast);
        if (outcome != Nothing) notes.push_back({slot, outcome});
      }
    }
  };
  notes_.collect(team, active_.size(), block_size, look);
}

void NarrowPhase::act_on_findings(Tables& tables, Slot slot, std::uint8_t findings) {
  const Pair& pair = tables.pairs.pair[slot];
  if ((findings & ARides) != 0) suspects_.push_back({slot, pair.collider_a});
  if ((findings & BRides) != 0) suspects_.push_back({slot, pair.collider_b});
  if ((findings & MayCrush) != 0) crushing_.push_back(slot);
  if ((findings & LiftedOff) == 0) return;
  tables.for_each_patch(slot, [&](Slot patch) {
    if (!has_lifted_off(tables, patch)) return;
    tables.pairs.pair.edit(patch).touching = false;
    tables.pairs.unreported_ends.push_back(tables.body_key_of(pair));
  });
}

void NarrowPhase::act_on_outcomes(Tables& tables, const Forecast& forecast) {
  for (Buffer<Slot>* list : {&renewed_, &on_seams_, &crushing_}) {
    list->clear();
    list->reserve(active_.size());
  }
  suspects_.clear();
  suspects_.reserve(2 * active_.size());
  for (const auto [slot, findings] : notes_.items()) {
    const std::uint8_t outcome = findings & outcome_bits;
    if (findings != outcome) act_on_findings(tables, slot, findings);
    if (outcome == Parted) {
      forget_contact(tables, slot);
    } else if (outcome == Obsolete) {
      remove_pair(tables, slot);
    } else if (outcome != Nothing) {
      if (outcome == LacksPatches) {
        renew_pair(tables, slot, approach_of(tables, tables.pairs.pair[slot], forecast));
        act_on_findings(tables, slot, findings_of(tables, slot, true, forecast.dt));
      }
      renewed_.push_back(slot);
      const Pair& pair = tables.pairs.pair[slot];
      if (may_be_on_seam(tables, pair)) on_seams_.push_back(pair.collider_b);
    }
  }
}

void NarrowPhase::find_ghosts(const Tables& tables, Team& team) {
  sort_items(on_seams_);
  const auto riders =
      static_cast<std::size_t>(std::unique(on_seams_.begin(), on_seams_.end()) - on_seams_.begin());
  team.equip(workers_);
  for (Worker& worker : workers_) worker.ghosts.reserve(on_seams_.size() + suspects_.size() + 64);
  team.for_each(riders + suspects_.size(), 32, [&](Slot begin, Slot end, std::uint32_t number) {
    Worker& worker = workers_[number];
    for (Slot index = begin; index < end; ++index) {
      if (index < riders) {
        worker.seams.find_fixed_ghosts(tables, on_seams_[index], worker.ghosts);
      } else if (const auto [pair, rider] = suspects_[index - riders];
                 worker.seams.is_ghost(tables, pair, rider)) {
        worker.ghosts.push_back(pair);
      }
    }
  });
}

// A ghost is soon looked at again, since what hides it may go. In a wall of bricks, which has many,
// that waits until one has moved.
void NarrowPhase::drop_ghosts(Tables& tables) {
  for (Worker& worker : workers_) {
    while (!worker.ghosts.empty()) {
      const Slot slot = worker.ghosts.pop_back();
      Pair& pair = tables.pairs.pair.edit(slot);
      pair.point_count = 0;
      const Slot leader =
          pair.patch > 0 ? find_pair(tables, pair.collider_a, pair.collider_b) : slot;
      float& tolerance = tables.pairs.manifold.edit(leader).tolerance;
      tolerance =
          min(pair.type_a == BodyType::Dynamic ? 0.2f * slop_between(tables, pair) : 0, tolerance);
      settle(tables, slot);
    }
  }
}

void NarrowPhase::settle(Tables& tables, Slot slot) {
  const Pair& pair = tables.pairs.pair[slot];
  const bool has_color = tables.pairs.with_points.contains(slot);
  if (pair.point_count > 0) {
    if (!has_color) begun_.push_back(slot);
  } else if (has_color) {
    release_contact(tables, slot);
  } else if (pair.on_mesh && pair.live) {
    clear_points(tables.pairs.pair.edit(slot));
  }
}

std::span<const Slot> NarrowPhase::update(Tables& tables, Team& team, ScreenPairs screen,
                                          const Forecast& forecast) {
  begun_.clear();
  examine_pairs(tables, team, screen, forecast);
  act_on_outcomes(tables, forecast);
  find_ghosts(tables, team);
  drop_ghosts(tables);
  for (const Slot slot : crushing_) spare_from_crushing(tables, slot, forecast.dt);
  for (const Slot slot : renewed_) {
    tables.for_each_patch(slot, [&](Slot patch) { settle(tables, patch); });
  }
  return begun_;
}

}  // namespace plumb::collision
