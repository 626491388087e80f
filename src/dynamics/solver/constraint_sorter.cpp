#include "dynamics/solver/constraint_sorter.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"

namespace plumb::dynamics {

std::size_t ConstraintSorter::lay_out() {
  std::size_t points = 0;
  std::uint32_t next = 0;
  stretches_.clear();
  for (std::size_t number = 0; number < color::count; ++number) {
    for (Tally& tally : tallies_) {
      for (std::uint16_t point_count = 4; point_count > 0; --point_count) {
        const std::uint32_t count = std::exchange(tally.places[number][4U - point_count], next);
        if (count == 0) continue;
        points += std::size_t{count} * point_count;
        next += count;
        stretches_.push_back({next, point_count});
      }
    }
    starts_[number + 1] = next;
  }
  bouncing_ = 0;
  for (const Tally& tally : tallies_) bouncing_ |= tally.bouncing;
  return points;
}

std::size_t ConstraintSorter::sort(Tables& tables, const IslandGroup& group, Team& team) {
  const std::span<Constraint> constraints = group.constraints;
  reserve(team.size());
  tallies_.assign(team.size(), {});
  const auto for_each_constraint = [&](const auto& visit) {
    team.for_each(regions(), 1, [&](Slot first, Slot last, std::uint32_t /*worker*/) {
      for (std::size_t region = first; region < last; ++region) {
        const std::size_t begin = constraints.size() * region / regions();
        const std::size_t end = constraints.size() * (region + 1) / regions();
        Tally& tally = tallies_[region];
        for (const Constraint& constraint : group.unsorted.subspan(begin, end - begin))
          visit(constraint, tally);
      }
    });
  };
  // Within a region the count of points falls, so that few lanes are padded.
  const auto place_in = [](Tally& tally, const Constraint& constraint) -> std::uint32_t& {
    return tally.places[constraint.color][4U - constraint.point_count];
  };

  for_each_constraint([&](const Constraint& constraint, Tally& tally) {
    ++place_in(tally, constraint);
    if (constraint.bounces) tally.bouncing |= 1U << constraint.color;
    tables.pairs.response.touch(constraint.pair);
    if (constraint.has_traits) tables.pairs.traits.touch(constraint.pair);
  });
  const std::size_t points = lay_out();
  for_each_constraint([constraints, place_in](const Constraint& constraint, Tally& tally) {
    constraints[place_in(tally, constraint)++] = constraint;
  });

  for (const std::uint8_t overflow : {color::dynamic_overflow, color::fixed_overflow}) {
    sort_items(constraints.subspan(start_of(overflow), count_of(overflow)),
               [&](const Constraint& one) { return tables.key_of(tables.pairs.pair[one.pair]); });
  }
  return points;
}

}  // namespace plumb::dynamics
