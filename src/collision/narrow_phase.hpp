#pragma once

#include <span>

#include "base/team.hpp"
#include "collision/pair_screen.hpp"
#include "state/tables.hpp"

namespace plumb {

/// Brings every pair that has an awake body up to date. It holds only scratch.
class NarrowPhase {
 public:
  /// `travel` has, at each awake body's slot, how far it would move in this step if left alone.
  /// Returns the pairs that have gained points, in no order. They still need a colour.
  std::span<const Slot> update(Tables& tables, Team& team, ScreenPairs screen,
                               std::span<const Vec3> travel);

 private:
  Buffer<Slot> active_;
  Buffer<std::uint8_t> outcomes_;
  Buffer<Slot> begun_;
};

}  // namespace plumb
