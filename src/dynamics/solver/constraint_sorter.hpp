#pragma once

#include <array>

#include "base/team.hpp"
#include "dynamics/islands.hpp"

namespace plumb::dynamics {

/// Puts a group's contacts in the order of solving. They come in the order of their bodies, and are
/// cut into one *region* for each worker. Each colour lists its regions in turn, so a worker's
/// share of every colour is among the same bodies, which then stay in its cache.
class ConstraintSorter {
 public:
  void reserve() { tallies_.reserve(1); }

  /// Also marks the pairs' records that the solver writes. Returns how many points they have in
  /// all.
  std::size_t sort(Tables& tables, const IslandGroup& group, Team& team);

  /// Of the last sort.
  std::size_t regions() const { return tallies_.size(); }

 private:
  /// For each colour and count of points: how many a region has, and then where its next one goes.
  using Tally = std::array<std::array<std::uint32_t, 4>, color::count>;

  Buffer<Tally> tallies_;
};

}  // namespace plumb::dynamics
