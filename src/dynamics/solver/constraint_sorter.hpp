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
  /// Contacts in a row that have one colour and one count of points.
  struct Stretch {
    std::uint32_t end;
    std::uint16_t point_count;
  };

  void reserve(std::size_t regions = 1) {
    tallies_.reserve(regions);
    stretches_.reserve(regions * 4 * color::count);
  }

  /// Also marks the pairs' records that the solver writes. Returns how many points they have in
  /// all.
  std::size_t sort(Tables& tables, const IslandGroup& group, Team& team);

  // Of the last sort.
  std::size_t regions() const { return tallies_.size(); }
  std::span<const Stretch> stretches() const { return stretches_; }
  std::uint32_t start_of(std::size_t color) const { return starts_[color]; }
  std::uint32_t count_of(std::size_t color) const { return starts_[color + 1] - starts_[color]; }
  bool bounces(std::size_t color) const { return ((bouncing_ >> color) & 1U) != 0; }

 private:
  struct alignas(cache_line) Tally {
    /// For each colour and count of points: how many the region has, and then where its next goes.
    std::array<std::array<std::uint32_t, 4>, color::count> places;
    std::uint32_t bouncing;
  };

  /// Returns the count of points.
  std::size_t lay_out();

  Buffer<Tally> tallies_;
  Buffer<Stretch> stretches_;
  std::array<std::uint32_t, color::count + 1> starts_{};
  std::uint32_t bouncing_ = 0;  ///< A bit for each colour.
};

}  // namespace plumb::dynamics
