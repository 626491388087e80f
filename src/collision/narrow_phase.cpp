#include "collision/narrow_phase.hpp"

#include <algorithm>

#include "collision/manifold_update.hpp"
#include "state/pair_edits.hpp"
#include "state/tuning.hpp"

namespace plumb {
namespace {

/// What is left to do for a pair once the threads are done, since it touches shared records.
enum Outcome : std::uint8_t { Nothing, GainedPoints, LostPoints, Parted, Obsolete };

constexpr std::uint32_t block_size = 128;

Outcome examine(Tables& tables, Slot slot, const Screened& screened, std::span<const Vec3> travel) {
  const Pair& pair = tables.pairs.pair[slot];
  bool live = screened.tight_overlap;
  bool reusable = screened.reusable;
  std::optional<Vec3> look_ahead;

  if (pair.looks_ahead) {
    const auto travel_of = [&](Slot body) {
      return tables.bodies.status[body].awake ? travel[body] : Vec3{};
    };
    const Vec3 travel_a = travel_of(pair.body_a);
    const Vec3 travel_b = travel_of(pair.body_b);
    if (length_squared(travel_b - travel_a) > tuning::slop * tuning::slop) {
      look_ahead = travel_b - travel_a;
      live = overlap(swept(tables.colliders.bounds[pair.collider_a].box(), travel_a),
                     swept(tables.colliders.bounds[pair.collider_b].box(), travel_b));
      reusable = reusable && pair.point_count > 0;
    }
  }

  if (!live) return !screened.fat_overlap ? Obsolete : pair.live ? Parted : Nothing;
  if (reusable) return Nothing;
  const bool had_points = pair.point_count > 0;
  renew_manifold(tables, slot, look_ahead);
  const bool has_points = pair.point_count > 0;
  return has_points == had_points ? Nothing : has_points ? GainedPoints : LostPoints;
}

}  // namespace

std::span<const Slot> NarrowPhase::update(Tables& tables, Team& team, ScreenPairs screen,
                                          std::span<const Vec3> travel) {
  tables.pairs.active.list(active_);
  outcomes_.assign(active_.size(), Nothing);
  const ScreenTables screen_tables{tables.pairs.pair.data(), tables.pairs.manifold.data(),
                                   tables.bodies.pose.data(), tables.colliders.bounds.data(),
                                   tables.colliders.proxy.data()};

  team.for_each(active_.size(), block_size, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
    for (Slot first = begin; first < end; first += block_size) {
      Screened screened[block_size];
      const std::uint32_t count =
          screen(screen_tables, &active_[first], std::min(block_size, end - first), screened);
      for (const Screened& pair : std::span(screened, count)) {
        const Slot slot = active_[first + pair.index];
        __builtin_prefetch(&tables.pairs.manifold[slot].points);
        __builtin_prefetch(&tables.pairs.response[slot]);
      }
      for (const Screened& pair : std::span(screened, count)) {
        const Slot index = first + pair.index;
        outcomes_[index] = examine(tables, active_[index], pair, travel);
      }
    }
  });

  begun_.clear();
  for (std::size_t index = 0; index < active_.size(); ++index) {
    if (outcomes_[index] == Nothing) continue;
    const Slot slot = active_[index];
    switch (outcomes_[index]) {
      case GainedPoints: begun_.push_back(slot); break;
      case LostPoints: release_contact(tables, slot); break;
      case Parted: forget_contact(tables, slot); break;
      default: remove_pair(tables, slot); break;
    }
  }
  return begun_;
}

}  // namespace plumb
