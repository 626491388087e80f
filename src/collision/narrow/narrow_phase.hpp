#pragma once

#include <span>
#include <vector>

#include "base/team.hpp"
#include "collision/narrow/pair_frame.hpp"
#include "collision/narrow/pair_screen.hpp"
#include "collision/narrow/seams.hpp"

namespace plumb::collision {

struct Forecast {
  std::span<const Travel> travel;  ///< At each awake body's slot, what it would do if left alone.
  float dt;
};

/// Brings every pair that has an awake body up to date. It holds only scratch.
class NarrowPhase {
 public:
  /// Returns the pairs that have gained points, in no order. They still need a colour.
  std::span<const Slot> update(Tables& tables, Team& team, ScreenPairs screen,
                               const Forecast& forecast);

 private:
  struct Worker {
    SeamFilter seams;
    Buffer<Slot> dropped;
  };

  void examine_pairs(Tables& tables, Team& team, ScreenPairs screen, const Forecast& forecast);
  void act_on_outcomes(Tables& tables, const Forecast& forecast);
  void drop_ghosts(Tables& tables, Team& team);
  void settle(Tables& tables, Slot slot);

  Buffer<Slot> active_;
  Buffer<std::uint8_t> outcomes_;
  Buffer<Slot> renewed_;   ///< Those that may have gained or lost their points.
  Buffer<Slot> on_seams_;  ///< Colliders that have a new manifold with something fixed.
  Buffer<Slot> begun_;
  std::vector<Worker> workers_;
};

/// Renews a pair of either kind, with all the patches that it needs. Not for threads.
void renew_pair(Tables& tables, Slot slot, const Approach& approach);

}  // namespace plumb::collision
